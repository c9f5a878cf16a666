"""The Spider games."""

from collections.abc import Sequence
from hashlib import sha256

from saratoga_engine._core.cards import RANKS, Card
from saratoga_engine._core.deals import check_number, drawn
from saratoga_engine._core.notation import TURN
from saratoga_engine._core.views import Hint, Seen
from saratoga_engine._families.common.variant import Variant
from saratoga_engine._families.spider.hint import advise
from saratoga_engine._families.spider.search import DEAL, SpiderSpace
from saratoga_engine._families.spider.table import SpiderTable, written
from saratoga_engine._search.space import Step


class Spider(Variant[SpiderTable]):
    hides_cards = True

    def __init__(self, suits: str) -> None:
        self.deck = [rank + suit for suit in suits for rank in RANKS] * (8 // len(suits))

    def dealt(self, deal: int) -> list[Card]:
        """Frozen: recorded games depend on it. One digest is too short for 104 cards."""
        check_number(deal)
        digests = (sha256(b"%d:%d" % (deal, part)).digest() for part in range(3))
        return drawn(self.deck, b"".join(digests))

    def lay_out(self, cards: Sequence[Card]) -> SpiderTable:
        return SpiderTable(cards)

    def spaces(self, table: SpiderTable) -> Sequence[SpiderSpace]:
        return [SpiderSpace(table)]

    def moves_of(self, table: SpiderTable, steps: list[Step], *, tidy: bool) -> list[str]:
        moves = []
        for step in steps:
            if step == DEAL:
                move = TURN
            else:
                source, target, count = step
                move = written(table.columns[source][-count], source, target)
            table.redo(move)
            moves.append(move)
        return moves

    def advise(self, seen: Seen, table: SpiderTable) -> Hint:
        return advise(table)


VARIANTS = {"spider-1": Spider("S"), "spider-2": Spider("HS")}
