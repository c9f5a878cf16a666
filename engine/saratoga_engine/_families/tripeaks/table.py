"""The rules of TriPeaks."""

from collections.abc import Iterator, Sequence

from saratoga_engine._core.cards import DECK, RANK, Card, face
from saratoga_engine._core.errors import refusal
from saratoga_engine._core.slot_table import ALL_SLOTS, SLOTS, STOCK, WASTE, SlotTable, places_in
from saratoga_engine._core.table import step
from saratoga_engine._core.views import Board

# The left one of the two slots that lie on each slot of the first three rows.
_FIRST_COVER = (3, 5, 7, 9, 10, 12, 13, 15, 16, *range(18, 27))
COVERS = (*(3 << first for first in _FIRST_COVER), *[0] * 10)
# For each slot, those that it lies on.
BENEATH = tuple(
    tuple(under for under in range(SLOTS) if COVERS[under] >> slot & 1) for slot in range(SLOTS)
)
_DEALT_FACE_DOWN = len(_FIRST_COVER)


def are_neighbours(rank: int, other: int) -> bool:
    return (rank - other) % 13 in (1, 12)


def uncovered(filled: int) -> int:
    """The filled slots on which no card lies."""
    return sum(1 << slot for slot in places_in(filled) if not filled & COVERS[slot])


def uncovered_by(slot: int, filled: int) -> int:
    """The slots that turn up when this one is cleared, leaving `filled`."""
    freed = 0
    for under in BENEATH[slot]:
        if not filled & COVERS[under]:
            freed |= 1 << under
    return freed


def written(card: Card) -> str:
    return f"{card}-W"


_NOTATION = {(text := written(card)): (text, card) for card in DECK}


class TriPeaksTable(SlotTable[Card]):
    __slots__ = ("_faces", "unseen_slots")

    covers = COVERS
    notation = _NOTATION
    example_moves = "7H-W, S or U"

    def __init__(self, cards: Sequence[Card]) -> None:
        super().__init__(cards)
        self.waste.append(self.stock.pop())
        self._faces: list[str | None] = [*"?" * _DEALT_FACE_DOWN, *cards[_DEALT_FACE_DOWN:SLOTS]]
        # This only ever shrinks: undo does not make the player forget.
        self.unseen_slots = ALL_SLOTS >> (SLOTS - _DEALT_FACE_DOWN)

    @property
    def unseen_in_play(self) -> int:
        return self.unseen_slots.bit_count() + self.unseen_stock

    def move(self, card: Card) -> None:
        faces, top = self._faces, self.waste[-1]
        if card not in faces:
            # One answer for every other place, so that a refusal cannot locate a hidden card.
            raise refusal("not_free", card=face(card))
        if not are_neighbours(RANK[card], RANK[top]):
            raise refusal("not_adjacent", card=face(card), top=face(top))
        slot = faces.index(card)
        faces[slot] = None
        self.filled ^= 1 << slot
        if freed := uncovered_by(slot, self.filled):
            self.unseen_slots &= ~freed
            for under in places_in(freed):
                faces[under] = self.dealt[under]
        self.waste.append(card)
        self.home += 1
        self.trail += step(slot, WASTE, 1)

    def can_turn(self) -> bool:
        return bool(self.stock)

    def turn(self) -> None:
        if not self.stock:
            raise refusal("nothing_to_turn")
        self.waste.append(self.stock.pop())
        self.unseen_stock = min(self.unseen_stock, len(self.stock))
        self.trail += step(STOCK, WASTE, 1)

    def _take_back(self, source: int, _target: int, _count: int) -> None:
        card = self.waste.pop()
        if source == STOCK:
            self.stock.append(card)
            return
        self._faces[source] = card
        self.filled |= 1 << source
        for under in BENEATH[source]:
            self._faces[under] = "?"
        self.home -= 1

    def card_moves(self) -> Iterator[str]:
        top = RANK[self.waste[-1]]
        return (written(card) for card in self.uncovered() if are_neighbours(RANK[card], top))

    def view(self) -> Board:
        board = super().view()
        board["slots"] = self._faces.copy()
        return board

    def shown(self, dealt: Sequence[Card]) -> tuple[Card | None, ...]:
        unseen = {*places_in(self.unseen_slots), *range(52 - self.unseen_stock, 52)}
        return tuple(None if place in unseen else card for place, card in enumerate(dealt))
