"""TriPeaks as a graph. A step is a slot to take, with the fewest turns that let it be taken."""

from collections.abc import Hashable, Iterator
from itertools import accumulate
from typing import TypeAlias

from saratoga_engine._core.cards import RANK
from saratoga_engine._core.slot_table import SLOTS, places_in
from saratoga_engine._families.tripeaks.table import (
    TriPeaksTable,
    are_neighbours,
    uncovered,
    uncovered_by,
)
from saratoga_engine._search.space import Child, SearchSpace
from saratoga_engine._search.thrift import ThriftyKeys

# The filled slots, those of them that are uncovered, the waste's rank, the stock's size, and the
# filled slots' balance.
Layout: TypeAlias = tuple[int, int, int, int, int]

_NEIGHBOURS = [[are_neighbours(rank, other) for other in range(13)] for rank in range(13)]

# Each card in a slot must follow a neighbour of its own. So in a winnable position, no group of
# ranks such as {4, 6, 8} has more cards in the slots than it has neighbours left. A balance is
# one number with a byte for each group: its neighbours, less its cards.
_GROUPS = [
    [(first + 2 * n) % 13 for n in range(size)] for first in range(13) for size in (1, 2, 3, 4)
]
_NEEDS = [int.from_bytes(rank in group for group in _GROUPS) for rank in range(13)]
_GIVES = [
    int.from_bytes(any(fits[rank] for rank in group) for group in _GROUPS) for fits in _NEIGHBOURS
]
# Once this is added, a byte's top bit says that its group is not short.
_SOLVENT = int.from_bytes(128 for _ in _GROUPS)


class TriPeaksSpace(SearchSpace[TriPeaksTable, Layout]):
    crowding = 0.5

    def __init__(self, table: TriPeaksTable) -> None:
        self._ranks = [RANK[card] for card in table.dealt[:SLOTS]]
        # For each rank, the slots whose cards could follow it.
        self._fitting = [
            sum(fits[rank] << slot for slot, rank in enumerate(self._ranks)) for fits in _NEIGHBOURS
        ]
        # For each size of the stock: its balance, and for each rank its size once a neighbour has
        # been turned.
        stock = [RANK[card] for card in table.stock]
        self._stock_balance = list(accumulate((_GIVES[rank] for rank in stock), initial=_SOLVENT))
        self._after_turns: list[list[int | None]] = [[None] * 13]
        for size, rank in enumerate(stock):
            fits = zip(_NEIGHBOURS[rank], self._after_turns[-1], strict=True)
            self._after_turns.append([size if fit else later for fit, later in fits])

    def position_of(self, table: TriPeaksTable) -> Layout:
        ranks = [self._ranks[slot] for slot in places_in(table.filled)]
        balance = sum(_GIVES[rank] - _NEEDS[rank] for rank in ranks)
        top = RANK[table.waste[-1]]
        return table.filled, uncovered(table.filled), top, len(table.stock), balance

    def key(self, position: Layout) -> Hashable:
        filled, free, top, stock, _ = position
        # The waste's rank matters only if a card fits it.
        return filled << 4 | (top if free & self._fitting[top] else 13), -stock

    def key_set(self) -> set[Hashable]:
        return ThriftyKeys()

    def children(self, position: Layout) -> Iterator[Child[Layout]]:
        filled, free, top, stock, balance = position
        fits, after_turns = _NEIGHBOURS[top], self._after_turns[stock]
        for slot in places_in(free):
            rank = self._ranks[slot]
            left = stock if fits[rank] else after_turns[rank]
            if left is None:
                continue
            # On the waste, the card is still a neighbour for one more.
            with_it = balance + _NEEDS[rank]
            if (with_it + self._stock_balance[left]) & _SOLVENT == _SOLVENT:
                rest = filled ^ 1 << slot
                freed = free ^ 1 << slot | uncovered_by(slot, rest)
                yield ((slot,),), (rest, freed, rank, left, with_it - _GIVES[rank]), 0

    def estimate(self, position: Layout) -> float:
        return position[0].bit_count() - position[3] - 0.5 * position[1].bit_count()

    def region(self, position: Layout) -> Hashable:
        return position[0].bit_count()

    def is_goal(self, position: Layout) -> bool:
        return not position[0]
