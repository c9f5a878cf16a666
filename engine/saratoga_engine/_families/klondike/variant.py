"""The Klondike games."""

from collections.abc import Sequence

from saratoga_engine._core.cards import Card
from saratoga_engine._core.views import Hint, Seen
from saratoga_engine._families.common.variant import Variant
from saratoga_engine._families.klondike.hint import advise
from saratoga_engine._families.klondike.search import KlondikeSpace
from saratoga_engine._families.klondike.table import KlondikeTable


class Klondike(Variant[KlondikeTable]):
    hides_cards = True

    def __init__(self, draw: int) -> None:
        self._draw = draw

    def lay_out(self, cards: Sequence[Card]) -> KlondikeTable:
        return KlondikeTable(self._draw, cards)

    def spaces(self, table: KlondikeTable) -> Sequence[KlondikeSpace]:
        return [KlondikeSpace(table)]

    def advise(self, seen: Seen, table: KlondikeTable) -> Hint:
        return advise(self, seen, table)


VARIANTS = {"klondike-1": Klondike(draw=1), "klondike-3": Klondike(draw=3)}
