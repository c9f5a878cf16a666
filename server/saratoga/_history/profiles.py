"""A player's own record: their latest races, streak, ratings and best times."""

from dataclasses import dataclass

from saratoga._daily.rules.results import streaks
from saratoga._daily.store.results import Results
from saratoga._history.wire import Profile
from saratoga._matches.store.ratings import RatingStore
from saratoga._matches.wire import Rating
from saratoga._platform.days import day_of
from saratoga._platform.redis.database import Database
from saratoga._platform.tasks import until_committed
from saratoga._players.rules import Player
from saratoga._players.store.players import BestTime, Players
from saratoga._races.access import Access
from saratoga._races.rules.policies import policy_of
from saratoga._races.rules.race import Event, Race
from saratoga._races.sittings import Sittings
from saratoga._races.wire.views import race_view

_RECENT_RACES = 30


@dataclass
class Profiles:
    _database: Database
    _players: Players
    _results: Results
    _ratings: RatingStore
    _sittings: Sittings
    _access: Access

    async def note_best_time(self, race: Race, event: Event) -> None:
        players, seat = self._players, race.seat_of(event.player)
        if seat.time_ms is None or seat.assisted or seat.held or race.rehearsal:
            return
        this = BestTime(seat.time_ms, race.id)

        async def note_time() -> bool:
            best = await players.best_time(seat.id, race.game)
            if best is not None and best.time_ms <= this.time_ms:
                seat.personal_best = best == this
                return True
            transaction = players.set_best_time(seat.id, race.game, this, best)
            seat.personal_best = await self._database.commit(transaction)
            return seat.personal_best or not (await players.account_state(seat.id)).good

        await until_committed(note_time)

    async def days_under_way(self, player_id: str, game: str) -> dict[str, str]:
        """For each day, the race in which the player is playing its deal: the ranked one first."""
        races = sorted(
            await self._sittings.unfinished(player_id), key=lambda race: policy_of(race).ranked
        )
        return {
            race.day: race.id
            for race in races
            if race.day and race.game == game and race.started and not (race.club or race.rehearsal)
        }

    async def of(self, player: Player) -> Profile:
        races = await self._sittings.recent(player.id, _RECENT_RACES)
        races = await self._access.visible_to(player.id, races)
        unfinished = await self._sittings.unfinished(player.id, _RECENT_RACES)
        unfinished = await self._access.visible_to(player.id, unfinished)
        days_won, now = await self._results.days_won(player.id), await self._database.now()
        return Profile(
            player.id,
            player.name,
            player.tag,
            *streaks(days_won, day_of(now)),
            best_times=await self._players.best_times(player.id),
            ratings={
                game: Rating(skill.rating, skill.matches)
                for game, skill in (await self._ratings.of(player.id)).items()
            },
            races=[race_view(r, now, insider=True) for r in races if r.find_seat(player.id)],
            unfinished=[race_view(race, now, insider=True) for race in unfinished],
        )
