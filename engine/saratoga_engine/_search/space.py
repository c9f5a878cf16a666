"""The terms in which a search sees a game."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Sequence
from typing import Any, Generic, TypeAlias, TypeVar

from saratoga_engine._core.table import Table

# One move or several, as a few small numbers whose meaning is the family's.
Step: TypeAlias = tuple[int, ...]

FamilyTable = TypeVar("FamilyTable", bound=Table[Any])
Position = TypeVar("Position")
# The steps to a position, the position, and the steps' price in the units of `estimate`.
Child: TypeAlias = tuple[tuple[Step, ...], Position, float]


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
