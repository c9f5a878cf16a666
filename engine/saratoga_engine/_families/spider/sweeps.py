"""Searches Spider from one deal of the stock to the next, keeping a few of the best positions."""

from collections.abc import Iterator, Sequence
from heapq import heappop, heappush
from itertools import count, islice
from math import sqrt
from operator import itemgetter
from typing import Any, TypeAlias

from saratoga_engine._families.spider.search import (
    DEAL,
    Position,
    SpiderSpace,
    can_deal,
    cost_of,
    moved,
)
from saratoga_engine._families.spider.table import SpiderTable
from saratoga_engine._search.best_first import Node, Search
from saratoga_engine._search.prover import Prover

# A node, after its cost plus the price of its moves.
Reached: TypeAlias = tuple[float, Node[Position]]

# In the first sweep: the positions to expand before each deal and after the last, and how many
# of them to deal onto.
_BEFORE_A_DEAL, _AT_THE_END, _KEPT = 100, 270, 10
FIRST_SWEEP = 5 * _BEFORE_A_DEAL + _AT_THE_END


def explore(space: SpiderSpace, starts: Sequence[Node[Position]], budget: int) -> list[Reached]:
    """Up to `budget` positions that need no deal, best first. It stops at a win, which comes last.

    Most moves are never tried, so one is queued by its change in cost and made only when its turn
    comes. To a space, it takes only whole runs, and only to the first.
    """
    weights, empty = space.weights, space.empty
    reached: list[Reached] = []
    known: set[Position] = set()
    from_start = [0] * len(starts)
    at_cost: dict[int, int] = {}
    order = count(0, -1)
    queue: list[tuple[Any, ...]] = []
    for start, node in enumerate(starts):
        cost = cost_of(node.position)
        heappush(queue, (cost + node.price, next(order), start, cost, node, 0, 0, None))
    while queue and len(reached) < budget:
        _, _, start, cost, node, source, target, transfer = heappop(queue)
        position = moved(node.position, source, target, transfer) if transfer else node.position
        if position in known:
            continue
        known.add(position)
        if transfer:
            cost += transfer[0]
            node = Node(position, node, ((source, target, transfer[1]),), node.price + weights.move)
        reached.append((cost + node.price, node))
        columns = position[0]
        vacant = columns.index(empty) if empty in columns else None
        if vacant == 0 and space.is_goal(position):
            break
        from_start[start] += 1
        crowd = at_cost[int(cost)] = at_cost.get(int(cost), 0) + 1
        base = cost + node.price + weights.move
        base += weights.same_start * sqrt(from_start[start]) + weights.same_cost * sqrt(crowd)
        hosts = list(enumerate(columns))
        tops = 0
        for column in columns:
            tops |= column.top
        for source, pile in hosts:
            fits = pile.fits
            targets = [host for host in hosts if fits & host[1].top] if fits & tops else []
            if vacant is not None and fits and pile.run != pile.cards:
                targets.append(hosts[vacant])
            for target, column in targets:
                transfer = pile.transfers.get(column) or pile.onto(column)
                priority = base + transfer[0]
                heappush(
                    queue, (priority, next(order), start, cost, node, source, target, transfer)
                )
    return reached


def ready_to_deal(space: SpiderSpace, reached: Sequence[Reached]) -> Iterator[Node[Position]]:
    """The positions, most promising first, each with its spaces filled as cheaply as can be."""

    def promise(entry: Reached) -> float:
        return entry[0] + space.weights.filling * entry[1].position[0].count(space.empty)

    return filter(None, (_filled(space, node) for _, node in sorted(reached, key=promise)))


def _filled(space: SpiderSpace, node: Node[Position]) -> Node[Position] | None:
    while not can_deal(node.position):
        columns = node.position[0]
        ways = [
            (*pile.transfer(space.empty, cards), source)
            for source, pile in enumerate(columns)
            if pile.fits and (cards := len(pile.run) - (pile.run == pile.cards))
        ]
        if not ways:
            return None
        best = min(ways, key=itemgetter(0))
        source, target = best[4], columns.index(space.empty)
        position = moved(node.position, source, target, best[:4])
        node = Node(position, node, ((source, target, best[1]),), node.price + space.weights.move)
    return node


def wins_at_a_glance(space: SpiderSpace, position: Position, glance: int) -> bool:
    """Moves to the best of the next few positions, and deals once none is better than this one."""
    while True:
        reached = explore(space, [Node(position)], glance)
        if space.is_goal(reached[-1][1].position):
            return True
        _, best = min(reached, key=itemgetter(0))
        if best.parent:
            position = best.position
        elif position[1] and (ready := next(ready_to_deal(space, reached), None)):
            position = space.dealt(ready.position)
        else:
            return False


class Sweeps(Search[Position]):
    """A beam search through the deals, begun again twice as wide each time that it fails.

    It leaves out some moves, so once width cannot help, the plain search takes over.
    """

    _space: SpiderSpace

    def goals(self) -> Iterator[Node[Position]]:
        space, width, narrow = self._space, 1, bool(self._start.position[1])
        while narrow and self.budget > 0:
            starts, narrow = [self._start], False
            while starts and self.budget > 0:
                stock = starts[0].position[1]
                allowed = width * (_BEFORE_A_DEAL if stock else _AT_THE_END)
                reached = explore(space, starts, min(allowed, self.budget))
                self.budget -= len(reached)
                if space.is_goal(reached[-1][1].position):
                    yield reached[-1][1]
                    return
                kept = islice(ready_to_deal(space, reached), width * _KEPT) if stock else ()
                starts = [Node(space.dealt(n.position), n, (DEAL,), n.price) for n in kept]
                narrow = narrow or len(reached) == allowed or len(starts) == width * _KEPT
            width *= 2
        yield from super().goals()


class SpiderProver(Prover[SpiderTable, Position]):
    search = Sweeps
