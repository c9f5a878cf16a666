"""The Canfield games."""

from collections.abc import Sequence

from saratoga_engine._core.cards import Card
from saratoga_engine._core.views import Hint, Seen
from saratoga_engine._families.canfield.hint import advise
from saratoga_engine._families.canfield.search import CanfieldSpace
from saratoga_engine._families.canfield.table import CanfieldTable
from saratoga_engine._families.canfield.thorough import ThoroughSpace
from saratoga_engine._families.common.variant import Variant


class Canfield(Variant[CanfieldTable]):
    hides_cards = True

    def __init__(self, draw: int) -> None:
        self._draw = draw

    def lay_out(self, cards: Sequence[Card]) -> CanfieldTable:
        return CanfieldTable(self._draw, cards)

    def spaces(self, table: CanfieldTable) -> Sequence[CanfieldSpace]:
        return [CanfieldSpace(self._draw, hasty=True), ThoroughSpace(self._draw)]

    def advise(self, seen: Seen, table: CanfieldTable) -> Hint:
        return advise(seen, table, self.replay(seen))


VARIANTS = {"canfield-3": Canfield(draw=3), "canfield-1": Canfield(draw=1)}
