"""Finds wins in British Canister, where about one deal in a million has one.

Worker processes run this, so it imports only the engine.
"""

import secrets

from saratoga_engine import MAX_DEAL, Game, solve

RARE_GAME = "british-canister"

# About one deal in a hundred scores this much or more.
_DEEP_ENOUGH = 1127
_RANKS = {rank: value for value, rank in enumerate("A23456789TJQK", start=1)}
# These keep a job to a fraction of a second, as the pools' refills wait behind it.
_NUMBERS_PER_JOB = 5_000
_BUDGET = 8_000


def find_rare_deal() -> int | None:
    """Tries a few random numbers. No job depends on another, so one that is lost costs nothing."""
    numbers = (1 + secrets.randbelow(MAX_DEAL) for _ in range(_NUMBERS_PER_JOB))
    return next((deal for deal in numbers if is_rare_win(deal, _BUDGET)), None)


def is_rare_win(deal: int, budget: int | None = None) -> bool:
    """Only the likeliest deals are worth a search."""
    likely = _high_card_depth(deal) >= _DEEP_ENOUGH
    return likely and solve(RARE_GAME, deal, budget).verdict == "won"


def _high_card_depth(deal: int) -> int:
    """The sum of each card's rank times the number of cards on it."""
    return sum(
        _RANKS[card[0]] * above
        for column in Game(RARE_GAME, deal).view()["columns"]
        for above, card in enumerate(reversed(column))
    )
