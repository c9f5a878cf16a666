"""The rules of Klondike."""

from collections.abc import Iterator, Sequence

from saratoga_engine._core.building import Building
from saratoga_engine._core.cards import KINGS, SUIT, Card, face
from saratoga_engine._core.errors import refusal
from saratoga_engine._core.stock_table import UNCOVERED, WASTE, StockTable
from saratoga_engine._core.table import step
from saratoga_engine._core.targets import FOUNDATION, CardMove
from saratoga_engine._core.views import Board

BUILDING = Building(recalls=True)

# The column and the row that each of the first 28 cards is dealt to.
_PLACES = [(column, row) for row in range(7) for column in range(row, 7)]


class KlondikeTable(StockTable):
    """`columns` holds the face-up cards, which are always in sequence."""

    __slots__ = ("face_down", "unseen_down")

    def __init__(self, draw: int, cards: Sequence[Card]) -> None:
        self.face_down: list[list[Card]] = [[] for _ in range(7)]
        for (column, _), card in zip(_PLACES, cards, strict=False):
            self.face_down[column].append(card)
        columns = [[pile.pop()] for pile in self.face_down]
        super().__init__(columns, "A", BUILDING, draw=draw, stock=cards[28:])
        # These only ever fall: undo does not make the player forget.
        self.unseen_down = list(range(7))

    @property
    def unseen_in_play(self) -> int:
        return sum(self.unseen_down)

    def move(self, move: CardMove) -> None:
        card, target = move
        source, pile = self._find(card)
        count = 1 if pile[-1] == card else len(pile) - pile.index(card)
        if target == FOUNDATION:
            if FOUNDATION <= source < WASTE:
                raise refusal("already_home")
            if count > 1:
                raise refusal("home_singly")
            self._send_home(card)
            target += SUIT[card]
        elif target == 7:
            raise refusal("no_such_pile")
        elif target == source:
            raise refusal("same_column")
        else:
            self._column_for(card, target).extend(pile[-count:])
            if FOUNDATION <= source < WASTE:
                self._recall(source - FOUNDATION)
        del pile[-count:]
        if not pile and source < 7 and (under := self.face_down[source]):
            pile.append(under.pop())
            count += UNCOVERED
            self.unseen_down[source] = min(self.unseen_down[source], len(under))
        self.trail += step(source, target, count)

    def _find(self, card: Card) -> tuple[int, list[Card]]:
        if self.waste and self.waste[-1] == card:
            return WASTE, self.waste
        for source, column in enumerate(self.columns):
            if card in column:
                return source, column
        if card in self.foundations:
            return FOUNDATION + SUIT[card], [card]
        # One answer for every other place, so that a refusal cannot locate a hidden card.
        raise refusal("not_free", card=face(card))

    def _put_back(self, source: int, cards: list[Card], *, uncovered: bool) -> None:
        if source >= FOUNDATION:
            self._send_home(cards[0])
            return
        if uncovered:
            self.face_down[source].append(self.columns[source].pop())
        self.columns[source] += cards

    def can_finish(self) -> bool:
        if any(self.face_down) or self.home == 52:
            return False
        return self.draw == 1 or not (self.stock or self.waste)

    def progress(self) -> float:
        turned_up = 21 - sum(map(len, self.face_down))
        played = 24 - len(self.stock) - len(self.waste)
        return 0.021 * turned_up + 0.017 * played + 0.004 * self.home

    def view(self) -> Board:
        board = super().view()
        board["face_down"] = list(map(len, self.face_down))
        return board

    def shown(self, dealt: Sequence[Card]) -> tuple[Card | None, ...]:
        face_up = [row >= self.unseen_down[column] for column, row in _PLACES]
        face_up += [place < 24 - self.unseen_stock for place in range(24)]
        return tuple(card if seen else None for card, seen in zip(dealt, face_up, strict=True))

    def _movable(self) -> Iterator[tuple[Card, list[Card] | None]]:
        for card in self.waste[-1:]:
            yield card, None
        for column in self.columns:
            for card in column:
                yield card, column
        for top in filter(None, self.foundations):
            yield top, None

    def _space_takes(self, card: Card) -> bool:
        return card in KINGS

    def _clear(self) -> None:
        for pile in (*self.columns, self.stock, self.waste):
            pile.clear()
