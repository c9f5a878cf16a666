"""Finds wins in British Canister, where about one deal in a million has one.

Worker processes run this, so it imports only the engine.
"""

import secrets
from operator import mul

from saratoga_engine import MAX_DEAL, shuffled, solve

RARE_GAME = "british-canister"

_RANKS = {rank + suit: value for value, rank in enumerate("A23456789TJQK", 1) for suit in "CDHS"}
_CARDS_ON = [(51 - place) // 8 for place in range(52)]  # The deal is in rows of eight.
# About one deal in a hundred scores this much, and one in four hundred the higher figure. When any
# win will do, the higher finds one sooner, though it passes over three in ten of the others.
_DEEP, _DEEPER = 1127, 1150
# These keep a job to a fraction of a second, as the pools' refills wait behind it.
_NUMBERS_PER_JOB = 10_000
_BUDGET = 8_000


def find_rare_deal() -> int | None:
    """Tries a run of numbers from a random one, so a search has no state that a crash can lose."""
    first = 1 + secrets.randbelow(MAX_DEAL - _NUMBERS_PER_JOB)
    numbers = range(first, first + _NUMBERS_PER_JOB)
    return next((deal for deal in numbers if is_rare_win(deal, _DEEPER, _BUDGET)), None)


def is_rare_win(deal: int, least_depth: int = _DEEP, budget: int | None = None) -> bool:
    """Searches only a deal whose high cards are buried: by rank times cards on top, summed."""
    depth: int = sum(map(mul, map(_RANKS.__getitem__, shuffled(deal)), _CARDS_ON))
    return depth >= least_depth and solve(RARE_GAME, deal, budget).verdict == "won"
