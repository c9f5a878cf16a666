"""A table with a stock, which is turned onto a waste in ones or threes, pass after pass."""

from abc import abstractmethod
from collections.abc import Sequence

from saratoga_engine._core.building import Building
from saratoga_engine._core.cards import Card
from saratoga_engine._core.errors import IllegalMoveError, refusal
from saratoga_engine._core.foundation_table import FoundationTable
from saratoga_engine._core.table import step
from saratoga_engine._core.targets import FOUNDATION

# Places in the trail, clear of the notation's targets.
WASTE, _STOCK = 16, 17
# Added to a step's count when a face-down card took the place of the cards that left a column.
UNCOVERED = 64


class StockTable(FoundationTable):
    __slots__ = ("draw", "stock", "unseen_stock", "waste")

    def __init__(
        self,
        columns: list[list[Card]],
        base: str,
        building: Building,
        *,
        draw: int,
        stock: Sequence[Card],
    ) -> None:
        """`stock` is in the order in which it will be turned."""
        super().__init__(columns, base, building)
        self.draw = draw
        self.stock: list[Card] = list(reversed(stock))
        self.waste: list[Card] = []
        # This only ever falls: undo does not make the player forget.
        self.unseen_stock = len(stock)

    @abstractmethod
    def _put_back(self, source: int, cards: list[Card], *, uncovered: bool) -> None:
        """Return cards to where they came from, which is not the stock or the waste."""

    def can_turn(self) -> bool:
        return bool(self.stock or self.waste)

    def turn(self) -> None:
        stock, waste = self.stock, self.waste
        if stock:
            turned = stock[: -self.draw - 1 : -1]
            del stock[-self.draw :]
            waste += turned
            if len(stock) < self.unseen_stock:
                self.unseen_stock = len(stock)
            self.trail += step(_STOCK, WASTE, len(turned))
        elif waste:
            waste.reverse()
            self.stock, self.waste = waste, stock
            self.trail += step(WASTE, _STOCK, len(waste))
        else:
            raise refusal("nothing_to_turn")

    def needs_turns(self, card: Card) -> bool:
        return card in self.stock or card in self.waste[:-1]

    def turn_to(self, card: Card) -> int:
        turns = passes = 0
        if self.needs_turns(card):
            while not self.waste or self.waste[-1] != card:
                passes += not self.stock
                if passes == 2:
                    raise IllegalMoveError("The stock never brings that card up")
                self.turn()
                turns += 1
        return turns

    def loose_cards(self) -> list[Card]:
        # In draw three, taking a card from the waste changes which cards later passes bring up.
        return super().loose_cards() + (self.waste[-1:] if self.draw == 1 else [])

    def _take_back(self, source: int, target: int, count: int) -> None:
        if target >= WASTE:
            giver, taker = (self.stock, self.waste) if target == WASTE else (self.waste, self.stock)
            giver += taker[: -count - 1 : -1]
            del taker[-count:]
            return
        uncovered, count = divmod(count, UNCOVERED)
        if target >= FOUNDATION:
            cards = [self._recall(target - FOUNDATION)]
        else:
            cards = self.columns[target][-count:]
            del self.columns[target][-count:]
        if source == WASTE:
            self.waste += cards
        else:
            self._put_back(source, cards, uncovered=bool(uncovered))
