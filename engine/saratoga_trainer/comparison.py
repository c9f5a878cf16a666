"""Compares two sets of weights by following the real hint with each, on the same deals."""

from collections.abc import Iterable
from concurrent.futures import Executor
from functools import partial
from math import sqrt
from typing import NamedTuple

from saratoga_engine import Game
from saratoga_engine._hint import hint_of
from saratoga_trainer.families import RULES
from saratoga_trainer.weights import Tree


class Comparison(NamedTuple):
    """Numbers of deals."""

    played: int
    both_won: int
    only_new_won: int
    only_old_won: int

    @property
    def gain(self) -> float:
        """The share of deals that the new weights win, less that of the old."""
        return (self.only_new_won - self.only_old_won) / self.played

    @property
    def margin(self) -> float:
        """Half the width of the gain's 95% interval, by the normal approximation.

        Half a deal is added to each of the four outcomes, so a small sample never looks certain.
        """
        played, lead = self.played + 2, self.only_new_won - self.only_old_won
        differing = self.only_new_won + self.only_old_won + 1
        return 1.96 * sqrt(differing - lead**2 / played) / played


def hint_wins(game: str, weights: Tree, deal: int) -> bool:
    variant, played = RULES[game].variant(weights), Game(game, deal)
    while move := hint_of(variant, played.seen()).move:
        played.play(move)
    return played.won


def compare(game: str, new: Tree, old: Tree, deals: range, pool: Executor) -> Comparison:
    def wins(weights: Tree) -> Iterable[bool]:
        return pool.map(partial(hint_wins, game, weights), deals)

    results = list(zip(wins(new), wins(old), strict=True))
    return Comparison(len(deals), *map(results.count, [(True, True), (True, False), (False, True)]))
