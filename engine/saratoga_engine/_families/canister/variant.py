"""The Canister games."""

from collections.abc import Sequence

from saratoga_engine._core.building import Building
from saratoga_engine._core.cards import DECK, KINGS, Card
from saratoga_engine._families.canister.search import CanisterSpace
from saratoga_engine._families.canister.table import CanisterTable, Rules
from saratoga_engine._families.common.open_games import OpenVariant


class Canister(OpenVariant[CanisterTable]):
    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        # Where runs move, each position has more children.
        self.opening_budget = 2_000 if rules.moves_runs else 4_000
        if not rules.moves_runs:  # Wins are longer, and further between.
            self.simple_player = self.simple_player._replace(patience=500)

    def lay_out(self, cards: Sequence[Card]) -> CanisterTable:
        return CanisterTable(self._rules, cards)

    def space(self) -> CanisterSpace:
        return CanisterSpace(self._rules)


_ANY_SUIT = Building(any_suit=True, recalls=True)
_ALTERNATE = Building(recalls=True)
_ANY_CARD = frozenset(DECK)

VARIANTS = {
    "canister": Canister(Rules(_ANY_SUIT, moves_runs=True, space_takes=_ANY_CARD)),
    "american-canister": Canister(Rules(_ALTERNATE, moves_runs=True, space_takes=_ANY_CARD)),
    "bucket": Canister(Rules(_ALTERNATE, moves_runs=False, space_takes=_ANY_CARD)),
    "british-canister": Canister(Rules(_ALTERNATE, moves_runs=False, space_takes=KINGS)),
}
