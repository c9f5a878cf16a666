"""Finds a person's recent public win for somebody else to race."""

from dataclasses import dataclass
from statistics import median

from saratoga._platform.errors import NotFound
from saratoga._platform.redis.database import Database
from saratoga._players.setup import PlayersFeature
from saratoga._races.rules.policies import policy_of
from saratoga._races.rules.race import Race
from saratoga._races.rules.seat import Seat
from saratoga._races.service import Races
from saratoga._races.store.indexes import Pacer, Pacers
from saratoga._races.store.sittings import SittingStore

_TRIED = 10
_USUAL_OVER_BEST = 1.25  # A player's usual time, as a multiple of their best.


@dataclass
class PacerFinder:
    _database: Database
    _players: PlayersFeature
    _sittings: SittingStore
    _races: Races

    async def near_own_pace(self, player_id: str, game: str) -> tuple[Race, Seat]:
        if pacers := await self._others(player_id, game):
            best = await self._players.store.best_time(player_id, game)
            pace = best.time_ms * _USUAL_OVER_BEST if best else median(p.time_ms for p in pacers)
            if found := await self._nearest(player_id, game, pacers, pace):
                return found
        raise NotFound("Nobody's recording of this game is ready to be raced.")

    async def between(
        self, player_id: str, game: str, quickest_ms: float, slowest_ms: float
    ) -> tuple[Race, Seat] | None:
        pacers = await self._others(player_id, game)
        pacers = [pacer for pacer in pacers if quickest_ms <= pacer.time_ms <= slowest_ms]
        return await self._nearest(player_id, game, pacers, (quickest_ms + slowest_ms) / 2)

    async def _others(self, player_id: str, game: str) -> list[Pacer]:
        pacers = await Pacers(self._database).open_by(game, await self._database.now())
        return [pacer for pacer in pacers if pacer.player != player_id]

    async def _nearest(
        self, player_id: str, game: str, pacers: list[Pacer], pace_ms: float
    ) -> tuple[Race, Seat] | None:
        """A win that still counts, on cards that the player has never had."""
        pacers = sorted(pacers, key=lambda pacer: abs(pacer.time_ms - pace_ms))[:_TRIED]
        if not pacers:
            return None
        races = {race.id: race for race in await self._races.find_all([p.race for p in pacers])}
        met = await self._sittings.ever_met([player_id], game, [r.deal for r in races.values()])
        now = await self._database.now()
        for pacer in pacers:
            race = races.get(pacer.race)
            if race is None or race.deal in met or not policy_of(race).number_is_public(race, now):
                continue
            seat = race.seat_of(pacer.player)
            if seat.held or not (await self._players.store.account_state(seat.id)).good:
                continue
            if not await self._players.blocks.either_way(player_id, seat.id):
                return race, seat
        return None
