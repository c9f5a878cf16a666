"""The rules of Pyramid."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import TypeAlias

from saratoga_engine._core.cards import DECK, KINGS, RANK, Card, face
from saratoga_engine._core.errors import refusal
from saratoga_engine._core.slot_table import SLOTS, STOCK, WASTE, SlotTable
from saratoga_engine._core.table import step
from saratoga_engine._core.views import Board

REDEALS = 2
_ROWS = [row for row in range(7) for _ in range(row + 1)]
COVERS = tuple(3 << (slot + row + 1) if row < 6 else 0 for slot, row in enumerate(_ROWS))

# The cards that leave together, lower rank first: a pair, or one King.
Removal: TypeAlias = tuple[Card, ...]

# A step of the trail is the places that two cards left, and one of these.
_ONE_CARD, _TWO_CARDS, _TURN, _REDEAL = range(4)


def removal(*cards: Card) -> Removal:
    return tuple(sorted(cards, key=RANK.__getitem__))


def written(cards: Sequence[Card]) -> str:
    return "-".join(cards) if len(cards) == 2 else f"{cards[0]}-F"


def _notation() -> dict[str, tuple[str, Removal]]:
    spellings = [(card,) for card in DECK] + [(card, other) for card in DECK for other in DECK]
    return {(text := written(cards)): (text, removal(*cards)) for cards in spellings}


class PyramidTable(SlotTable[Removal]):
    __slots__ = ("_faces", "_removed", "redeals")

    covers = COVERS
    notation = _notation()
    example_moves = "6S-7H, KH-F, S or U"

    def __init__(self, cards: Sequence[Card]) -> None:
        super().__init__(cards)
        self.redeals = REDEALS
        self._faces: list[str | None] = list(cards[:SLOTS])
        # Those that have left the stock and the waste, for undo.
        self._removed: list[Card] = []

    @property
    def unseen_in_play(self) -> int:
        return self.unseen_stock

    def move(self, cards: Removal) -> None:
        card, other = cards[0], cards[-1]
        place = self._place_of(card)
        if len(cards) == 1:
            if card not in KINGS:
                raise refusal("needs_partner", card=face(card))
            self.trail += step(place, 0, _ONE_CARD)
        else:
            other_place = self._place_of(other)
            if (total := RANK[card] + RANK[other] + 2) != 13:
                raise refusal("not_thirteen", card=face(card), other=face(other), sum=total)
            self._remove(other_place)
            self.trail += step(place, other_place, _TWO_CARDS)
        self._remove(place)

    def _place_of(self, card: Card) -> int:
        """Where the card is, if it is in play."""
        if self.stock and self.stock[-1] == card:
            return STOCK
        if self.waste and self.waste[-1] == card:
            return WASTE
        if card not in self._faces:
            # One answer for every other place, so that a refusal cannot locate a hidden card.
            raise refusal("not_free", card=face(card))
        slot = self._faces.index(card)
        if self.filled & COVERS[slot]:
            raise refusal("covered", card=face(card))
        return slot

    def _remove(self, place: int) -> None:
        if place < SLOTS:
            self._faces[place] = None
            self.filled ^= 1 << place
            self.home += 1
        else:
            self._removed.append(self._from_stock() if place == STOCK else self.waste.pop())

    def _from_stock(self) -> Card:
        card = self.stock.pop()
        if self.unseen_stock and self.unseen_stock == len(self.stock):
            self.unseen_stock -= 1
        return card

    def can_turn(self) -> bool:
        return bool(self.stock or (self.waste and self.redeals))

    def turn(self) -> None:
        if self.stock:
            self.waste.append(self._from_stock())
            self.trail += step(STOCK, WASTE, _TURN)
        elif self.can_turn():
            self._turn_over()
            self.redeals -= 1
            self.trail += step(WASTE, STOCK, _REDEAL)
        else:
            raise refusal("no_redeals" if self.waste else "nothing_to_turn")

    def _turn_over(self) -> None:
        self.stock, self.waste = self.waste[::-1], self.stock[::-1]

    def _take_back(self, place: int, other_place: int, kind: int) -> None:
        if kind == _TURN:
            self.stock.append(self.waste.pop())
        elif kind == _REDEAL:
            self._turn_over()
            self.redeals += 1
        else:
            self._restore(place)
            if kind == _TWO_CARDS:
                self._restore(other_place)

    def _restore(self, place: int) -> None:
        if place < SLOTS:
            self._faces[place] = self.dealt[place]
            self.filled |= 1 << place
            self.home -= 1
        else:
            (self.stock if place == STOCK else self.waste).append(self._removed.pop())

    def in_play(self) -> list[Card]:
        return self.uncovered() + self.stock[-1:] + self.waste[-1:]

    def card_moves(self) -> Iterator[str]:
        cards = self.in_play()
        yield from (written([card]) for card in cards if card in KINGS)
        for card, other in combinations(cards, 2):
            if RANK[card] + RANK[other] + 2 == 13:
                yield written(removal(card, other))

    def view(self) -> Board:
        board = super().view()
        board["slots"] = self._faces.copy()
        board["stock_top"] = self.stock[-1] if self.stock else None
        board["redeals"] = self.redeals
        return board

    def shown(self, dealt: Sequence[Card]) -> tuple[Card | None, ...]:
        return *dealt[: 52 - self.unseen_stock], *[None] * self.unseen_stock
