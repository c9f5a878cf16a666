"""Carries each finished game to its player's lasting history."""

from saratoga._app.history_upkeep import HistoryUpkeep
from saratoga._app.races import Races
from saratoga._app.retention import IDLE_ACCOUNT_MS
from saratoga._base.tasks import until_committed
from saratoga._domain.history import PastGame, counts_as_played, outcomes
from saratoga._domain.race import Event, EventType, Race, Seat
from saratoga._store import Store
from saratoga._store.driver.database import Commit, Transaction
from saratoga._store.past_games import PastGames, Record
from saratoga._store.players import Standing

_RACES_ADDED, _ROWS_MENDED = 1, 2  # The stages of a backfill.


class HistoryWriter:
    def __init__(self, store: Store, races: Races) -> None:
        self.games = PastGames(store.database, store.players)
        self._store = store
        self._upkeep = HistoryUpkeep(store, races, self.games)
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
        """Writes each game, or replaces it once a place, a ruling or an outage has come."""
        due = {seat.id: seat for seat in seats if race.interrupted or counts_as_played(race, seat)}

        async def attempt() -> bool:
            records = await self.games.records(list(due), race)
            entries = [await self._entry(race, due[r.ledger.player_id], r) for r in records]
            if await commit(*filter(None, entries)):
                return True
            for player in await self._store.players.look_up(list(due)):
                if not player.tag:  # The account has been deleted.
                    del due[player.id]
            return False

        if race.starts_at is not None:
            await until_committed(attempt)

    async def _entry(self, race: Race, seat: Seat, record: Record) -> Transaction | None:
        """None if the record is up to date."""
        ledger, row, repeated = record
        if ledger.totals.withdrawn == race.id:
            return None
        if not counts_as_played(race, seat):
            ledger.totals.withdrawn = race.id
            return row and await self._upkeep.change(ledger, [(row, None)])
        old = row.game if row else None
        new = PastGame.of(race, seat, old.repeated if old else repeated)
        if old and old.version >= new.version:
            return None
        just_ended = new.over and not (old and old.over)
        return await self._upkeep.change(
            ledger, [(row, new)], outcomes(race, seat) if just_ended else {}
        )

    async def backfill(self, player_id: str) -> None:
        """Once for each player, makes up for what earlier releases did not record."""
        stage = await self.games.backfill_stage(player_id)
        if stage < _RACES_ADDED:
            await self._add_migrated_races(player_id)
        if stage < _ROWS_MENDED:
            await self._upkeep.mend_old_rows(player_id)
            await self.games.set_backfill_stage(player_id, _ROWS_MENDED)

    async def _add_migrated_races(self, player_id: str) -> None:
        """Those from a store with no history."""
        commit = self._store.database.commit_each
        race_ids = (await self._store.histories.races(player_id))[::-1]
        async for race in self._upkeep.races_among(race_ids):
            if race.started and (seat := race.find_seat(player_id)):
                await commit(self.games.note_deal(player_id, race, IDLE_ACCOUNT_MS))
                await self._record(race, [seat], commit)

    async def follow_account(self, player_id: str, standing: Standing) -> None:
        if standing.exists:
            await self._upkeep.follow_rulings(player_id)
        else:
            await self.games.erase(player_id)
