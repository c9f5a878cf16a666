"""Best-first search with a budget counted in positions, so that results never depend on speed."""

from collections import deque
from collections.abc import Container, Hashable, Iterator
from dataclasses import dataclass
from heapq import heappop, heappush
from math import sqrt
from typing import Any, Generic

from saratoga_engine._search.space import Position, SearchSpace, Step


@dataclass(slots=True)
class Node(Generic[Position]):
    position: Position
    parent: "Node[Position] | None" = None
    steps: tuple[Step, ...] = ()
    price: float = 0

    def lineage(self) -> "list[Node[Position]]":
        """The nodes from the start to this one."""
        nodes = [self]
        while parent := nodes[-1].parent:
            nodes.append(parent)
        return nodes[::-1]

    def line(self) -> list[Step]:
        return [step for node in self.lineage() for step in node.steps]


class Search(Generic[Position]):
    """Explores from `start`, expanding at most `budget` positions.

    `trodden` holds the keys of positions that the player has already been in. They are expanded,
    nearest first, only when all else has been tried without reaching a goal. So a player who takes
    only the first step of each search either reaches a new position or takes the shortest way to
    one, and cannot go round in circles.

    Positions whose keys are in `dead` are left out, and those in `won` count as goals.
    """

    def __init__(
        self,
        space: SearchSpace[Any, Position],
        start: Position,
        budget: int,
        trodden: Container[Hashable] = (),
        *,
        dead: Container[Hashable] = (),
        won: Container[Hashable] = (),
    ) -> None:
        self._space = space
        self._start = Node(start)
        self._trodden = trodden
        self._dead = dead
        self._won = won
        self.budget = budget
        self.known: set[Hashable] = set()
        self.exhausted = False
        # The position with the best estimate, of those reached without passing through `trodden`.
        self.closest = self._start

    def several_goals(self, patience: int) -> list[Node[Position]]:
        """The first goal, and those found within `patience` more positions."""
        goals = []
        for goal in self.goals():
            goals.append(goal)
            self.budget = min(self.budget, patience)
        return goals

    def goals(self) -> Iterator[Node[Position]]:
        """Each goal as it is found. Goals are not expanded."""
        for crowding, positions in self._space.trial_runs:
            yield from self._run(crowding, max(0, self.budget - positions))
            if self.exhausted or self.budget <= 0:
                return
        yield from self._run(self._space.crowding, 0)

    def _run(self, crowding: float, budget_to_leave: int) -> Iterator[Node[Position]]:
        space = self._space
        known = self.known = space.key_set()
        known.add(space.key(self._start.position))
        trodden, dead, won = self._trodden, self._dead, self._won
        key_of, estimate_of, is_goal = space.key, space.estimate, space.is_goal
        if is_goal(self._start.position):
            yield self._start
            return
        lowest = estimate_of(self.closest.position)
        queue: list[tuple[float, int, Node[Position]]] = []
        met: dict[Hashable, int] = {}
        last_resort = deque([self._start])
        found = backtracked = False
        while queue or (last_resort and not found):
            if self.budget <= budget_to_leave:
                return
            self.budget -= 1
            if queue:
                node = heappop(queue)[2]
            else:
                node = last_resort.popleft()
                backtracked = node is not self._start
            for steps, position, price in space.children(node.position):
                key = key_of(position)
                if key in known or key in dead:
                    continue
                known.add(key)
                child = Node(position, node, steps, node.price + price)
                if is_goal(position) or key in won:
                    found = True
                    yield child
                elif key in trodden:
                    last_resort.append(child)
                else:
                    estimate = estimate_of(position)
                    if estimate < lowest and not backtracked:
                        lowest, self.closest = estimate, child
                    # Without this, one promising but hopeless region would use up the budget.
                    region = space.region(position)
                    crowd = met[region] = met.get(region, 0) + 1
                    priority = estimate + child.price + crowding * sqrt(crowd)
                    heappush(queue, (priority, -len(known), child))
        self.exhausted = not last_resort
