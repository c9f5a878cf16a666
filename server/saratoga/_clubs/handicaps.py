"""Handicaps from a club's past."""

from saratoga._tournaments.handicaps import Handicaps
from saratoga._tournaments.rules.tournament import Field, Tournament


class ClubHandicaps(Handicaps):
    async def of(self, tournament: Tournament, field: Field) -> dict[str, int]:
        return dict.fromkeys(field.players, 100)
