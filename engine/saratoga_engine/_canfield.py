"""The rules of Canfield."""

from collections.abc import Iterator, Sequence

from saratoga_engine._cards import SUIT, Card
from saratoga_engine._errors import IllegalMoveError
from saratoga_engine._notation import FOUNDATION
from saratoga_engine._table import Table, refusal
from saratoga_engine._variants import Build, Canfield, hosts
from saratoga_engine._views import Board

# Places in the trail. Columns are 0 to 3, and a suit's foundation is FOUNDATION + suit.
_RESERVE, _WASTE, _STOCK = 4, 5, 6
# Added to a step's count when the reserve refilled the column that the cards left.
_REFILLED = 64


class CanfieldTable(Table):
    __slots__ = ("draw", "reserve", "stock", "unseen_reserve", "unseen_stock", "waste")

    def __init__(self, variant: Canfield, cards: Sequence[Card]) -> None:
        starter = cards[13]
        super().__init__(
            columns=[[card] for card in cards[14:18]],
            base=starter[0],
            hosts=hosts(Build.ALTERNATE_COLOURS, goes_round=True),
        )
        self._send_home(starter)
        self.draw = variant.draw
        self.reserve = list(cards[:13])
        self.stock = list(cards[:17:-1])
        self.waste: list[Card] = []
        # These only ever fall: undo does not make the player forget.
        self.unseen_reserve = 12
        self.unseen_stock = 34

    @property
    def reserve_count(self) -> int:
        return len(self.reserve)

    def move(self, card: Card, target: int) -> None:
        source, pile, count = self._pick_up(card)
        if target == FOUNDATION:
            if count > 1:
                raise refusal(card, "is covered")
            self._send_home(card)
            target += SUIT[card]
        else:
            if target >= 4:
                raise IllegalMoveError("Canfield has only four columns")
            if target == source:
                raise refusal(card, "is already in that column")
            column = self.columns[target]
            if column and column[-1] not in self.hosts[card]:
                raise self._misfit(card)
            column += pile[-count:]
        del pile[-count:]
        reserve = self.reserve
        if reserve:
            if not pile and source < 4:
                pile.append(reserve.pop())
                count += _REFILLED
            if 0 < len(reserve) <= self.unseen_reserve:
                self.unseen_reserve = len(reserve) - 1
        self.trail.extend((source, target, count))

    def _pick_up(self, card: Card) -> tuple[int, list[Card], int]:
        """The card's place, its pile, and how many cards move with it, itself included."""
        if self.waste and self.waste[-1] == card:
            return _WASTE, self.waste, 1
        if self.reserve and self.reserve[-1] == card:
            return _RESERVE, self.reserve, 1
        for source, column in enumerate(self.columns):
            if card in column:
                if column[-1] == card:
                    return source, column, 1
                if column[0] == card:
                    return source, column, len(column)
                raise refusal(card, "is inside a column: move its top card, or all of it")
        # One answer for every other place, so that a refusal cannot locate a hidden card.
        raise refusal(card, "is not free to move")

    def turn(self) -> None:
        stock, waste = self.stock, self.waste
        if stock:
            turned = stock[: -self.draw - 1 : -1]
            del stock[-self.draw :]
            waste += turned
            if len(stock) < self.unseen_stock:
                self.unseen_stock = len(stock)
            self.trail.extend((_STOCK, _WASTE, len(turned)))
        elif waste:
            waste.reverse()
            self.stock, self.waste = waste, stock
            self.trail.extend((_WASTE, _STOCK, len(waste)))
        else:
            raise IllegalMoveError("The stock and the waste are both empty")

    def _take_back(self, source: int, target: int, count: int) -> None:
        piles = [*self.columns, self.reserve, self.waste, self.stock]
        if count > _REFILLED:
            count -= _REFILLED
            self.reserve.append(piles[source].pop())
        if target >= FOUNDATION:
            piles[source].append(self._recall(target - FOUNDATION))
            return
        cards = piles[target][-count:]
        del piles[target][-count:]
        piles[source] += reversed(cards) if _STOCK in (source, target) else cards

    def can_turn(self) -> bool:
        return bool(self.stock or self.waste)

    def can_finish(self) -> bool:
        return not (self.stock or self.waste or self.reserve) and self._columns_play_out()

    def view(self) -> Board:
        reserve = self.reserve
        return {
            "columns": list(map(list.copy, self.columns)),
            "foundations": self.foundations.copy(),
            "base": self.base,
            "reserve_count": len(reserve),
            "reserve_top": reserve[-1] if reserve else None,
            "stock_count": len(self.stock),
            "waste_count": len(self.waste),
            "waste": self.waste[-3:],
            "can_undo": bool(self.trail) and self.home < 52,
            "can_finish": self.can_finish(),
        }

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

    def _space_takes(self, card: Card) -> bool:
        return True
