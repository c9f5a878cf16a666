"""Writes a backup while play goes on.

Each race is read at one instant, with its logs and its deadline. Races come before all else, so
whatever a race in the backup had already delivered to a table or a player is in the backup too.
"""

import re
from collections.abc import Callable, Iterator
from typing import Any, BinaryIO

import msgspec

from saratoga._base.errors import OperatorError, Unavailable
from saratoga._store import keys
from saratoga._store.backup.file import Header, Kind, Piece, Trailer
from saratoga._store.driver.database import Database, ScriptCall, pairs
from saratoga._store.format import FORMAT_VERSION, HALF_MIGRATED, check_readable
from saratoga._store.races import race_json

_ITEMS_A_CALL = 1000
_CALLS_AT_ONCE = 40
_SCANNERS = {"hash": "HSCAN", "set": "SSCAN", "zset": "ZSCAN"}
_TAGGED = re.compile(rf"({keys.PREFIX}\{{\d+\}}:)(.*)", re.DOTALL)
_OF_A_RACE = re.compile(rf"{keys.PREFIX}\{{\d+\}}:(race|log|recording):")


class _Seat(msgspec.Struct):
    id: str


class _Race(msgspec.Struct):
    seats: list[_Seat] = []


async def dump(
    database: Database, file: BinaryIO, progress: Callable[[int], object] = lambda count: None
) -> int:
    """Returns the number of keys. `progress` is told how many more have been read."""
    version = await _format_of(database)
    dumper = _Dumper(database, file, progress)
    dumper.write(Header(version))
    async for batch in database.scan(keys.PREFIX + "{*}:race:*"):
        for races in _in_slices([key for key in batch if _OF_A_RACE.match(key)]):
            while races:
                races = await dumper.races(races)
    async for batch in database.scan(keys.PREFIX + "*"):
        for others in _in_slices([key for key in batch if not _OF_A_RACE.match(key)]):
            await dumper.others(others)
    if await _format_of(database) != version:
        raise OperatorError("The data was migrated during the backup. Take it again.")
    dumper.write(Trailer(dumper.lines))
    return dumper.keys


async def _format_of(database: Database) -> int:
    version = await database.call("GET", keys.FORMAT) or str(FORMAT_VERSION)
    check_readable(version, "The data in Redis")
    if version == HALF_MIGRATED:
        raise OperatorError("The data is half migrated. Start a server, which finishes that.")
    return int(version)


def _in_slices(names: list[str]) -> Iterator[list[str]]:
    for start in range(0, len(names), _CALLS_AT_ONCE):
        yield names[start : start + _CALLS_AT_ONCE]


def _seat_ids(race: str | None) -> list[str]:
    return [seat.id for seat in msgspec.json.decode(race_json(race or "{}"), type=_Race).seats]


def _read_call(group: list[str]) -> ScriptCall:
    """An owner's deadline is named like its main key, less the tag."""
    if tagged := _TAGGED.fullmatch(group[0]):
        return [*group, tagged[1] + "deadlines"], [_ITEMS_A_CALL, tagged[2]]
    return group, [_ITEMS_A_CALL]


class _Dumper:
    def __init__(self, database: Database, file: BinaryIO, progress: Callable[[int], object]):
        self._database = database
        self._file = file
        self._progress = progress
        self._encode = msgspec.json.Encoder().encode
        self.lines = self.keys = 0

    def write(self, line: Header | Piece | Trailer) -> None:
        self._file.write(self._encode(line) + b"\n")
        self.lines += isinstance(line, Piece)

    async def races(self, names: list[str]) -> list[str]:
        """Returns those that changed in a way that calls for another try."""
        texts = await self._database.calls([("HGET", name, "race") for name in names])
        groups = []
        for name, text in zip(names, texts, strict=True):
            race_id, kinds = name.rpartition(":")[2], (keys.log, keys.recording)
            groups.append([name, *(key(race_id, s) for s in _seat_ids(text) for key in kinds)])
        again = []
        for group, text, reply in zip(groups, texts, await self._read(groups), strict=True):
            captured = pairs(reply[1][3] or []).get("race")
            if _seat_ids(captured) != _seat_ids(text) or not await self._fill_logs(group, reply):
                again.append(group[0])
            else:
                await self._write_group(group, reply)
        return again

    async def others(self, names: list[str]) -> None:
        groups = [[name] for name in names if name != keys.FORMAT]
        for group, reply in zip(groups, await self._read(groups), strict=True):
            await self._write_group(group, reply)

    async def _read(self, groups: list[list[str]]) -> list[Any]:
        replies = await self._database.scripts("read_keys", list(map(_read_call, groups)))
        for reply in replies:
            if isinstance(reply, Unavailable):
                raise reply
        return replies

    async def _fill_logs(self, group: list[str], reply: Any) -> bool:
        """A log only grows, so its first lines can be read later. False if it has been packed."""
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
                self.write(Piece(name.removeprefix(keys.PREFIX), kind, ttl_ms, items))
            else:
                await self._write_in_pieces(name, kind, ttl_ms)
            self.keys += 1
            self._progress(1)
        if deadline is not None:
            names, arguments = _read_call(group)
            name = names[-1].removeprefix(keys.PREFIX)
            self.write(Piece(name, "zset", -1, [str(arguments[1]), deadline], more=True))

    async def _write_in_pieces(self, name: str, kind: Kind, ttl_ms: int) -> None:
        if kind not in (*_SCANNERS, "list"):
            raise OperatorError(f"{name} is a {kind}, which Saratoga does not store.")
        position, more = 0, False
        while position or not more:
            if kind == "list":
                last = position + _ITEMS_A_CALL - 1
                items = await self._database.call("LRANGE", name, position, last)
                position = last + 1 if items else 0
            else:
                command = (_SCANNERS[kind], name, position, "COUNT", _ITEMS_A_CALL)
                cursor, items = await self._database.call(*command)
                position = int(cursor)
            self.write(Piece(name.removeprefix(keys.PREFIX), kind, ttl_ms, items, more))
            more = True
