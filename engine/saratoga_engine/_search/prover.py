"""Settles many positions of one deal, each search building on what the others proved."""

from collections.abc import Hashable, Sequence
from itertools import pairwise
from typing import Any, Generic, Literal, TypeAlias

from saratoga_engine._search.best_first import Node, Search
from saratoga_engine._search.space import FamilyTable, Position, SearchSpace, Step

Verdict: TypeAlias = Literal["won", "lost", "unknown"]


class Prover(Generic[FamilyTable, Position]):
    """Expands at most `budget` positions in all. `spaces` are as `Variant.spaces` gives them."""

    search: type[Search[Any]] = Search

    def __init__(self, spaces: Sequence[SearchSpace[FamilyTable, Position]], budget: int) -> None:
        self.budget = budget
        self._spaces = spaces
        self._space = spaces[-1]
        # For each space, the keys of the positions from which it was searched out with no win.
        self._dead: list[set[Hashable]] = [space.key_set() for space in spaces]
        # For each position on a winning line: the steps to the next, and its key. None at the end.
        self._wins: dict[Hashable, tuple[tuple[Step, ...], Hashable] | None] = {}

    def position_of(self, table: FamilyTable) -> Position:
        return self._space.position_of(table)

    def verdict(self, position: Position, budget: int, *, shortcuts: bool = True) -> Verdict:
        """Search from a position, expanding at most `budget` more.

        Without `shortcuts`, only the last space is searched.
        """
        key = self._space.key(position)
        if key in self._wins:
            return "won"
        for space, dead in zip(self._spaces, self._dead, strict=True):
            if key in dead or key in self._dead[-1] or not (shortcuts or space is self._space):
                continue
            allowed = min(budget, self.budget)
            search = self.search(space, position, allowed, dead=dead, won=self._wins)
            goal = next(search.goals(), None)
            budget -= allowed - search.budget
            self.budget -= allowed - search.budget
            if goal:
                self._remember(goal)
                return "won"
            if not search.exhausted:
                return "unknown"
            dead.update(search.known)
        return "lost"

    def win(self, table: FamilyTable) -> list[Step]:
        """The steps that win a table whose position has the verdict `won`."""
        steps: list[Step] = []
        key = self._space.key(self.position_of(table))
        while onward := self._wins[key]:
            steps += onward[0]
            key = onward[1]
        return self._space.spelled_out(table, steps)

    def _remember(self, goal: Node[Position]) -> None:
        key = self._space.key
        self._wins.setdefault(key(goal.position), None)
        for node, child in pairwise(goal.lineage()):
            self._wins[key(node.position)] = child.steps, key(child.position)
