"""The whole store as JSON lines: a header, then one key a line."""

from typing import Literal

import msgspec

from saratoga._base.errors import OperatorError
from saratoga._store import keys
from saratoga._store.driver.database import Database, Transaction
from saratoga._store.format import FORMAT_VERSION, check_readable

_WRITERS = {"string": "SET", "hash": "HSET", "list": "RPUSH", "set": "SADD", "zset": "ZADD"}
_CHUNK = 1000  # Even, so that no pair is split.
# A server that has only been started leaves these behind.
_DISPOSABLE = (keys.FORMAT, keys.PROCESSES, keys.pool(""))


class _Header(msgspec.Struct):
    saratoga_format: int
    keys: int


class _Key(msgspec.Struct):
    key: str
    type: Literal["string", "hash", "list", "set", "zset"]
    ttl_ms: int  # -1 for none
    items: list[str]


async def dump(database: Database) -> bytes:
    snapshot = sorted(await database.script("snapshot", []))
    lines = [_Header(FORMAT_VERSION, len(snapshot)), *(_Key(*key) for key in snapshot)]
    return msgspec.json.Encoder().encode_lines(lines)


async def restore(database: Database, backup: bytes, *, replace: bool) -> int:
    """Reads the whole backup first, then writes it in one step. Returns the number of keys."""
    stored = _parse(backup)
    existing = await database.call("KEYS", keys.PREFIX + "*")
    if not replace and not all(key.startswith(_DISPOSABLE) for key in existing):
        raise OperatorError("This Redis already holds Saratoga's data. Add --replace to erase it.")
    transaction = Transaction()
    for key in existing:
        transaction.add("DEL", key)
    for entry in stored:
        key, items = keys.PREFIX + entry.key, entry.items
        if entry.type == "zset":
            items = items[::-1]  # Read as member then score, written as score then member.
        for start in range(0, len(items), _CHUNK):
            transaction.add(_WRITERS[entry.type], key, *items[start : start + _CHUNK])
        if entry.ttl_ms >= 0:
            transaction.add("PEXPIRE", key, entry.ttl_ms)
    await database.commit(transaction)
    return len(stored)


def _parse(backup: bytes) -> list[_Key]:
    first, _, rest = backup.partition(b"\n")
    try:
        header = msgspec.json.decode(first, type=_Header)
        check_readable(header.saratoga_format, "The backup")
        stored = msgspec.json.Decoder(_Key).decode_lines(rest)
        for entry in stored:
            _check_shape(entry)
    except (msgspec.DecodeError, ValueError) as error:
        raise OperatorError(f"That is not a whole Saratoga backup: {error}") from None
    found = len({entry.key for entry in stored})
    if not found == len(stored) == header.keys:
        raise OperatorError(f"That backup is damaged: it has {found} of {header.keys} keys.")
    return stored


def _check_shape(entry: _Key) -> None:
    """Redis cannot roll back a script, so nothing that it would refuse may reach it."""
    count = len(entry.items)
    if (entry.type == "string" and count != 1) or (entry.type in ("hash", "zset") and count % 2):
        raise ValueError(f"{entry.key} has the wrong number of items")
    if entry.type == "zset":
        for score in entry.items[1::2]:
            msgspec.json.decode(score, type=float)
