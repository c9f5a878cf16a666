"""The rules of Canfield."""

from collections.abc import Iterator, Sequence

from saratoga_engine._core.building import Building
from saratoga_engine._core.cards import SUIT, Card, face
from saratoga_engine._core.errors import refusal
from saratoga_engine._core.stock_table import UNCOVERED, WASTE, StockTable
from saratoga_engine._core.table import step
from saratoga_engine._core.targets import FOUNDATION, CardMove

BUILDING = Building(goes_round=True)

# The reserve's place in the trail, after the four columns.
_RESERVE = 4


class CanfieldTable(StockTable):
    __slots__ = ("reserve", "unseen_reserve")

    def __init__(self, draw: int, cards: Sequence[Card]) -> None:
        starter = cards[13]
        columns = [[card] for card in cards[14:18]]
        super().__init__(columns, starter[0], BUILDING, draw=draw, stock=cards[18:])
        self._send_home(starter)
        self.reserve: list[Card] = list(cards[:13])
        # This only ever falls: undo does not make the player forget.
        self.unseen_reserve = 12

    @property
    def unseen_in_play(self) -> int:
        return self.unseen_reserve

    def move(self, move: CardMove) -> None:
        card, target = move
        source, pile, count = self._pick_up(card)
        if target == FOUNDATION:
            if count > 1:
                raise refusal("home_singly")
            self._send_home(card)
            target += SUIT[card]
        else:
            if target >= 4:
                raise refusal("no_such_pile")
            if target == source:
                raise refusal("same_column")
            self._column_for(card, target).extend(pile[-count:])
        del pile[-count:]
        reserve = self.reserve
        if reserve:
            if not pile and source < 4:
                pile.append(reserve.pop())
                count += UNCOVERED
            if 0 < len(reserve) <= self.unseen_reserve:
                self.unseen_reserve = len(reserve) - 1
        self.trail += step(source, target, count)

    def _pick_up(self, card: Card) -> tuple[int, list[Card], int]:
        """The card's place, its pile, and how many cards move with it, itself included."""
        if self.waste and self.waste[-1] == card:
            return WASTE, self.waste, 1
        if self.reserve and self.reserve[-1] == card:
            return _RESERVE, self.reserve, 1
        for source, column in enumerate(self.columns):
            if card in column:
                if column[-1] == card:
                    return source, column, 1
                if column[0] == card:
                    return source, column, len(column)
                raise refusal("top_or_whole")
        # One answer for every other place, so that a refusal cannot locate a hidden card.
        raise refusal("not_free", card=face(card))

    def _put_back(self, source: int, cards: list[Card], *, uncovered: bool) -> None:
        pile = self.reserve if source == _RESERVE else self.columns[source]
        if uncovered:
            self.reserve.append(pile.pop())
        pile += cards

    def can_finish(self) -> bool:
        return not (self.stock or self.waste or self.reserve) and self._play_out(self.columns)

    def progress(self) -> float:
        # 47 cards must leave the reserve and the stock, and 51 must go home.
        dealt_out = 47 - len(self.reserve) - len(self.stock) - len(self.waste)
        return (dealt_out + self.home - 1) / 98

    def loose_cards(self) -> list[Card]:
        return super().loose_cards() + self.reserve[-1:]

    def shown(self, dealt: Sequence[Card]) -> tuple[Card | None, ...]:
        face_up = range(self.unseen_reserve, 52 - self.unseen_stock)
        return tuple(card if place in face_up else None for place, card in enumerate(dealt))

    def _movable(self) -> Iterator[tuple[Card, list[Card] | None]]:
        for card in self.reserve[-1:] + self.waste[-1:]:
            yield card, None
        for column in self.columns:
            if column:
                yield column[-1], column
            if len(column) > 1:
                yield column[0], column
