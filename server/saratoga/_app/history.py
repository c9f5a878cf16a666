"""Carries each finished game to its player's lasting history."""

from saratoga._app.races import Races
from saratoga._app.retention import IDLE_ACCOUNT_MS
from saratoga._base.tasks import until_committed
from saratoga._domain.history import PastGame, counts_as_played, outcomes
from saratoga._domain.race import Event, EventType, Race, Seat
from saratoga._store import Store
from saratoga._store.driver.database import Commit, Transaction
from saratoga._store.past_games import Ledger, PastGames
from saratoga._store.players import Standing

_BACKFILLED_AT_ONCE = 20


class HistoryWriter:
    def __init__(self, store: Store, races: Races) -> None:
        self.games = PastGames(store.database, store.players)
        self._store = store
        self._races = races
        races.write_on(EventType.STARTED, self._started)
        races.write_on(EventType.FINISHED, self._finished, when=lambda race: not race.over)
        for event_type in (EventType.ENDED, EventType.RULED):
            races.write_on(event_type, self._settled)

    async def _started(self, race: Race, event: Event, commit: Commit) -> None:
        await commit(*(self.games.note_deal(s.id, race, IDLE_ACCOUNT_MS) for s in race.people))

    async def _finished(self, race: Race, event: Event, commit: Commit) -> None:
        await self._record(race, [race.seat_of(event.player)], commit)

    async def _settled(self, race: Race, event: Event, commit: Commit) -> None:
        await self._record(race, race.people, commit)

    async def _record(self, race: Race, seats: list[Seat], commit: Commit) -> None:
        """Writes each game, or replaces it once a place or a ruling has come."""
        due = {seat.id: seat for seat in seats if counts_as_played(race, seat)}

        async def attempt() -> bool:
            ledgers = await self.games.ledgers(list(due), race)
            entries = [await self._entry(race, due[each.player_id], each) for each in ledgers]
            if await commit(*filter(None, entries)):
                return True
            for player in await self._store.players.look_up(list(due)):
                if not player.tag:  # The account has been deleted.
                    del due[player.id]
            return False

        if race.starts_at is not None:
            await until_committed(attempt)

    async def _entry(self, race: Race, seat: Seat, ledger: Ledger) -> Transaction | None:
        """None if the ledger is up to date."""
        old, totals = ledger.recorded, ledger.totals
        new = PastGame.of(race, seat, old.repeated if old else ledger.repeated)
        if old and old.version >= new.version:
            return None
        if old:
            totals.remove(old)
            if old.record_ms is not None and new.record_ms is None:
                totals.find_bests(await self._other_games(seat.id, old))
        totals.add(new)
        just_ended = new.over and not (old and old.over)
        return self.games.write(ledger, new, outcomes(race, seat) if just_ended else {})

    async def _other_games(self, player_id: str, but: PastGame) -> list[PastGame]:
        return [
            game
            async for page in self.games.pages(player_id)
            for game in page
            if game.game == but.game and game.race != but.race
        ]

    async def backfill(self, player_id: str) -> None:
        """Once for each player, adds the races that were migrated from a store with no history."""
        if await self.games.is_backfilled(player_id):
            return
        commit = self._store.database.commit_each
        race_ids = (await self._store.histories.races(player_id))[::-1]
        for start in range(0, len(race_ids), _BACKFILLED_AT_ONCE):
            for race in await self._races.find_all(race_ids[start : start + _BACKFILLED_AT_ONCE]):
                if race.started and (seat := race.find_seat(player_id)):
                    await commit(self.games.note_deal(player_id, race, IDLE_ACCOUNT_MS))
                    await self._record(race, [seat], commit)
        await self.games.mark_backfilled(player_id)

    async def follow_account(self, player_id: str, standing: Standing) -> None:
        if not standing.exists:
            await self.games.erase(player_id)
