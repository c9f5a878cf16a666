"""Finds and ranks the ways to end a stage, which is to turn up an unseen card in a column.

The search goes on past that card, as if it were a blank that fits nowhere and takes nothing. So a
way is worth the best position that it is sure to lead to, whichever card turns up.
"""

from collections.abc import Callable, Container, Hashable
from heapq import heappop, heappush
from typing import NamedTuple

from saratoga_engine._families.klondike.card_sets import ALL, BLANKS
from saratoga_engine._families.klondike.search import KlondikeSpace, Layout
from saratoga_engine._families.klondike.table import KlondikeTable
from saratoga_engine._search.best_first import Node


class StageSpace(KlondikeSpace):
    """Klondike in which the `unseen` cards stay face down, and a blank holds each one's column."""

    # In the units of worth. Without a price, cards would come back from home and never be built on.
    recall_price = 200.0
    turn_price = 0.0

    def __init__(self, table: KlondikeTable, unseen: int, *, first_pass: bool) -> None:
        super().__init__(table)
        for card, (under, _) in self._under.items():
            if under & unseen:
                self._under[card] = 0, under << BLANKS
        self._first_pass = first_pass

    def _turns_to(self, place: int, turned: int, size: int) -> int | None:
        # Seeing the whole stock costs nothing, and a card played from it cannot be put back.
        return None if self._first_pass else super()._turns_to(place, turned, size)


class Way(NamedTuple):
    # Its last step turns up the card.
    end: Node[Layout]
    # The best position found from there on, and its worth less the price of the steps.
    outlook: Layout
    worth: float


def ways_to_end(
    space: StageSpace,
    start: Layout,
    worth_of: Callable[[Layout], float],
    budget: int,
    patience: int,
    trodden: Container[Hashable] = (),
) -> list[Way]:
    """Best first. It judges about `budget` positions at most, and `patience` after the first way.

    As in `Search`, the `trodden` positions are a last resort, nearest first, so no player loops.
    """
    ways: list[Way] = []
    known = {space.key(start)}
    # The last item is the index of the way that leads there, if a card has turned up.
    queue: list[tuple[bool, float, int, Node[Layout], int | None]] = []
    heappush(queue, (False, 0, 0, Node(start), None))
    while queue and budget > 0:
        backtracks, _, _, node, way = heappop(queue)
        if backtracks and ways:
            break
        for steps, position, price in space.children(node.position):
            if (key := space.key(position)) in known:
                continue
            known.add(key)
            budget -= 1
            child = Node(position, node, steps, node.price + price)
            if key in trodden:
                heappush(queue, (True, 0, len(known), child, None))
                continue
            worth, leads_from = worth_of(position) - child.price, way
            if way is not None:
                if worth > ways[way].worth:
                    ways[way] = Way(ways[way].end, position, worth)
            elif position.anchors > ALL:
                leads_from, budget = len(ways), min(budget, patience)
                ways.append(Way(child, position, worth))
            heappush(queue, (False, -worth, len(known), child, leads_from))
    return sorted(ways, key=lambda way: -way.worth)
