"""What strangers can find: running races, and recent wins whose recordings they can race."""

from dataclasses import dataclass

from cachetools import TTLCache

from saratoga._platform.redis.database import Database
from saratoga._platform.tasks import run_all
from saratoga._races.rules.policies import policy_of
from saratoga._races.rules.race import Event, Race
from saratoga._races.rules.secrecy import Retention
from saratoga._races.service import Races
from saratoga._races.store.indexes import Pacer, Pacers, RaceIndex
from saratoga._races.store.keys import LIVE

_LISTED = 50
_REUSE_S = 1
_DESERTED_MS = 60_000


@dataclass
class Listings:
    _database: Database
    _races: Races
    _retention: Retention

    def __post_init__(self) -> None:
        self._live = RaceIndex(self._database, LIVE)
        self._pacers = Pacers(self._database)
        self._known: TTLCache[str, Race] = TTLCache(_LISTED, _REUSE_S)

    async def add_started(self, race: Race, event: Event) -> None:
        if not race.over:
            await self._live.add(race.id, event.at)

    async def remove_ended(self, race: Race, event: Event) -> None:
        await self._live.remove(race.id)

    async def file_pacers(self, race: Race, event: Event) -> None:
        opens_at = max(race.ended_at or event.at, race.secret_until)
        keep_ms = self._retention.of_race(race, event.at)
        for seat in () if race.rehearsal else race.people:
            if seat.time_ms is not None and seat.may_set_records and not seat.bot:
                pacer = Pacer(seat.time_ms, race.id, seat.id)
                await self._pacers.add(race.game, pacer, event.at, opens_at, keep_ms)

    async def running(self) -> list[Race]:
        """The newest races, one for each host. Those with a player connected come first."""
        while True:
            races = await self._newest()
            if not (stale := _stale(races, self._database.estimated_now())):
                return sorted(races, key=lambda race: not any(s.connected for s in race.people))
            await run_all(map(self._live.remove, stale))

    async def _newest(self) -> list[Race]:
        """Which races are listed is always exact. Their details may be a second old."""
        newest = await self._live.newest(_LISTED)
        known = {race_id: self._known.get(race_id) for race_id in newest}
        for fresh in await self._races.find_all([id_ for id_ in newest if not known[id_]]):
            known[fresh.id] = self._known[fresh.id] = fresh
        return [race for race in known.values() if race and race.started]


def _stale(newest_first: list[Race], now: int) -> list[str]:
    """Races to unlist: deserted, not their host's newest, or over and listed by a late consumer."""
    stale, hosts = [], set()
    for race in newest_first:
        deserted = all((seat.gone_since or now) <= now - _DESERTED_MS for seat in race.people)
        if race.over or deserted or race.host in hosts:
            stale.append(race.id)
        elif race.host:
            hosts.add(race.host)
    return stale


def is_public(race: Race) -> bool:
    return is_listed(race) or (race.club is None and policy_of(race).on_leaderboard)


def is_listed(race: Race) -> bool:
    return race.club is None and policy_of(race).is_listed(race)
