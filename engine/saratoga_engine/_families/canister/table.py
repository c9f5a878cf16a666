"""The rules of the Canister family."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from saratoga_engine._core.building import Building
from saratoga_engine._core.cards import SUIT, Card
from saratoga_engine._core.errors import refusal
from saratoga_engine._core.open_table import OpenTable
from saratoga_engine._core.targets import FOUNDATION, CardMove


@dataclass(frozen=True, slots=True)
class Rules:
    """What sets one game of the family apart."""

    building: Building
    moves_runs: bool
    space_takes: frozenset[Card]


class CanisterTable(OpenTable):
    __slots__ = ("_rules",)

    def __init__(self, rules: Rules, cards: Sequence[Card]) -> None:
        super().__init__(cards, rules.building)
        self._rules = rules

    def move(self, move: CardMove) -> None:
        card, target = move
        for source, pile in enumerate(self.columns):  # noqa: B007
            if card in pile:
                break
        else:
            self._bring_back(card, target)
            return
        if target == FOUNDATION:
            if pile[-1] != card:
                raise refusal("home_singly")
            self._send_home(card)
            pile.pop()
            self._record(source, FOUNDATION + SUIT[card], 1)
            return
        if target == source:
            raise refusal("same_column")
        if pile[-1] == card:
            count = 1
        elif self._rules.moves_runs:
            count = self._run_from(card, pile)
        else:
            raise refusal("one_at_a_time")
        self._column_for(card, target).extend(pile[-count:])
        del pile[-count:]
        self._record(source, target, count)
        self._finishes = None

    def _bring_back(self, card: Card, target: int) -> None:
        suit = SUIT[card]
        if target == FOUNDATION:
            raise refusal("already_home")
        if self.foundations[suit] != card:
            raise refusal("top_card_only")
        self._column_for(card, target).append(self._recall(suit))
        self._record(FOUNDATION + suit, target, 1)
        self._finishes = None

    def _take_back(self, source: int, target: int, count: int) -> None:
        if target >= FOUNDATION:
            self.columns[source].append(self._recall(target - FOUNDATION))
        elif source >= FOUNDATION:
            self._send_home(self.columns[target].pop())
        else:
            self.columns[source] += self.columns[target][-count:]
            del self.columns[target][-count:]

    def _movable(self) -> Iterator[tuple[Card, list[Card] | None]]:
        for column in self.columns:
            for card in self._run_on(column) if self._rules.moves_runs else column[-1:]:
                yield card, column
        for top in self.foundations:
            if top:
                yield top, None

    def _space_takes(self, card: Card) -> bool:
        return card in self._rules.space_takes
