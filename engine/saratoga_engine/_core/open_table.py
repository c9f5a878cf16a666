"""A table on which the whole deck is dealt face up, in rows over eight columns."""

from collections.abc import Iterator, Sequence

from saratoga_engine._core.building import Building
from saratoga_engine._core.cards import RANK, SUIT, Card
from saratoga_engine._core.errors import refusal
from saratoga_engine._core.foundation_table import FoundationTable
from saratoga_engine._core.table import step


class OpenTable(FoundationTable):
    __slots__ = ("_block", "_changed", "_disorder", "_disorder_dealt", "_finishes")

    def __init__(self, cards: Sequence[Card], building: Building) -> None:
        super().__init__([list(cards[column::8]) for column in range(8)], "A", building)
        # Remembered across moves to the foundations, which cannot change the answer.
        self._finishes: bool | None = None
        # A column, and its cards up to one that was last seen to block it.
        self._block: tuple[list[Card], list[Card]] = [], []
        self._disorder = list(map(self._disorder_of, self.columns))
        self._disorder_dealt = sum(self._disorder) or 1
        # The piles that moves have touched since `_disorder` was brought up to date.
        self._changed: set[int] = set()

    def can_finish(self) -> bool:
        if self._finishes is None:
            self._finishes = not self._is_blocked() and self._play_out(self._piles())
        return self._finishes and self.home < 52

    def _is_blocked(self) -> bool:
        """Whether a card lies above a lower one of its suit. The last one found is tried first."""
        column, foot = self._block
        if foot and column[: len(foot)] == foot:
            return True
        for column in self.columns:
            lowest = [13] * 4
            for height, card in enumerate(column, 1):
                if RANK[card] > lowest[SUIT[card]]:
                    self._block = column, column[:height]
                    return True
                lowest[SUIT[card]] = RANK[card]
        return False

    def _piles(self) -> list[list[Card]]:
        """Every pile that FINISH must empty."""
        return self.columns

    def progress(self) -> float:
        # Most of these games is spent putting the columns in order, with few cards going home.
        disorder = self._disorder
        for place in self._changed:
            if place < 8:
                disorder[place] = self._disorder_of(self.columns[place])
        self._changed.clear()
        return 0.95 * (1 - sum(disorder) / self._disorder_dealt) + 0.005 * self.home

    def _disorder_of(self, column: list[Card]) -> int:
        """One for each card that lies above a lower one, and two for each break in sequence."""
        hosts = self.hosts
        disorder, lowest, under = 0, 13, None
        for card in column:
            if (rank := RANK[card]) > lowest:
                disorder += 1
            else:
                lowest = rank
            if under and under not in hosts[card]:
                disorder += 2
            under = card
        return disorder

    def _record(self, source: int, target: int, count: int) -> None:
        self.trail += step(source, target, count)
        self._changed.add(source)
        self._changed.add(target)

    def undo(self) -> None:
        self._changed.update(self.trail[-3:-1])
        self._finishes = None
        super().undo()

    def _run_from(self, card: Card, column: list[Card]) -> int:
        """The length of the run that a covered card carries."""
        start = column.index(card)
        for place in range(start + 1, len(column)):
            if column[place - 1] not in self.hosts[column[place]]:
                raise refusal("not_in_sequence")
        return len(column) - start

    def _run_on(self, column: list[Card]) -> Iterator[Card]:
        """The cards of the run that ends a column, from its top."""
        for place in reversed(range(len(column))):
            yield column[place]
            if column[place - 1] not in self.hosts[column[place]]:
                return
