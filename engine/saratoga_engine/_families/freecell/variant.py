"""The game of FreeCell, and its well-known deals."""

from collections.abc import Sequence

from saratoga_engine._core.cards import RANKS, SUITS, Card
from saratoga_engine._core.deals import shuffled
from saratoga_engine._families.common.open_games import OpenVariant
from saratoga_engine._families.freecell.search import FreeCellSpace
from saratoga_engine._families.freecell.table import FreeCellTable

_LAST_MICROSOFT_DEAL = 1_000_000


class FreeCell(OpenVariant[FreeCellTable]):
    opening_budget = 4_000

    def dealt(self, deal: int) -> list[Card]:
        if type(deal) is int and 1 <= deal <= _LAST_MICROSOFT_DEAL:
            return _microsoft_deal(deal)
        return shuffled(deal)

    def lay_out(self, cards: Sequence[Card]) -> FreeCellTable:
        return FreeCellTable(cards)

    def space(self) -> FreeCellSpace:
        return FreeCellSpace()


def _microsoft_deal(seed: int) -> list[Card]:
    """The cards that players know by this number. Frozen: recorded games depend on it."""
    left = [rank + suit for rank in RANKS for suit in SUITS]
    dealt = []
    while left:
        seed = (214_013 * seed + 2_531_011) % 2**31
        index = (seed >> 16) % len(left)
        left[index], left[-1] = left[-1], left[index]
        dealt.append(left.pop())
    return dealt


VARIANTS = {"freecell": FreeCell()}
