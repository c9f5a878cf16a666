"""Loads a backup. Until all of it is in, the store's format is one that no server accepts."""

import asyncio
import io
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import BinaryIO

from saratoga._platform.errors import OperatorError, Unavailable
from saratoga._platform.redis import health, keys
from saratoga._platform.redis.database import Command, Database
from saratoga._platform.redis.memory import even_if_full
from saratoga._storage.backup.file import BackupFile, Piece
from saratoga._storage.backup.kinds import DISPOSABLE, NEVER_RESTORED, kind_of
from saratoga._storage.backup.mending import mend
from saratoga._storage.format import FORMAT, FORMAT_VERSION, RESTORING
from saratoga._storage.pieces import write_piece

_LOOK_EVERY_S = 0.5
_ITEMS_A_CALL = 2000
_KEYS_A_CALL = 200

Progress = Callable[[str, int], object]  # Told the stage, and how far into the file it is.


async def restore(
    database: Database,
    file: BinaryIO | bytes,
    *,
    replace: bool,
    progress: Progress = lambda stage, position: None,
) -> int:
    """Checks the whole file before it erases anything. Returns the number of keys."""
    file = io.BytesIO(file) if isinstance(file, bytes) else file
    backup = BackupFile(file)
    version = await database.call("GET", FORMAT)
    if not replace and version != RESTORING and not await is_empty(database):
        raise OperatorError("This Redis already holds Saratoga's data. Add --replace to erase it.")
    size = 0
    for piece in backup.pieces():
        size += len(piece.key) + sum(map(len, piece.items))
        progress("Checking", file.tell())
    await _check_room(database, size)
    # Once the old data is gone, a Redis that is a little too full is better than half a store.
    with even_if_full():
        await database.call("SET", FORMAT, RESTORING)
        await asyncio.sleep(_LOOK_EVERY_S * 2.5)  # For any server that is running to notice.
        await _erase(database)
        count = await _load(database, backup, lambda: progress("Restoring", file.tell()))
        if backup.format > 1:  # Mending knows only keys with a bucket.
            await mend(database)
        await database.call("SET", FORMAT, backup.format)
    return count


async def _check_room(database: Database, size: int) -> None:
    limits = [int(setup.get("maxmemory", 0)) for setup in await health.every_setup(database)]
    if all(limits) and size > sum(limits):
        raise OperatorError(
            f"The backup holds {size:,} bytes, and Redis's maxmemory is {sum(limits):,}."
            " Raise that; the data has not been touched."
        )


async def _erase(database: Database) -> None:
    async for batch in database.scan(keys.PREFIX + "*"):
        for start in range(0, len(batch), _KEYS_A_CALL):
            doomed = batch[start : start + _KEYS_A_CALL]
            await database.calls([("UNLINK", key) for key in doomed if key != FORMAT])


async def is_empty(database: Database) -> bool:
    async for batch in database.scan(keys.PREFIX + "*"):
        if not DISPOSABLE.issuperset(map(kind_of, batch)):
            return False
    return True


async def _load(database: Database, backup: BackupFile, on_batch: Callable[[], object]) -> int:
    batch: list[Command] = []
    count = size = 0
    for piece in backup.pieces():
        if kind_of(piece.key) in NEVER_RESTORED:
            continue
        count += not piece.more
        for command in _commands(piece):
            batch.append(command)
            size += len(command)
            if size >= _ITEMS_A_CALL:
                await database.calls(batch)
                batch, size = [], 0
                on_batch()
    await database.calls(batch)
    return count


def _commands(piece: Piece) -> Iterator[Command]:
    key = keys.PREFIX + piece.key
    if not piece.more and piece.type != "zset":  # Deadlines are added to by many lines.
        yield "UNLINK", key  # A scan may have come across it twice.
    yield from write_piece(key, piece.type, piece.items)
    if piece.ttl_ms >= 0:
        yield "PEXPIRE", key, piece.ttl_ms


async def stand_by_during_restores(database: Database) -> None:
    """Keeps a running server away from data that is half restored, or in another format."""
    while True:
        with suppress(Unavailable):
            version = await database.call("GET", FORMAT, while_paused=True)
            if version == str(FORMAT_VERSION):
                database.pool.resume()
            elif version == RESTORING:
                database.pool.pause("a restore has not finished")
            elif version:
                database.pool.pause(f"the data is now in format {version}")
        await asyncio.sleep(_LOOK_EVERY_S)
