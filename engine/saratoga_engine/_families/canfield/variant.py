"""The Canfield games."""

from collections.abc import Sequence

from saratoga_engine._core.cards import Card
from saratoga_engine._core.views import Hint, Seen
from saratoga_engine._families.canfield.hint import advise
from saratoga_engine._families.canfield.prospects import Weights
from saratoga_engine._families.canfield.search import CanfieldSpace
from saratoga_engine._families.canfield.table import CanfieldTable
from saratoga_engine._families.canfield.thorough import ThoroughSpace
from saratoga_engine._families.common.foundation_games import FoundationVariant
from saratoga_engine._families.common.weights import shipped_weights


class Canfield(FoundationVariant[CanfieldTable]):
    hides_cards = True

    def __init__(self, draw: int, weights: Weights) -> None:
        self._draw = draw
        self._weights = weights

    def lay_out(self, cards: Sequence[Card]) -> CanfieldTable:
        return CanfieldTable(self._draw, cards)

    def spaces(self, table: CanfieldTable) -> Sequence[CanfieldSpace]:
        return [CanfieldSpace(self._draw, hasty=True), ThoroughSpace(self._draw)]

    def advise(self, seen: Seen, table: CanfieldTable) -> Hint:
        return advise(seen, table, self.replay(seen), self._weights)


VARIANTS = {
    name: Canfield(draw, Weights(**shipped_weights(name)))
    for name, draw in (("canfield-3", 3), ("canfield-1", 1))
}
