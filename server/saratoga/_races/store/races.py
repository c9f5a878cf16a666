"""Reads and writes races.

A race's hash holds `race` (JSON) and `version`. While moves may be made it also holds `starts_at`,
and what `append_moves.lua` checks: `ends_at`, and under each player's id the socket that may move.
Once the race is over, that field holds the player's packed log instead. When all have left, `race`
is deflated.
"""

import asyncio
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, NamedTuple

from cachetools import LRUCache

from saratoga._platform import deadlines
from saratoga._platform.deadlines import Deadlines
from saratoga._platform.redis import codec
from saratoga._platform.redis.database import Command, Database, Transaction
from saratoga._platform.redis.packing import deflate, inflate
from saratoga._players.names.shown import ShownNames
from saratoga._players.rules import Player
from saratoga._players.store import club_names, generated_names
from saratoga._players.store.players import Players, parse_player, read_player
from saratoga._races.rules.race import Race
from saratoga._races.rules.seat import Entry, Seat
from saratoga._races.store import keys, move_logs

DEADLINE_KIND = "race"
_DEFLATED = "z"
_NEVER = 10**14 - 1  # Lua keeps 14 digits.
_PUSH_AT_ONCE = 1000  # Lua can pass only so many arguments to one call.
_PACK_AT_ONCE = 5000
_PARSE_AT_ONCE = 1000
_REMEMBERED_RACES = 20_000
_RECORDING_PAGE = 16
_NO_COUNTS = Entry(0, "", 0, 0, 0)


class Reading(NamedTuple):
    race: Race | None
    now: int
    overdue: bool = False  # Its deadline has passed.
    text: str | None = None  # As stored, if it has fields that this release does not know.


class _Guess(NamedTuple):
    """Who was in a race at its last read. If they still are, the next takes one round trip."""

    logs: Sequence[str] = ()  # The seats still playing, whose logs give their counts.
    accounts: Sequence[str] = ()
    owners: Sequence[str] = ()  # Its club and its tournament, which may want generated names.
    club: str | None = None  # It may have its own names for the accounts.


@dataclass
class Edit:
    """A race as of `now`, and the writes to its own keys that go with changing it."""

    race: Race
    now: int
    transaction: Transaction = field(default_factory=Transaction)

    def append_moves(self, seat: Seat, entries: list[Entry]) -> None:
        """For a recording's or an opening's moves. `seat.move_count` must already include them."""
        key, stored = keys.log(self.race.id, seat.id), seat.move_count - len(entries)
        _expect_length(self.transaction, key, stored)
        news = ",".join([seat.id, str(stored), *self._push(key, entries)])
        self.transaction.announce(keys.race(self.race.id), news)

    def add_recording(self, seat: Seat, entries: list[Entry]) -> None:
        self._push(keys.recording(self.race.id, seat.id), entries)

    def _push(self, key: str, entries: list[Entry]) -> list[str]:
        lines = list(map(move_logs.format_line, entries))
        for start in range(0, len(lines), _PUSH_AT_ONCE):
            self.transaction.add("RPUSH", key, *lines[start : start + _PUSH_AT_ONCE])
        return lines


class RaceStore:
    def __init__(self, database: Database, players: Players, timers: Deadlines) -> None:
        self._database = database
        self._players = players
        self._deadlines = timers
        self._guesses = LRUCache[str, _Guess](_REMEMBERED_RACES)

    async def read(self, race_ids: list[str]) -> list[Reading]:
        """Each race with its players' names and counts."""
        found: dict[str, Reading] = {}
        players: dict[str, Player] = {}
        given: dict[str, dict[str, str]] = {}
        while missing := [race_id for race_id in race_ids if race_id not in found]:
            guesses = {race_id: self._guesses.get(race_id, _Guess()) for race_id in missing}
            accounts = {id_ for guess in guesses.values() for id_ in guess.accounts}
            reads = [read for race_id in guesses for read in _reads(race_id, guesses[race_id])]
            replies = iter(await self._database.calls([*reads, *map(read_player, accounts)]))
            for race_id, guess in guesses.items():
                if guess.club and guess.accounts:
                    given[race_id] = club_names.parse(guess.accounts, next(replies))
                if reading := self._parse(guess, replies):
                    found[race_id] = reading
            players.update(zip(accounts, map(parse_player, accounts, replies), strict=True))
        seats = [seat for each in found.values() if each.race for seat in each.race.named_seats]
        if unknown := list({seat.account for seat in seats} - players.keys()):
            players.update(zip(unknown, await self._players.look_up(unknown), strict=True))
        for seat in seats:
            player = players[seat.account]
            seat.name, seat.tag, seat.established = player.name, player.tag, player.established
        for race_id, each in found.items():
            if each.race:
                _show_names(each.race, given.get(race_id, {}))
        return [found[race_id] for race_id in race_ids]

    def _parse(self, guess: _Guess, replies: Iterator[Any]) -> Reading | None:
        """Takes the replies to `_reads`. None if the guess left something out: read it again."""
        now, deadline, (text, version), *tails = islice(replies, 3 + 2 * len(guess.logs))
        chosen = list(islice(replies, len(guess.owners)))
        overdue = float(deadline or "inf") <= self._database.note_time(now)
        if text is None:
            return Reading(None, now, overdue)
        text = race_json(text)
        race = codec.decode(text, Race)
        with_unknown = None if codec.is_all_of(race, text) else text
        race.version = int(version)
        actual = _guess_from(race)
        if actual != guess:
            self._guesses[race.id] = actual
            if not set(actual.logs).issubset(guess.logs) or actual.owners != guess.owners:
                return None
            if race.club and not set(actual.accounts).issubset(guess.accounts):
                return None
        race.generated_names = race.inherits_generated_names or any(chosen)
        for seat_id, move_count, last in zip(guess.logs, tails[::2], tails[1::2], strict=True):
            if move_count and (seat := race.find_seat(seat_id)) and seat.playing:
                seat.count_move(move_count, move_logs.parse_line(last))
        race.count_deal()
        return Reading(race, now, overdue, with_unknown)

    async def write(
        self, base: Reading, edit: Edit, deadline: int | None, *, announce: bool
    ) -> Reading | None:
        """Stores the edit, unless the race has changed since `base` was read."""
        race, transaction, key = edit.race, edit.transaction, keys.race(edit.race.id)
        transaction.expect(base.race.version if base.race else None, "HGET", key, "version")
        if base.race is None:
            chosen = await generated_names.chosen_by(self._database, race.club, race.tournament)
            race.generated_names = race.inherits_generated_names or chosen
        # Whoever has just sat down brought their own name.
        accounts = [seat.account for seat in race.named_seats] if race.club else []
        _show_names(race, await club_names.of(self._database, race.club, accounts))
        race.version += 1
        text = codec.encode(stored_form(race), over=base.text)
        if base.race is not None:
            _close_seats(base.race, race, transaction)
        # First, because a Redis that is out of memory refuses a script only at its first write.
        transaction.add_first("HSET", key, *hash_fields(race, text))
        if race.deleted and not race.outbox:
            logs = [keys.log(race.id, seat.id) for seat in race.seats]
            recordings = [keys.recording(race.id, seat.id) for seat in race.seats]
            transaction.add("DEL", key, *logs, *recordings)
        self._deadlines.set(transaction, DEADLINE_KIND, race.id, deadline)
        if announce:
            transaction.announce(key, codec.encode(race, over=base.text))
        if not await self._database.commit(transaction):
            return None
        if announce:
            self._guesses[race.id] = _guess_from(race)
        return Reading(race, edit.now, False, base.text and text)

    async def archive(self, edit: Edit, keep_ms: int) -> None:
        """Has the edit pack a finished race's logs into its hash, which expires after `keep_ms`."""
        race, transaction, key = edit.race, edit.transaction, keys.race(edit.race.id)
        logs = {seat.id: keys.log(race.id, seat.id) for seat in race.seats}
        moved = [seat.id for seat in race.seats if seat.move_count]
        # Long logs are packed one at a time, so that the event loop is not held up.
        for group in [moved] if race.move_count <= _PACK_AT_ONCE else zip(moved):
            found = await self._database.calls([("LRANGE", logs[id_], 0, -1) for id_ in group])
            for seat_id, lines in zip(group, found, strict=True):
                if lines:
                    transaction.add("HSET", key, seat_id, move_logs.pack(lines))
        transaction.add("DEL", *logs.values(), *(keys.recording(race.id, id_) for id_ in logs))
        transaction.add("PEXPIRE", key, keep_ms)

    async def forget_deadline(self, race_id: str) -> None:
        """For a race that has expired or been evicted."""
        transaction = Transaction()
        transaction.expect(0, "EXISTS", keys.race(race_id))
        self._deadlines.set(transaction, DEADLINE_KIND, race_id, None)
        await self._database.commit(transaction)

    async def show_account(self, player_id: str) -> None:
        """After a rename or a deletion, has every room that shows the player catch up."""
        transaction = Transaction()
        transaction.announce(keys.CHANGED_ACCOUNTS, player_id)
        await self._database.commit(transaction)

    async def log(self, race_id: str, player_id: str, start: int = 0) -> list[Entry]:
        key = keys.race(race_id)
        # In this order, so that a log which is packed in between is found.
        lines, (packed, running) = await self._database.calls(
            [
                ("LRANGE", keys.log(race_id, player_id), start, -1),
                ("HMGET", key, player_id, "starts_at"),
            ]
        )
        if packed and not running:
            lines = move_logs.unpack(packed)[start:]
        entries: list[Entry] = []
        for first in range(0, len(lines), _PARSE_AT_ONCE):
            if len(lines) > _PARSE_AT_ONCE:
                await asyncio.sleep(0)
            entries += map(move_logs.parse_line, lines[first : first + _PARSE_AT_ONCE])
        return entries

    async def unplayed(self, race_id: str, seat: Seat, horizon_ms: int) -> list[Entry]:
        """A recording from the seat's next move to past the horizon, or to its end."""
        key, wanted = keys.recording(race_id, seat.id), _RECORDING_PAGE
        while True:
            last = seat.move_count + wanted - 1
            lines = await self._database.call("LRANGE", key, seat.move_count, last)
            if len(lines) < wanted or move_logs.parse_line(lines[-1]).ms > horizon_ms:
                return list(map(move_logs.parse_line, lines))
            wanted *= 8


def _guess_from(race: Race) -> _Guess:
    has_logs = race.starts_at is not None or race.opening
    logs = [seat.id for seat in race.seats if has_logs and seat.playing]
    owners = tuple(filter(None, (race.club, race.tournament)))
    return _Guess(logs, [seat.account for seat in race.named_seats], owners, race.club)


def _show_names(race: Race, given: dict[str, str]) -> None:
    names = ShownNames(race.generated_names, given)
    for seat in race.named_seats if names.generated or given else ():
        seat.name = names.name(seat.account, seat.name, seat.tag)


def _reads(race_id: str, guess: _Guess) -> Iterator[Command]:
    key = keys.race(race_id)
    if guess.club and guess.accounts:
        yield club_names.read(guess.club, guess.accounts)
    yield "NOW", key
    yield "ZSCORE", deadlines.key_for(race_id), deadlines.member(DEADLINE_KIND, race_id)
    yield "HMGET", key, "race", "version"
    for seat_id in guess.logs:
        yield "LLEN", keys.log(race_id, seat_id)
        yield "LINDEX", keys.log(race_id, seat_id), -1
    yield from map(generated_names.read, guess.owners)


def hash_fields(race: Race, text: str) -> list[str | int]:
    at_rest = race.over and not race.outbox and not any(seat.connected for seat in race.people)
    stored = _DEFLATED + deflate(text) if at_rest else text
    return ["race", stored, "version", race.version, *_gate(race)]


def race_json(stored: str) -> str:
    return inflate(stored[1:]) if stored[0] == _DEFLATED else stored


def _gate(race: Race) -> list[str | int]:
    """The hash fields, as names and values in turn, by which `append_moves.lua` admits moves."""
    if race.starts_at is None or race.over:
        return []
    ends_at = None if race.paused_at else race.ends_at
    fields: list[str | int] = ["starts_at", race.starts_at, "ends_at", ends_at or _NEVER]
    for seat in race.people:
        if seat.playing and seat.socket and not seat.later:
            fields += [seat.id, seat.socket]
    return fields


def _close_seats(before: Race, race: Race, transaction: Transaction) -> None:
    if closed := set(_gate(before)[::2]) - set(_gate(race)[::2]):
        # First, because `archive` may store a packed log in the same field.
        transaction.add_first("HDEL", keys.race(race.id), *closed)
    seats = {seat.id: seat for seat in race.seats}
    for was in before.seats:
        seat = seats.get(was.id)
        if seat is None:
            transaction.add("DEL", keys.log(race.id, was.id), keys.recording(race.id, was.id))
        elif was.playing and not seat.playing and not seat.recorded:
            # The seat's final counts are being stored, so a move made meanwhile must fail this.
            _expect_length(transaction, keys.log(race.id, seat.id), seat.move_count)


def _expect_length(transaction: Transaction, log_key: str, length: int) -> None:
    # Expectations are checked before any write, so only an edit's first on a log can hold.
    if ["LLEN", log_key] not in transaction.reads:
        transaction.expect(length, "LLEN", log_key)


def stored_form(race: Race) -> Race:
    """Without what a read fills in: the counts of games in play, and names, which can change."""
    stored = race.copy()
    stored.version, stored.generated_names = 0, False
    for seat in stored.seats + stored.queue:
        if seat.playing:
            seat.count_move(0, _NO_COUNTS)
        if seat.pace is None:
            seat.name, seat.tag, seat.established = "", "", False
    return stored
