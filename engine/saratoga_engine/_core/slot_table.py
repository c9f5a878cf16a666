"""A table with 28 overlapping slots to clear, a stock and a waste."""

from collections.abc import Iterator, Sequence
from typing import ClassVar

from saratoga_engine._core.cards import Card
from saratoga_engine._core.table import Move, Table

SLOTS = 28
# A set of slots is a number with one bit for each.
ALL_SLOTS = (1 << SLOTS) - 1
# Places in the trail, after the slots.
STOCK, WASTE = SLOTS, SLOTS + 1


def places_in(places: int) -> Iterator[int]:
    """The members of a set, lowest first."""
    while places:
        lowest = places & -places
        yield lowest.bit_length() - 1
        places ^= lowest


class SlotTable(Table[Move]):
    __slots__ = ("dealt", "filled", "stock", "unseen_stock", "waste")

    goal = SLOTS
    # For each slot, the set of those that lie directly on it.
    covers: ClassVar[Sequence[int]]

    def __init__(self, cards: Sequence[Card]) -> None:
        super().__init__()
        self.dealt = cards
        self.filled = ALL_SLOTS
        self.stock: list[Card] = list(reversed(cards[SLOTS:]))
        self.waste: list[Card] = []
        # This only ever falls: undo does not make the player forget.
        self.unseen_stock = len(self.stock) - 1

    def uncovered(self) -> list[Card]:
        filled, covers = self.filled, self.covers
        return [self.dealt[slot] for slot in places_in(filled) if not filled & covers[slot]]

    def progress(self) -> float:
        return self.home / SLOTS
