"""How cards build on one another in the columns."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from saratoga_engine._core.cards import DECK, RANK, RED, Card


@dataclass(frozen=True)
class Building:
    """Columns build down, in alternate colours unless `any_suit`."""

    any_suit: bool = False
    # A King may lie on an Ace.
    goes_round: bool = False
    # A foundation's top card may come back to a column.
    recalls: bool = False

    @cached_property
    def hosts(self) -> Mapping[Card, frozenset[Card]]:
        """For each card, those that it may lie on."""

        def fits(card: Card, host: Card) -> bool:
            step = RANK[host] - RANK[card]
            in_rank = step == 1 or (self.goes_round and step == -12)
            return in_rank and (self.any_suit or (card in RED) != (host in RED))

        return {card: frozenset(host for host in DECK if fits(card, host)) for card in DECK}
