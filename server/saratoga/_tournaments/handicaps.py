"""Where a tournament gets its handicaps."""

from abc import ABC, abstractmethod

from saratoga._tournaments.rules.tournament import Field, Tournament


class Handicaps(ABC):
    """They come from a club's past, so `_clubs` implements this and hands it down."""

    @abstractmethod
    async def of(self, tournament: Tournament, field: Field) -> dict[str, int]:
        """For each of the field's players, the percentage of their time that is to count."""
