"""The Spider games."""

from collections.abc import Sequence
from hashlib import sha256
from random import Random

from saratoga_engine._core.cards import RANKS, Card
from saratoga_engine._core.deals import check_number, drawn
from saratoga_engine._core.views import Hint, Seen
from saratoga_engine._families.common.variant import Variant
from saratoga_engine._families.spider.columns import Weights, numbered
from saratoga_engine._families.spider.hint import advise
from saratoga_engine._families.spider.search import SpiderSpace, move_of
from saratoga_engine._families.spider.sweeps import FIRST_SWEEP, SpiderProver, wins_at_a_glance
from saratoga_engine._families.spider.table import SpiderTable
from saratoga_engine._families.spider.weights import HINT, SOLVER
from saratoga_engine._search.space import Step


class Spider(Variant[SpiderTable]):
    hides_cards = True
    supply_budget = FIRST_SWEEP

    def __init__(self, suits: str) -> None:
        self.deck = [rank + suit for suit in suits for rank in RANKS] * (8 // len(suits))
        # Positions for the simple player to look at, so that it wins some games and loses some.
        self._glance = 2 if len(suits) == 1 else 30

    def dealt(self, deal: int) -> list[Card]:
        """Frozen: recorded games depend on it. One digest is too short for 104 cards."""
        check_number(deal)
        digests = (sha256(b"%d:%d" % (deal, part)).digest() for part in range(3))
        return drawn(self.deck, b"".join(digests))

    def lay_out(self, cards: Sequence[Card]) -> SpiderTable:
        return SpiderTable(cards)

    def spaces(self, table: SpiderTable) -> Sequence[SpiderSpace]:
        return [SpiderSpace(SOLVER, numbered(table.stock))]

    def prover(self, table: SpiderTable, budget: int) -> SpiderProver:
        return SpiderProver(self.spaces(table), budget)

    def is_simply_won(self, table: SpiderTable, dice: Random) -> bool:
        """`SimplePlayer` would shuffle runs about for ever. Here each try has its own taste."""
        taste = Weights(*(weight * (0.5 + dice.random()) for weight in SOLVER))
        space = SpiderSpace(taste, numbered(table.stock))
        return wins_at_a_glance(space, space.position_of(table), self._glance)

    def moves_of(self, table: SpiderTable, steps: list[Step], *, tidy: bool) -> list[str]:
        moves = []
        for step in steps:
            moves.append(move_of(table, step))
            table.redo(moves[-1])
        return moves

    def advise(self, seen: Seen, table: SpiderTable) -> Hint:
        return advise(seen, table, HINT)


VARIANTS = {"spider-1": Spider("S"), "spider-2": Spider("HS")}
