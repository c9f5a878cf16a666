"""Reads and writes a key of any type in pieces, so that a large one never holds Redis up."""

from collections.abc import AsyncIterator, Iterator

from saratoga._platform.errors import OperatorError
from saratoga._platform.redis.database import Command, Database

_ITEMS_A_CALL = 1000  # Even, so that no pair is split.
_SCANNERS = {"hash": "HSCAN", "set": "SSCAN", "zset": "ZSCAN"}
# LT keeps the earlier time of a deadline that is in a backup twice. Early is harmless.
_WRITERS = {"string": "SET", "hash": "HSET", "list": "RPUSH", "set": "SADD", "zset": "ZADD LT"}


async def read_pieces(database: Database, key: str, type_: str) -> AsyncIterator[list[str]]:
    """A hash gives each field and then its value, and a sorted set each member and its score."""
    position: int | None = None
    while position != 0:
        start = position or 0
        if type_ in _SCANNERS:
            cursor, items = await database.call(
                _SCANNERS[type_], key, start, "COUNT", _ITEMS_A_CALL
            )
            position = int(cursor)
        elif type_ == "list":
            items = await database.call("LRANGE", key, start, start + _ITEMS_A_CALL - 1)
            position = start + len(items) if items else 0
        elif type_ in ("string", "none"):
            text, position = await database.call("GET", key), 0
            items = [] if text is None else [text]
        else:
            raise OperatorError(f"{key} is a {type_}, which Saratoga does not store.")
        if items:
            yield items


def write_piece(key: str, type_: str, items: list[str]) -> Iterator[Command]:
    name, *options = _WRITERS[type_].split()
    items = items[::-1] if type_ == "zset" else items  # A score is written before its member.
    for start in range(0, len(items), _ITEMS_A_CALL):
        yield name, key, *options, *items[start : start + _ITEMS_A_CALL]
