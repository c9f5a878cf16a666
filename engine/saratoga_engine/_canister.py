"""The rules of the Canister family."""

from collections.abc import Iterator, Sequence

from saratoga_engine._cards import SUIT, Card
from saratoga_engine._errors import IllegalMoveError
from saratoga_engine._notation import FOUNDATION
from saratoga_engine._table import Table, refusal
from saratoga_engine._variants import Canister, hosts
from saratoga_engine._views import Board


class CanisterTable(Table):
    __slots__ = ("_finishes", "_moves_runs", "_starters")

    def __init__(self, variant: Canister, cards: Sequence[Card]) -> None:
        super().__init__(
            columns=[list(cards[column::8]) for column in range(8)],
            base="A",
            hosts=hosts(variant.builds, goes_round=False),
        )
        self._moves_runs = variant.moves_runs
        self._starters: frozenset[Card] = variant.space_takes.value
        # Remembered across moves to the foundations, which cannot change the answer.
        self._finishes: bool | None = None

    @property
    def reserve_count(self) -> int:
        return 0

    def move(self, card: Card, target: int) -> None:
        for source, pile in enumerate(self.columns):  # noqa: B007
            if card in pile:
                break
        else:
            self._bring_back(card, target)
            return
        if target == FOUNDATION:
            if pile[-1] != card:
                raise refusal(card, "is covered")
            self._send_home(card)
            pile.pop()
            self.trail.extend((source, FOUNDATION + SUIT[card], 1))
            return
        if target == source:
            raise refusal(card, "is already in that column")
        count = 1 if pile[-1] == card else self._run_from(card, pile)
        self._column_for(card, target).extend(pile[-count:])
        del pile[-count:]
        self.trail.extend((source, target, count))
        self._finishes = None

    def _bring_back(self, card: Card, target: int) -> None:
        suit = SUIT[card]
        if target == FOUNDATION:
            raise refusal(card, "is already on its foundation")
        if self.foundations[suit] != card:
            raise refusal(card, "is covered")
        self._column_for(card, target).append(self._recall(suit))
        self.trail.extend((FOUNDATION + suit, target, 1))
        self._finishes = None

    def _run_from(self, card: Card, pile: list[Card]) -> int:
        """The length of the run that a covered card carries."""
        if not self._moves_runs:
            raise refusal(card, "is covered, and cards move one at a time in this game")
        start = pile.index(card)
        for place in range(start + 1, len(pile)):
            if pile[place - 1] not in self.hosts[pile[place]]:
                raise refusal(card, "is under cards that are not in sequence")
        return len(pile) - start

    def _column_for(self, card: Card, target: int) -> list[Card]:
        column = self.columns[target]
        if column:
            if column[-1] not in self.hosts[card]:
                raise self._misfit(card)
        elif card not in self._starters:
            raise IllegalMoveError("Only a King can start an empty column")
        return column

    def turn(self) -> None:
        raise IllegalMoveError("This game has no stock")

    def _take_back(self, source: int, target: int, count: int) -> None:
        if target >= FOUNDATION:
            self.columns[source].append(self._recall(target - FOUNDATION))
        elif source >= FOUNDATION:
            self._send_home(self.columns[target].pop())
        else:
            self.columns[source] += self.columns[target][-count:]
            del self.columns[target][-count:]
        self._finishes = None

    def can_turn(self) -> bool:
        return False

    def can_finish(self) -> bool:
        if self._finishes is None:
            self._finishes = self._columns_play_out()
        return self._finishes and self.home < 52

    def view(self) -> Board:
        return {
            "columns": list(map(list.copy, self.columns)),
            "foundations": self.foundations.copy(),
            "base": "A",
            "reserve_count": 0,
            "reserve_top": None,
            "stock_count": 0,
            "waste_count": 0,
            "waste": [],
            "can_undo": bool(self.trail) and self.home < 52,
            "can_finish": self.can_finish(),
        }

    def shown(self, dealt: Sequence[Card]) -> tuple[Card | None, ...]:
        return tuple(dealt)

    def _movable(self) -> Iterator[tuple[Card, list[Card] | None]]:
        for column in self.columns:
            for place in reversed(range(len(column))):
                card = column[place]
                yield card, column
                if not (self._moves_runs and column[place - 1] in self.hosts[card]):
                    break
        for top in self.foundations:
            if top:
                yield top, None

    def _space_takes(self, card: Card) -> bool:
        return card in self._starters
