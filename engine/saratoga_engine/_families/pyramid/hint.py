"""The hint for Pyramid."""

from saratoga_engine._core.notation import TURN
from saratoga_engine._core.views import Hint
from saratoga_engine._families.pyramid.table import PyramidTable


def advise(table: PyramidTable) -> Hint:
    if move := next(table.card_moves(), None):
        return Hint(move, "Clears a card")
    if table.can_turn():
        return Hint(TURN, "Nothing fits, so turn the stock")
    return Hint(None, "No useful move is left")
