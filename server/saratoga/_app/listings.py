"""What strangers can find: running races, and recent wins whose recordings they can race."""

import time
from statistics import median

from saratoga._app.races import Races
from saratoga._app.retention import Retention
from saratoga._base.errors import NotFound
from saratoga._base.tasks import run_all
from saratoga._domain.policies import policy_of
from saratoga._domain.race import Event, EventType, Player, Race
from saratoga._store import Store
from saratoga._store.indexes import Pacer

_LISTED = 50
_REUSE_S = 1
_DESERTED_MS = 60_000
_PACERS_TRIED = 10
_USUAL_OVER_BEST = 1.25  # A player's best time flatters them.


class Listings:
    def __init__(self, store: Store, races: Races, retention: Retention) -> None:
        self._store = store
        self._races = races
        self._retention = retention
        self._known: dict[str, Race] = {}
        self._forget_at = 0.0
        races.on(EventType.STARTED, self._started, when=_is_listed)
        races.on(EventType.ENDED, self._ended, when=_is_public)

    async def _started(self, race: Race, event: Event) -> None:
        if not race.over:
            await self._store.live.add(race.id, event.at)

    async def _ended(self, race: Race, event: Event) -> None:
        if _is_listed(race):
            await self._store.live.remove(race.id)
        opens_at, keep_ms = (
            max(event.at, race.secret_until),
            self._retention.of_race(race, event.at),
        )
        for seat in () if race.rehearsal else race.people:
            if seat.time_ms is not None and not (seat.bot or seat.assisted or seat.held):
                pacer = Pacer(seat.time_ms, race.id, seat.id)
                await self._store.pacers.add(race.game, pacer, opens_at, keep_ms)

    async def running(self) -> list[Race]:
        """The newest, one for each host, with those that somebody is at first."""
        while True:
            races = await self._newest()
            if not (stale := _stale(races, self._store.database.estimated_now())):
                return sorted(races, key=lambda race: not any(s.connected for s in race.people))
            await run_all(map(self._store.live.remove, stale))

    async def _newest(self) -> list[Race]:
        """Which races are listed is always exact. Their details may be a second old."""
        newest = await self._store.live.newest(_LISTED)
        if time.monotonic() > self._forget_at:
            self._known, self._forget_at = {}, time.monotonic() + _REUSE_S
        known = self._known
        unknown = [race_id for race_id in newest if race_id not in known]
        known |= {race.id: race for race in await self._races.find_all(unknown)}
        return [race for race in map(known.get, newest) if race and race.started]

    async def pacer_for(self, player: Player, game: str) -> tuple[Race, str]:
        """Somebody else's win near the player's pace, on cards that the player has not met."""
        store, now = self._store, await self._store.database.now()
        pacers = [p for p in await store.pacers.open_by(game, now) if p.player != player.id]
        if pacers:
            best = await store.players.best_time(player.id, game)
            pace = best.time_ms * _USUAL_OVER_BEST if best else median(p.time_ms for p in pacers)
            pacers.sort(key=lambda pacer: abs(pacer.time_ms - pace))
        met = await store.histories.deals_met([player.id], game)
        for pacer in pacers[:_PACERS_TRIED]:
            race = await self._races.find(pacer.race)
            if race is None or race.deal in met or not policy_of(race).number_is_public(race, now):
                continue
            standing = await store.players.standing(pacer.player)
            if standing.good and not race.seat_of(pacer.player).held:
                return race, pacer.player
        raise NotFound("Nobody's recording of this game is ready to be raced.")


def _stale(newest_first: list[Race], now: int) -> list[str]:
    """A late consumer can list a race again that is over."""
    stale, hosts = [], set()
    for race in newest_first:
        deserted = all((seat.gone_since or now) <= now - _DESERTED_MS for seat in race.people)
        if race.over or deserted or race.host in hosts:
            stale.append(race.id)
        elif race.host:
            hosts.add(race.host)
    return stale


def _is_public(race: Race) -> bool:
    return _is_listed(race) or (race.club is None and policy_of(race).on_leaderboard)


def _is_listed(race: Race) -> bool:
    return race.club is None and policy_of(race).is_listed(race)
