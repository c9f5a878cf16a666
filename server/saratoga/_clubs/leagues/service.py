"""Making, changing and deleting a league."""

from collections.abc import Callable
from dataclasses import dataclass

from saratoga._clubs.leagues.rules import MAX_LEAGUES, League, check_days
from saratoga._clubs.leagues.store import LeagueStore
from saratoga._clubs.rules.club import check_organiser
from saratoga._clubs.store.clubs import ClubStore
from saratoga._platform.errors import Forbidden, NotFound
from saratoga._platform.redis.memory import even_if_full
from saratoga._platform.tasks import until_committed
from saratoga_engine import phrase


@dataclass
class Leagues:
    _store: LeagueStore
    _clubs: ClubStore

    async def of(self, club_id: str) -> list[League]:
        """The latest to begin comes first."""
        leagues = await self._store.leagues(club_id)
        return sorted(leagues, key=lambda each: (each.first_day, each.name, each.id), reverse=True)

    async def get(self, club_id: str, league_id: str) -> League:
        return (await self._read(club_id, league_id))[0]

    async def _read(self, club_id: str, league_id: str) -> tuple[League, str]:
        if (found := await self._store.read(club_id, league_id)) is None:
            raise NotFound("This club has no such league. It may have been deleted.")
        return found

    async def create(self, club_id: str, asker: str, league: League) -> None:
        async def attempt() -> bool:
            check_organiser(await self._clubs.member(club_id, asker))
            if (room := await self._store.room(club_id)) <= 0:
                raise Forbidden(
                    phrase(
                        "A club can have {limit} leagues. Delete an old one first.",
                        limit=MAX_LEAGUES,
                    )
                )
            return await self._store.add(club_id, asker, league, room)

        check_days(league)
        await until_committed(attempt)

    async def edit(self, club_id: str, league_id: str, change: Callable[[League], League]) -> None:
        async def attempt() -> bool:
            old, text = await self._read(club_id, league_id)
            check_days(new := change(old))
            return await self._store.change(club_id, new, text)

        await until_committed(attempt)

    async def delete(self, club_id: str, league_id: str) -> None:
        await self._read(club_id, league_id)
        with even_if_full():
            await self._store.delete(club_id, league_id)
