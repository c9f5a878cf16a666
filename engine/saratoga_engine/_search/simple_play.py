"""A simple player, whose wins say how easy a deal is."""

from collections.abc import Hashable
from heapq import heappop, heappush
from random import Random
from typing import Any, NamedTuple

from saratoga_engine._search.space import Position, SearchSpace


class SimplePlayer(NamedTuple):
    """Takes the step that looks best now, give or take a whim, and never thinks ahead."""

    whim: float  # The most that chance adds to an estimate.
    patience: int = 150  # Positions, after which it gives up.
    undoes: bool = False  # Whether it goes back when an earlier choice has come to look better.

    def wins(self, space: SearchSpace[Any, Position], start: Position, dice: Random) -> bool:
        choices = [(0.0, start)]
        known: set[Hashable] = set()
        while choices and len(known) < self.patience:
            position = heappop(choices)[1]
            if (key := space.key(position)) in known:
                continue
            known.add(key)
            if not self.undoes:
                choices.clear()
            for _, child, price in space.children(position):
                if space.is_goal(child):
                    return True
                whim = self.whim * dice.random()
                heappush(choices, (space.estimate(child) + price + whim, child))
        return False
