"""Spider's columns as a search sees them: stacks of runs, each with the cost of sorting it out."""

from collections.abc import Iterable
from typing import NamedTuple, TypeAlias

from saratoga_engine._core.cards import DECK, RANK, SUIT, Card

# A card is 16 * suit + rank, plus `DOWN` if it is face down. `UNSEEN` fits no other card.
DOWN, UNSEEN = 128, 15
NUMBERS = {card: 16 * SUIT[card] + RANK[card] for card in DECK}
CARDS = {number: card for card, number in NUMBERS.items()}
_KING = 12


class Weights(NamedTuple):
    """What each feature of a column costs."""

    column: float
    card: float
    face_down: float
    # Divided by the card's place among the face-down ones, so that the last costs most.
    last_face_down: float
    # A card on the next rank of the other suit.
    off_suit: float
    # A card on any other rank, and the extra if that rank is no higher.
    gap: float
    gap_upwards: float
    gap_per_rank: float
    # Divided by the gap's place among the column's gaps, so that they are best kept together.
    first_gap: float
    # The share of these that counts when the card beneath is face down.
    on_face_down: float
    ace_on_top: float
    # Taken off: for the square of a run's length, and for each card of a run from a King.
    long_run: float
    kings_run: float
    # Not of a column: the price of a move, and how hard to steer away from what is much explored.
    move: float
    same_start: float
    same_cost: float
    # What it will cost to fill a space before the next deal.
    filling: float


# The change in cost, the number of cards moved, and the source and target afterwards.
Transfer: TypeAlias = tuple[float, int, "Column", "Column"]


class Column:
    """A run, or one face-down card, on the column `under` it.

    Start from `Column(weights)`, a space. All that grow from one space are made only once, so equal
    columns are the same object, and what is worked out about one is kept.
    """

    __slots__ = (
        "_base",
        "_gaps",
        "_plus",
        "_under",
        "_weights",
        "cards",
        "cost",
        "face_down",
        "fits",
        "run",
        "top",
        "transfers",
    )

    def __init__(self, weights: Weights, under: "Column | None" = None, run: bytes = b"") -> None:
        self._weights = weights
        self._under = under or self
        self._plus: dict[bytes, Column] = {}
        self.transfers: dict[Column, Transfer] = {}
        self.run = run
        self.cards: bytes = under.cards + run if under else run
        self.face_down: int = under.face_down + (run[0] >= DOWN) if under else 0
        self._gaps: int = under._gaps if under else 0
        self._base: float = under._base + self._cost_on(under) if under else 0
        self.cost = self._base
        # As bits: the rank of the top card, and the ranks that can take some of the run.
        self.top = self.fits = 0
        if run and run[0] != UNSEEN:
            self.top = 1 << run[-1] % 16
            self.fits = (self.top << len(run)) - self.top << 1
            self.cost += weights.ace_on_top * (self.top == 1)

    def _cost_on(self, under: "Column") -> float:
        weights, length, rank = self._weights, len(self.run), self.run[0] % 16
        cost = length * (
            weights.card - weights.long_run * length - weights.kings_run * (rank == _KING)
        )
        if self.run[0] >= DOWN:
            cost += weights.face_down + weights.last_face_down / self.face_down
        if not under.run:
            return cost + weights.column
        card, host = self.run[0] % DOWN, under.run[-1] % DOWN
        share = weights.on_face_down if under.run[0] >= DOWN else 1
        if card == UNSEEN:
            return cost
        if host % 16 == rank + 1:
            return cost + share * weights.off_suit * (host != card + 1)
        cost += weights.gap_per_rank * rank
        if host == UNSEEN:
            return cost
        if under.run[0] < DOWN:
            self._gaps += 1
            cost += weights.first_gap / self._gaps
        return cost + share * (weights.gap + weights.gap_upwards * (rank >= host % 16))

    def plus(self, run: bytes) -> "Column":
        """With a run or a card put on it. A full run goes home."""
        column = self._plus.get(run)
        if column is None:
            if self.run and self.run[-1] == run[0] + 1 < DOWN:
                column = self._under.plus(self.run + run)
            else:
                column = self._turned_up() if len(run) == 13 else Column(self._weights, self, run)
            self._plus[run] = column
        return column

    def _turned_up(self) -> "Column":
        is_down = self.run and self.run[0] >= DOWN
        return self._under.plus(bytes([self.run[0] - DOWN])) if is_down else self

    def transfer(self, target: "Column", count: int) -> Transfer:
        """Moving `count` cards of the run."""
        kept = self.run[:-count]
        left = self._under.plus(kept) if kept else self._under._turned_up()
        grown = target.plus(self.run[-count:])
        return left.cost + grown.cost - self.cost - target.cost, count, left, grown

    def onto(self, target: "Column") -> Transfer:
        """Moving what fits the target, or the whole run if it is a space. Kept in `transfers`."""
        count = target.run[-1] % 16 - self.run[-1] % 16 if target.run else len(self.run)
        transfer = self.transfers[target] = self.transfer(target, count)
        return transfer


def numbered(cards: Iterable[Card]) -> bytes:
    return bytes(map(NUMBERS.__getitem__, cards))
