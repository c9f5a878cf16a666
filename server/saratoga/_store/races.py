"""Reading and changing races.

A change is a read, some pure logic and a transaction that holds only if nobody came between.
No process owns a race, so any of them may do this at any time.
"""

import asyncio
import copy
import random
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import msgspec

from saratoga._base.errors import NoSuchRace, Unavailable
from saratoga._base.ids import is_id
from saratoga._base.logs import log
from saratoga._base.metrics import RACES_FINISHED
from saratoga._base.tasks import Locks
from saratoga._domain import recordings, timeline
from saratoga._domain.race import Entry, Race, Seat
from saratoga._store import keys
from saratoga._store.consequences import Consequences
from saratoga._store.driver.database import Database, Transaction
from saratoga._store.entries import append_to_log, parse_entry, push_entries, read_entries
from saratoga._store.gate import gate_for
from saratoga._store.players import DELETED_NAME

MAX_ATTEMPTS = 100

decode_race = msgspec.json.Decoder(Race).decode


@dataclass
class Edit:
    """A race as of `now`, and the writes that go with changing it."""

    race: Race
    now: int
    transaction: Transaction = field(default_factory=Transaction)

    def append_moves(self, seat: Seat, entries: list[Entry]) -> None:
        """Stores `entries`, which the seat's `move_count` must already include."""
        stored = seat.move_count - len(entries)
        append_to_log(self.transaction, self.race.id, seat.id, stored, entries)

    def add_recording(self, seat: Seat, entries: list[Entry]) -> None:
        push_entries(self.transaction, keys.recording(self.race.id, seat.id), entries)


Change = Callable[[Edit], Awaitable[None] | None]


class _Reading(NamedTuple):
    race: Race | None
    now: int
    overdue: bool


class Races:
    def __init__(self, database: Database, consequences: Consequences) -> None:
        self._database = database
        self._consequences = consequences
        self._locks = Locks()
        self.on_deadline: Callable[[int], None] = lambda instant: None

    async def create(self, edit: Edit) -> bool:
        """False if one of the edit's expectations failed."""
        return await self._save(None, edit)

    async def create_within(self, new: Edit, other: Edit) -> None:
        """Has the new race stored together with the other edit, or not at all."""
        await self._stage(None, new)
        other.transaction.reads += new.transaction.reads
        other.transaction.writes += new.transaction.writes

    async def get(self, race_id: str) -> Race:
        """The race as it is now, after whatever was due has happened."""
        return await self.update(race_id, None)

    async def find(self, race_id: str | None) -> Race | None:
        try:
            return await self.get(race_id or "")
        except NoSuchRace:
            return None

    async def find_all(self, race_ids: list[str]) -> list[Race]:
        """Those that exist, read in one round trip unless something is due in them."""
        found = []
        for race_id, reading in zip(race_ids, await self._read_all(race_ids), strict=True):
            race = await self.find(race_id) if reading.overdue else reading.race
            if race is not None:
                found.append(race)
        return found

    async def update(self, race_id: str, change: Change | None) -> Race:
        """Applies `change`, more than once if need be. Raises NoSuchRace if that deletes it."""
        for attempt in range(MAX_ATTEMPTS):
            race = await self.try_update(race_id, change)
            if race is not None:
                return race
            await asyncio.sleep(random.uniform(0, 0.001 * attempt))
        raise Unavailable

    async def try_update(self, race_id: str, change: Change | None) -> Race | None:
        """Like `update`, but gives None when someone else came between."""
        async with self._locks[race_id]:
            before, now, overdue = await self._read(race_id)
            race = _copy(before)
            edit = Edit(race, now)
            await self._catch_up(edit)
            if change is not None and not race.deleted:
                pending = change(edit)
                if pending is not None:
                    await pending
                await self._catch_up(edit)
            needs_saving = race != before or edit.transaction.writes or overdue
            if needs_saving and not await self._save(before, edit):
                return None
        if race.deleted:
            raise NoSuchRace
        return race

    async def announce(self, race_id: str) -> None:
        """Has the race sent to everyone in it again, as after a change of name."""
        await self.update(race_id, lambda edit: setattr(edit.race, "attended_at", edit.now))

    async def log(self, race_id: str, player_id: str, start: int = 0) -> list[Entry]:
        return await read_entries(self._database, keys.log(race_id, player_id), start)

    async def played_by(self, player_id: str, limit: int = 0) -> list[Race]:
        """Newest first; all that are remembered if `limit` is 0."""
        newest = await self._database.call("ZREVRANGE", keys.races_of(player_id), 0, limit - 1)
        return await self.find_all(newest)

    async def _read(self, race_id: str) -> tuple[Race, int, bool]:
        if not is_id(race_id):
            raise NoSuchRace
        [(race, now, overdue)] = await self._read_all([race_id])
        if race is None:
            if overdue:  # Only an eviction leaves a deadline behind.
                await self._database.call("ZREM", keys.DEADLINES, race_id)
            raise NoSuchRace
        return race, now, overdue

    async def _read_all(self, race_ids: list[str]) -> list[_Reading]:
        if not race_ids:
            return []
        now, replies = await self._database.script("read_races", [], *race_ids)
        self._database.note_time(now)
        return [
            _Reading(stored and _filled_in(stored, seats), now, float(deadline or "inf") <= now)
            for deadline, stored, seats in replies
        ]

    async def _catch_up(self, edit: Edit) -> None:
        race = edit.race
        horizon_ms = recordings.playback_horizon_ms(race, edit.now)
        for seat in race.seats:
            if seat.recorded and seat.status == "playing" and horizon_ms is not None:
                recording = keys.recording(race.id, seat.id)
                unplayed = await read_entries(self._database, recording, seat.move_count)
                if due := recordings.play_back(race, seat, unplayed, horizon_ms):
                    edit.append_moves(seat, due)
        timeline.advance(race, edit.now)
        race.count_openings()

    async def _save(self, before: Race | None, edit: Edit) -> bool:
        race, deadline = edit.race, await self._stage(before, edit)
        if not await self._database.commit(edit.transaction):
            return False
        if deadline is not None:
            self.on_deadline(deadline)
        if before is not None and before.state != race.state == "over":
            RACES_FINISHED.labels(race.kind).inc()
            log.info("race over", extra={"race": race.id, "game": race.game, "kind": race.kind})
        return True

    async def _stage(self, before: Race | None, edit: Edit) -> int | None:
        """Completes the edit's transaction, and returns the race's next deadline."""
        race, transaction, key = edit.race, edit.transaction, keys.race(edit.race.id)
        transaction.expect(before.version if before else None, "HGET", key, "version")
        race.version += 1
        await self._consequences.add(before, race, edit.now, transaction)
        fields = ["race", _stored_form(race), "version", str(race.version)]
        for seat in race.people:
            may_move = race.starts_at is not None and seat.status == "playing"
            fields += [seat.id, gate_for(race, seat.socket).stored_form if may_move else ""]
        # First, because a Redis that is out of memory refuses a script only at its first write.
        transaction.writes.insert(0, ["HSET", key, *fields])
        deadline = None if race.deleted else timeline.next_deadline(race)
        if deadline is None:
            transaction.add("ZREM", keys.DEADLINES, race.id)
        else:
            transaction.add("ZADD", keys.DEADLINES, deadline, race.id)
        if before is not None and _headline(before) != _headline(race):
            transaction.announce(keys.news(race.id), msgspec.json.encode(race).decode())
        return deadline


def _filled_in(stored: str, seat_details: list[Any]) -> Race:
    race = decode_race(stored)
    for seat, (name, tag, move_count, last) in zip(race.seats, seat_details, strict=True):
        if seat.pace is None:
            seat.name, seat.tag = name or DELETED_NAME, tag or ""
        if move_count:
            seat.count_move(move_count, parse_entry(last))
    race.count_openings()
    return race


def _copy(race: Race) -> Race:
    return msgspec.structs.replace(
        race, seats=list(map(copy.copy, race.seats)), barred=list(race.barred)
    )


def _without_counts(seat: Seat) -> Seat:
    return msgspec.structs.replace(seat, move_count=0, home=0, reserve_count=0, last_move_ms=0)


def _headline(race: Race) -> Race:
    """The race without what a recording's move changes, which travels as move news."""
    seats = [_without_counts(seat) for seat in race.seats]
    for seat in seats:
        seat.next_recorded_ms = 0
    return msgspec.structs.replace(race, seats=seats, version=0)


def _stored_form(race: Race) -> str:
    """Names stay out of it, so that renaming or deleting an account reaches every race."""
    seats = [_without_counts(seat) for seat in race.seats]
    for seat in seats:
        if seat.pace is None:
            seat.name = seat.tag = ""
    return msgspec.json.encode(msgspec.structs.replace(race, seats=seats)).decode()
