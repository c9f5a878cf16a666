"""TriPeaks as a graph. A step is a slot to take, with the fewest turns that let it be taken."""

from collections.abc import Hashable, Iterator
from typing import TypeAlias

from saratoga_engine._core.cards import RANK
from saratoga_engine._core.slot_table import SLOTS, slots_in
from saratoga_engine._families.tripeaks.table import (
    BENEATH,
    COVERS,
    TriPeaksTable,
    are_neighbours,
)
from saratoga_engine._search.space import Child, SearchSpace
from saratoga_engine._search.thrift import ThriftyKeys

# The filled slots, those of them that are uncovered, the waste's rank, and the stock's size.
Layout: TypeAlias = tuple[int, tuple[int, ...], int, int]

NEIGHBOURS = [[are_neighbours(rank, other) for other in range(13)] for rank in range(13)]


def layout_of(table: TriPeaksTable) -> Layout:
    free = tuple(slot for slot in slots_in(table.filled) if not table.filled & COVERS[slot])
    return table.filled, free, RANK[table.waste[-1]], len(table.stock)


def without(slot: int, filled: int, free: tuple[int, ...]) -> tuple[int, tuple[int, ...]]:
    """The filled slots and the uncovered ones, once this slot's card is taken."""
    filled ^= 1 << slot
    index = free.index(slot)
    free = free[:index] + free[index + 1 :]
    for under in BENEATH[slot]:
        if not filled & COVERS[under]:
            free += (under,)
    return filled, free


class TriPeaksSpace(SearchSpace[TriPeaksTable, Layout]):
    crowding = 0.5

    def __init__(self, table: TriPeaksTable) -> None:
        self._ranks = [RANK[card] for card in table.dealt[:SLOTS]]
        # For each size of the stock and each rank: its size once a neighbour has been turned.
        self._after_turns: list[list[int | None]] = [[None] * 13]
        for size, card in enumerate(table.stock):
            fits = zip(NEIGHBOURS[RANK[card]], self._after_turns[-1], strict=True)
            self._after_turns.append([size if fit else later for fit, later in fits])

    def position_of(self, table: TriPeaksTable) -> Layout:
        return layout_of(table)

    def key(self, position: Layout) -> Hashable:
        return position[0] << 4 | position[2], -position[3]

    def key_set(self) -> set[Hashable]:
        return ThriftyKeys()

    def children(self, position: Layout) -> Iterator[Child[Layout]]:
        filled, free, top, stock = position
        fits, after_turns = NEIGHBOURS[top], self._after_turns[stock]
        for slot in free:
            rank = self._ranks[slot]
            left = stock if fits[rank] else after_turns[rank]
            if left is not None:
                yield ((slot,),), (*without(slot, filled, free), rank, left), 0

    def estimate(self, position: Layout) -> float:
        return position[0].bit_count() - position[3] - 0.5 * len(position[1])

    def region(self, position: Layout) -> Hashable:
        return position[0].bit_count()

    def is_goal(self, position: Layout) -> bool:
        return not position[0]
