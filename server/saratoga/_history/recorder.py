"""Carries each finished game to its player's lasting history."""

from dataclasses import dataclass

from saratoga._history.rules import PastGame, counts_as_played, outcomes
from saratoga._history.store import PastGames, Record
from saratoga._history.upkeep import HistoryUpkeep
from saratoga._platform.redis.database import Database, Transaction
from saratoga._platform.tasks import until_committed
from saratoga._players.rules import IDLE_ACCOUNT_MS, AccountChanged
from saratoga._players.store.players import Players
from saratoga._races.rules.race import Event, Race, Seat
from saratoga._races.store.sittings import SittingStore

_RACES_ADDED, _ROWS_MENDED = 1, 2  # The stages of a backfill.


@dataclass
class GameRecorder:
    _database: Database
    _players: Players
    _sittings: SittingStore
    _games: PastGames
    _upkeep: HistoryUpkeep

    async def note_started(self, race: Race, event: Event) -> None:
        notes = [self._games.note_deal(seat.id, race, IDLE_ACCOUNT_MS) for seat in race.people]
        await self._database.commit_each(*notes)

    async def note_finished(self, race: Race, event: Event) -> None:
        await self._record(race, [race.seat_of(event.player)])

    async def note_settled(self, race: Race, event: Event) -> None:
        await self._record(race, race.people)

    async def _record(self, race: Race, seats: list[Seat]) -> None:
        """Writes each game, or replaces it once a place, a ruling or an outage has come."""
        due = {seat.id: seat for seat in seats if race.interrupted or counts_as_played(race, seat)}

        async def attempt() -> bool:
            records = await self._games.records(list(due), race)
            entries = [await self._entry(race, due[r.ledger.player_id], r) for r in records]
            if await self._database.commit_each(*filter(None, entries)):
                return True
            for player in await self._players.look_up(list(due)):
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
        stage = await self._games.backfill_stage(player_id)
        if stage < _RACES_ADDED:
            await self._add_migrated_races(player_id)
        if stage < _ROWS_MENDED:
            await self._upkeep.mend_old_rows(player_id)
            await self._games.set_backfill_stage(player_id, _ROWS_MENDED)

    async def _add_migrated_races(self, player_id: str) -> None:
        """Those from a store with no history."""
        commit = self._database.commit_each
        race_ids = (await self._sittings.races(player_id))[::-1]
        async for race in self._upkeep.races_among(race_ids):
            if race.started and (seat := race.find_seat(player_id)):
                await commit(self._games.note_deal(player_id, race, IDLE_ACCOUNT_MS))
                await self._record(race, [seat])

    async def follow_account(self, change: AccountChanged) -> None:
        player_id, account = change
        if account.exists:
            await self._upkeep.follow_rulings(player_id)
        else:
            await self._games.erase(player_id)
