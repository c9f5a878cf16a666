"""A player's own record: their races, the deals they have met, and their best times."""

from saratoga._app.access import Access
from saratoga._app.races import Races
from saratoga._app.retention import IDLE_ACCOUNT_MS, Retention
from saratoga._base.tasks import until_committed
from saratoga._domain.days import day_of, streaks
from saratoga._domain.policies import policy_of
from saratoga._domain.race import Event, EventType, Player, Race
from saratoga._protocol.answers import Profile, Rating
from saratoga._protocol.views import race_view
from saratoga._store import Store
from saratoga._store.driver.database import Commit
from saratoga._store.players import BestTime

_RECENT_RACES = 30


class Profiles:
    def __init__(self, store: Store, races: Races, access: Access, retention: Retention) -> None:
        self._store = store
        self._races = races
        self._access = access
        self._retention = retention
        races.write_on(EventType.SEATED, self._seated)
        races.write_on(EventType.UNSEATED, self._unseated)
        races.write_on(EventType.STARTED, self._started)
        races.write_on(EventType.FINISHED, self._finished)

    async def _seated(self, race: Race, event: Event, commit: Commit) -> None:
        histories = self._store.histories
        await commit(histories.add_race(event.player, race.id, event.at, IDLE_ACCOUNT_MS))

    async def _unseated(self, race: Race, event: Event, commit: Commit) -> None:
        await commit(self._store.histories.remove_race(event.player, race.id))

    async def _started(self, race: Race, event: Event, commit: Commit) -> None:
        histories, met = self._store.histories, (race.game, race.deal, event.at)
        keep_ms = self._retention.usual_ms
        await commit(*(histories.add_deal(seat.id, *met, keep_ms) for seat in race.people))

    async def _finished(self, race: Race, event: Event, commit: Commit) -> None:
        players, seat = self._store.players, race.seat_of(event.player)
        await commit(self._store.histories.mark_finished(seat.id, race.id))
        if seat.time_ms is None or seat.assisted or seat.held or race.rehearsal:
            return
        this = BestTime(seat.time_ms, race.id)

        async def note_time() -> bool:
            best = await players.best_time(seat.id, race.game)
            if best is not None and best.time_ms <= this.time_ms:
                seat.personal_best = best == this
                return True
            seat.personal_best = await commit(players.set_best_time(seat.id, race.game, this, best))
            return seat.personal_best or not (await players.standing(seat.id)).good

        await until_committed(note_time)

    async def unfinished(self, player_id: str, limit: int | None = None) -> list[Race]:
        """The races in which the player can still play: those with moves, then the newest."""
        race_ids = await self._store.histories.unfinished(player_id)
        races = [
            race
            for race in await self._races.find_all(race_ids)
            if (seat := race.find_seat(player_id)) and seat.playing
        ]
        races.sort(key=lambda race: not race.seat_of(player_id).move_count)
        return races[:limit]

    async def days_under_way(self, player_id: str, game: str) -> dict[str, str]:
        """For each day, the race in which the player is playing its deal: the ranked one first."""
        races = sorted(await self.unfinished(player_id), key=lambda race: policy_of(race).ranked)
        return {
            race.day: race.id
            for race in races
            if race.day and race.game == game and race.started and not (race.club or race.rehearsal)
        }

    async def of(self, player: Player) -> Profile:
        store = self._store
        races = await self._races.find_all(await store.histories.races(player.id, _RECENT_RACES))
        races = await self._access.visible_to(player.id, races)
        unfinished = await self.unfinished(player.id, _RECENT_RACES)
        unfinished = await self._access.visible_to(player.id, unfinished)
        results = await store.results.all_of(player.id)
        now = await store.database.now()
        days_won = {result.day for result in results if result.counts_as_win and not result.club}
        return Profile(
            player.id,
            player.name,
            player.tag,
            *streaks(days_won, day_of(now)),
            best_times=await store.players.best_times(player.id),
            ratings={
                game: Rating(skill.rating, skill.matches)
                for game, skill in (await store.ratings.of(player.id)).items()
            },
            races=[race_view(r, now, insider=True) for r in races if r.find_seat(player.id)],
            unfinished=[race_view(race, now, insider=True) for race in unfinished],
        )
