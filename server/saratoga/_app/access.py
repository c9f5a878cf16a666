"""Who may know of a race at all. Every route and socket that names a race asks here."""

from collections.abc import Awaitable, Callable

from saratoga._app.races import Races
from saratoga._domain.race import Race

# Given a club, the tournament concerned if any, and the caller's token if any, it raises a Refusal
# unless the caller may see what is the club's.
ClubGuard = Callable[[str, str | None, str | None], Awaitable[None]]


class Access:
    def __init__(self, races: Races) -> None:
        self._races = races
        self.club_guards: list[ClubGuard] = []

    async def race(self, race_id: str, token: str | None) -> Race:
        race = await self._races.get(race_id)
        await self.check(race, token)
        return race

    async def check(self, race: Race, token: str | None) -> None:
        await self.check_club(race.club, race.tournament, token)

    async def check_club(self, club: str | None, tournament: str | None, token: str | None) -> None:
        if club is not None:
            for guard in self.club_guards:
                await guard(club, tournament, token)
