"""Writes a backup while play goes on, in an order that keeps it consistent.

1. Tallies, such as leaderboards and past games, so that none holds a result that its race lacks.
2. Races, each at one instant with its logs and deadline. One that has changed since the backup
   began is written with its events to deliver again, so that the tallies catch up after a restore.
3. All that races refer to, such as accounts and the days' deals, so that none of it is missing.
"""

import re
from collections.abc import AsyncIterator, Callable
from itertools import chain
from typing import Any, BinaryIO

import msgspec

from saratoga._platform import deadlines
from saratoga._platform.errors import OperatorError, Unavailable
from saratoga._platform.redis import codec
from saratoga._platform.redis.database import Database, ScriptCall, pairs
from saratoga._platform.redis.keys import PREFIX, in_bucket, owned_by
from saratoga._players.store import keys as player_keys
from saratoga._players.store import players
from saratoga._races.rules.race import Event, EventType, Race
from saratoga._races.store import keys as race_keys
from saratoga._races.store.races import DEADLINE_KIND, race_json
from saratoga._storage.backup import kinds
from saratoga._storage.backup.file import Header, Piece, Trailer
from saratoga._storage.backup.kinds import kind_of, owner_of
from saratoga._storage.format import FORMAT, FORMAT_VERSION, check_readable
from saratoga._storage.pieces import read_pieces

_ITEMS_A_CALL = 1000
_CALLS_AT_ONCE = 40
_TAGGED = re.compile(rf"({PREFIX}\{{\d+\}}:)(.*)", re.DOTALL)
_WHOLE = 1_000_000  # Past games are read at one instant. `MAX_GAMES` bounds their size.


async def dump(
    database: Database, file: BinaryIO, progress: Callable[[int], object] = lambda count: None
) -> int:
    """Returns the number of keys. `progress` is told how many more have been read."""
    version = await _format_of(database)
    dumper = _Dumper(database, file, progress)
    dumper.write(Header(version))
    versions = await _stamps(database, "race", "version")
    revisions = await _stamps(database, "player", "revision")
    async for names in _slices(database, "tallies"):
        await dumper.others(names)
    async for names in _slices(database, "race"):
        while names:
            names = await dumper.races(names, versions)
    async for names in _slices(database, "rest"):
        await dumper.others(names)
    # The count of players comes after their accounts, or a tag could be given out twice.
    await dumper.others([player_keys.SERIAL])
    later = await _stamps(database, "player", "revision")
    for player_id, _ in revisions.items() - later.items():  # Banned or deleted meanwhile.
        dumper.write_deadline(players.DEADLINE_KIND, player_id)
    if await _format_of(database) != version:
        raise OperatorError("The data was migrated during the backup. Take it again.")
    dumper.write(Trailer(dumper.lines))
    return dumper.keys


async def _format_of(database: Database) -> int:
    version = await database.call("GET", FORMAT) or str(FORMAT_VERSION)
    check_readable(version, "The data in Redis")
    if not version.isdigit():
        raise OperatorError("The data is half migrated. Start a server, which finishes that.")
    return int(version)


def _part(key: str) -> str | None:
    """Format 1's keys have no bucket, and all go with the rest."""
    kind = kind_of(key)
    if kind in kinds.NEVER_COPIED or key == player_keys.SERIAL:
        return None
    if _TAGGED.fullmatch(key) and kind in kinds.OF_A_RACE:
        return kind
    return "tallies" if _TAGGED.fullmatch(key) and kind in kinds.TALLIES else "rest"


async def _slices(database: Database, part: str) -> AsyncIterator[list[str]]:
    async for batch in database.scan(PREFIX + "*"):
        names = [key for key in batch if _part(key) == part]
        for start in range(0, len(names), _CALLS_AT_ONCE):
            yield names[start : start + _CALLS_AT_ONCE]


async def _stamps(database: Database, kind: str, field: str) -> dict[str, str | None]:
    """For every owner of a kind, a field that differs once it has changed."""
    stamps: dict[str, str | None] = {}
    async for batch in database.scan(in_bucket("*", f"{kind}:*")):
        found = await database.calls([("HGET", key, field) for key in batch])
        stamps.update(zip(map(owner_of, batch), found, strict=True))
    return stamps


def _group_of(key: str) -> list[str]:
    """The keys that are read at one instant with this one."""
    for together in (kinds.PAST_GAMES, kinds.TOURNAMENT):
        if _TAGGED.fullmatch(key) and kind_of(key) in together:
            return [owned_by(owner_of(key), kind) for kind in together]
    return [key]


def _seat_ids(race: str | None) -> list[str]:
    return [seat["id"] for seat in msgspec.json.decode(race_json(race or "{}")).get("seats", ())]


def _with_full_outbox(stored: str) -> str:
    """Has the race deliver its events again once restored. Consumers are idempotent."""
    text = race_json(stored)
    race = codec.decode(text, Race)
    if race.deleted:
        return stored
    at, due = race.ended_at or race.attended_at, []
    for seat in race.people:
        due.append((EventType.SEATED if seat.playing else EventType.FINISHED, seat.id))
        due += [(EventType.RULED, seat.id)] * bool(seat.rulings)
    due += [(EventType.ENDED, "")] * race.over
    waiting = {(event.type, event.player) for event in race.outbox}
    race.outbox += [Event(type_, at, id_) for type_, id_ in due if (type_, id_) not in waiting]
    return codec.encode(race, over=text)


def _read_call(group: list[str]) -> ScriptCall:
    """Also reads the owner's deadline, which is named like its key without the bucket."""
    if tagged := _TAGGED.fullmatch(group[0]):
        budget = _WHOLE if kind_of(group[0]) in kinds.PAST_GAMES else _ITEMS_A_CALL
        return [*group, tagged[1] + "deadlines"], [budget, tagged[2]]
    return group, [_ITEMS_A_CALL]


class _Dumper:
    def __init__(self, database: Database, file: BinaryIO, progress: Callable[[int], object]):
        self._database = database
        self._file = file
        self._progress = progress
        self._encode = msgspec.json.Encoder().encode
        self._groups_read: set[str] = set()
        self.lines = self.keys = 0

    def write(self, line: Header | Piece | Trailer) -> None:
        self._file.write(self._encode(line) + b"\n")
        self.lines += isinstance(line, Piece)

    def write_deadline(self, kind: str, owner: str) -> None:
        """Adds a deadline that is due as soon as the backup is restored."""
        name = deadlines.key_for(owner).removeprefix(PREFIX)
        self.write(Piece(name, "zset", -1, [deadlines.member(kind, owner), "0"], more=True))

    async def races(self, names: list[str], versions: dict[str, str | None]) -> list[str]:
        """Writes the races. Returns those to read again, as their seats or logs changed."""
        texts = await self._database.calls([("HGET", name, "race") for name in names])
        groups = []
        for name, text in zip(names, texts, strict=True):
            race_id, lists = owner_of(name), (race_keys.log, race_keys.recording)
            groups.append([name, *(key(race_id, s) for s in _seat_ids(text) for key in lists)])
        again = []
        for group, text, reply in zip(groups, texts, await self._read(groups), strict=True):
            race_id, fields = owner_of(group[0]), pairs(reply[1][3] or [])
            captured = fields.get("race")
            if _seat_ids(captured) != _seat_ids(text) or not await self._fill_logs(group, reply):
                again.append(group[0])
                continue
            if captured and fields.get("version") != versions.get(race_id):
                reply[1][3] = list(chain(*(fields | {"race": _with_full_outbox(captured)}).items()))
                self.write_deadline(DEADLINE_KIND, race_id)
            await self._write_group(group, reply)
        return again

    async def others(self, names: list[str]) -> None:
        groups = []
        for group in map(_group_of, names):
            if group[0] not in self._groups_read:
                groups.append(group)
            if len(group) > 1:
                self._groups_read.add(group[0])
        for group, reply in zip(groups, await self._read(groups), strict=True):
            await self._write_group(group, reply)

    async def _read(self, groups: list[list[str]]) -> list[Any]:
        replies = await self._database.scripts("read_keys", list(map(_read_call, groups)))
        for reply in replies:
            if isinstance(reply, Unavailable):
                raise reply
        return replies

    async def _fill_logs(self, group: list[str], reply: Any) -> bool:
        """Reads long logs in pieces, as they only grow. False if one has gone meanwhile."""
        for name, found in zip(group[1:], reply[2:], strict=True):
            kind, _, size, items = found
            if kind == "list" and items is None:
                found[3] = items = []
                for start in range(0, size, _ITEMS_A_CALL):
                    last = min(size, start + _ITEMS_A_CALL) - 1
                    items += await self._database.call("LRANGE", name, start, last)
                if len(items) < size:
                    return False
        return True

    async def _write_group(self, group: list[str], reply: Any) -> None:
        deadline, *found = reply
        for name, (kind, ttl_ms, _, items) in zip(group, found, strict=True):
            if kind == "none":
                continue
            if items is not None:
                self.write(Piece(name.removeprefix(PREFIX), kind, ttl_ms, items))
            else:
                more = False
                async for piece in read_pieces(self._database, name, kind):
                    self.write(Piece(name.removeprefix(PREFIX), kind, ttl_ms, piece, more))
                    more = True
            self.keys += 1
            self._progress(1)
        if deadline is not None:
            names, arguments = _read_call(group)
            name = names[-1].removeprefix(PREFIX)
            self.write(Piece(name, "zset", -1, [str(arguments[1]), deadline], more=True))
