"""The terms in which a search sees a game."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Sequence
from typing import Any, Generic, TypeAlias, TypeVar

from saratoga_engine._core.cards import RANKS, SUITS, Card
from saratoga_engine._core.table import Table

# A search numbers a card 4 * height + suit, where the base rank has height 0. So the next card
# of a foundation is 4 more, and a pile fits in `bytes`. Flipping one of the suit's two bits
# changes its colour, and flipping both gives the other suit of the same colour.
HOME, SPACE, EMPTY_CELL = 52, 53, 54

# A few small numbers, whose meaning is the family's. With foundations, they are a card and where
# it goes: onto another card, HOME, to a SPACE or to an EMPTY_CELL. Naming no pile lets a search
# ignore their order. A step from the stock includes the turns that bring its card up.
Step: TypeAlias = tuple[int, ...]

FamilyTable = TypeVar("FamilyTable", bound=Table[Any])
Position = TypeVar("Position")
# The steps to a position, the position, and the steps' price in the units of `estimate`.
Child: TypeAlias = tuple[tuple[Step, ...], Position, float]


class Numbering:
    """Translates between cards and a search's numbers, for one base rank."""

    def __init__(self, base: str) -> None:
        first = RANKS.index(base)
        self.cards = [rank + suit for rank in RANKS[first:] + RANKS[:first] for suit in SUITS]
        self.numbers = {card: number for number, card in enumerate(self.cards)}

    def pile(self, cards: Sequence[Card]) -> bytes:
        return bytes(map(self.numbers.__getitem__, cards))

    def wanted(self, foundations: Sequence[Card | None]) -> tuple[int, ...]:
        """The next card for each foundation: 52 or more when it is full."""
        return tuple(self.numbers[top] + 4 if top else suit for suit, top in enumerate(foundations))


NUMBERINGS = {base: Numbering(base) for base in RANKS}


def with_next(wanted: tuple[int, ...], card: int) -> tuple[int, ...]:
    """The foundations' next cards, with `card` now the one for its suit."""
    suit = card & 3
    return (*wanted[:suit], card, *wanted[suit + 1 :])


class SearchSpace(ABC, Generic[FamilyTable, Position]):
    """A game as a graph."""

    # How strongly to avoid well-explored regions, in the units of `estimate`.
    crowding: float
    # Short searches to try first, as (crowding, positions). They pay where one early choice
    # decides whether a win comes at once or very late.
    trial_runs: Sequence[tuple[float, int]] = ()

    @abstractmethod
    def position_of(self, table: FamilyTable) -> Position: ...

    @abstractmethod
    def key(self, position: Position) -> Hashable:
        """Equal for positions that offer the same play."""

    @abstractmethod
    def children(self, position: Position) -> Iterable[Child[Position]]: ...

    @abstractmethod
    def estimate(self, position: Position) -> float:
        """How far a win looks. Lower is better."""

    @abstractmethod
    def region(self, position: Position) -> Hashable:
        """Equal for positions that are much alike, and so likely to fail together."""

    @abstractmethod
    def is_goal(self, position: Position) -> bool: ...

    def key_set(self) -> set[Hashable]:
        """An empty set for keys. It may also claim those that are no better than one it holds."""
        return set()

    def spelled_out(self, table: FamilyTable, steps: Sequence[Step]) -> list[Step]:
        """A line of this space as the table must play it, with any steps that the space implies."""
        return list(steps)
