"""A table on which one deck is built down in columns and up on four foundations."""

from abc import abstractmethod
from collections.abc import Iterator
from typing import ClassVar

from saratoga_engine._core.building import Building
from saratoga_engine._core.cards import DECK, HOME_AFTER, RANK, RANKS, SUIT, Card, face
from saratoga_engine._core.errors import IllegalMoveError, refusal
from saratoga_engine._core.table import Table
from saratoga_engine._core.targets import (
    FOUNDATION,
    MOVES_WITHOUT_CELLS,
    CardMove,
    CardMoves,
    written,
)
from saratoga_engine._core.views import Board


class FoundationTable(Table[CardMove]):
    """A move takes a card, with any cards on it, to a target."""

    __slots__ = ("base", "building", "columns", "foundations", "home_after", "hosts")

    goal = 52
    notation: ClassVar[CardMoves] = MOVES_WITHOUT_CELLS
    example_moves: ClassVar[str] = "7H-F, 7H-3, S, U or FINISH"

    def __init__(self, columns: list[list[Card]], base: str, building: Building) -> None:
        super().__init__()
        self.columns = columns
        self.base = base
        self.building = building
        self.hosts = building.hosts
        self.home_after = HOME_AFTER[base]
        self.foundations: list[Card | None] = [None] * 4

    @abstractmethod
    def can_finish(self) -> bool: ...

    @abstractmethod
    def _movable(self) -> Iterator[tuple[Card, list[Card] | None]]:
        """Each card that may be picked up, with its column if it is in one."""

    def needs_turns(self, card: Card) -> bool:
        """Whether the card is in the stock, or covered in the waste."""
        return False

    def turn_to(self, card: Card) -> int:
        """Turn the stock for as long as the card needs it, and count the turns."""
        return 0

    def empty_cell(self) -> int:
        """The target of the first empty cell."""
        raise IllegalMoveError("No cell is empty")

    def loose_cards(self) -> list[Card]:
        """The top cards that can leave without changing the order in which others come up."""
        return [column[-1] for column in self.columns if column]

    def view(self) -> Board:
        reserve, waste = self.reserve, self.waste
        return {
            "columns": self.columns,
            "foundations": self.foundations,
            "base": self.base,
            "reserve_count": len(reserve),
            "reserve_top": reserve[-1] if reserve else None,
            "stock_count": len(self.stock),
            "waste_count": len(waste),
            "waste": [*waste[-3:]],
            "can_undo": bool(self.trail) and self.home < 52,
            "can_finish": self.can_finish(),
        }

    def finish(self) -> None:
        if not self.can_finish():
            raise refusal("cannot_finish")
        self._clear()
        last_rank = (RANKS.index(self.base) - 1) % 13
        self.foundations = list(DECK[last_rank::13])
        self.home = 52

    def card_moves(self) -> Iterator[str]:
        for card, source in self._movable():
            uncovered = source is None or source[-1] == card
            if uncovered and self.foundations[SUIT[card]] == self.home_after[card]:
                yield written(card, FOUNDATION)
            for target, column in enumerate(self.columns):
                fits = column[-1] in self.hosts[card] if column else self._space_takes(card)
                if fits and column is not source:
                    yield written(card, target)

    def _clear(self) -> None:
        """Empty every pile that may hold cards when FINISH is legal."""
        for column in self.columns:
            column.clear()

    def _space_takes(self, card: Card) -> bool:
        return True

    def _column_for(self, card: Card, target: int) -> list[Card]:
        """The target column, if it takes the card."""
        column = self.columns[target]
        if column:
            if column[-1] not in self.hosts[card]:
                reason = "not_next_rank" if self.building.any_suit else "not_alternating"
                raise refusal(reason, card=face(card), top=face(column[-1]))
        elif not self._space_takes(card):
            raise refusal("kings_only")
        return column

    def _send_home(self, card: Card) -> None:
        """Put a card on its foundation, if it is the next one there."""
        suit = SUIT[card]
        top = self.foundations[suit]
        if top != self.home_after[card]:
            rank = self.base if top is None else RANKS[(RANK[top] + 1) % 13]
            raise refusal("foundation_needs", card=face(rank + card[1]))
        self.foundations[suit] = card
        self.home += 1

    def _recall(self, suit: int) -> Card:
        """Take the top card off a foundation."""
        card = self.foundations[suit]
        assert card is not None
        self.foundations[suit] = self.home_after[card]
        self.home -= 1
        return card

    def _play_out(self, piles: list[list[Card]]) -> bool:
        """Whether moves to the foundations alone would empty these piles."""
        after = self.home_after
        tops = self.foundations
        # Nearly every position is settled by this first look, before anything is copied.
        for pile in piles:
            if pile and tops[SUIT[pile[-1]]] == after[pile[-1]]:
                break
        else:
            return False
        tops = tops.copy()
        piles = list(map(list.copy, piles))
        moved = True
        while moved:
            moved = False
            for pile in piles:
                while pile and tops[suit := SUIT[pile[-1]]] == after[pile[-1]]:
                    tops[suit] = pile.pop()
                    moved = True
        return not any(piles)
