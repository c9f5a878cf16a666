"""The Klondike games."""

from collections.abc import Sequence

from saratoga_engine._core.cards import Card
from saratoga_engine._core.views import Hint, Seen
from saratoga_engine._families.common.foundation_games import FoundationVariant
from saratoga_engine._families.common.weights import shipped_weights
from saratoga_engine._families.klondike.hint import advise
from saratoga_engine._families.klondike.prospects import Weights
from saratoga_engine._families.klondike.search import KlondikeSpace
from saratoga_engine._families.klondike.table import KlondikeTable


class Klondike(FoundationVariant[KlondikeTable]):
    hides_cards = True

    def __init__(self, draw: int, weights: Weights) -> None:
        self._draw = draw
        self._weights = weights

    def lay_out(self, cards: Sequence[Card]) -> KlondikeTable:
        return KlondikeTable(self._draw, cards)

    def spaces(self, table: KlondikeTable) -> Sequence[KlondikeSpace]:
        return [KlondikeSpace(table)]

    def advise(self, seen: Seen, table: KlondikeTable) -> Hint:
        return advise(self, seen, table, self._weights)


VARIANTS = {
    name: Klondike(draw, Weights(**shipped_weights(name)))
    for name, draw in (("klondike-1", 1), ("klondike-3", 3))
}
