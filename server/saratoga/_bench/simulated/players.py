"""Honest players of every game, and the times at which people make their moves."""

from collections.abc import Sequence
from itertools import accumulate
from random import Random

from saratoga._bench.simulated import open_players, slot_and_spider_players, stock_players
from saratoga._races.rules.games import has_foundations
from saratoga_engine import Game, hides_cards

STYLES = tuple(stock_players.TASTES)


def honest_game(name: str, deal: int, style: str, dice: Random) -> Game:
    """It may be lost."""
    if not has_foundations(name):
        return slot_and_spider_players.play(name, deal, style, dice)
    play = stock_players.play if hides_cards(name) else open_players.play
    return play(name, deal, style, dice)


def human_times(moves: Sequence[str], dice: Random) -> list[int]:
    """Milliseconds from the start, for a person of some pace and steadiness.

    Some let the page send cards home, hold a key down to turn the stock, or lose their connection
    for a while, so that the moves of that time arrive together.
    """
    usual_ms, spread = dice.uniform(700, 3000), dice.uniform(0.35, 0.8)
    automatic, holds_key = dice.random() < 0.6, dice.random() < 0.3
    gaps = []
    for before, move in zip(("", *moves), moves, strict=False):
        if automatic and move.endswith("-F") and dice.random() < 0.8:
            gaps.append(dice.uniform(130, 160))
        elif move == before and holds_key:
            gaps.append(dice.uniform(31, 35))
        else:
            think_ms = dice.expovariate(1 / 5000) if dice.random() < 0.05 else 0
            effort = 1 if "-" in move else 0.4
            gaps.append(max(260, usual_ms * effort * dice.lognormvariate(0, spread)) + think_ms)
    times = [3000 + round(ms + dice.uniform(-3, 3)) for ms in accumulate(gaps)]
    if times and dice.random() < 0.2:
        back_at = dice.choice(times) + 20_000
        times = [back_at if back_at - 20_000 <= ms < back_at else ms for ms in times]
    return times
