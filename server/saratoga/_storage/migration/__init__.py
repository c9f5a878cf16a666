"""Brings data of an earlier format up to date, in place and one format at a time.

The module of each earlier format has `PASSES`, which says what to do with each kind of key in each
scan of its `KEYS`. Every step can be repeated, so a migration that is killed goes on at the next
start. Until it has finished, the format's stamp keeps every server from serving.
"""

import asyncio
import sys

from tqdm import tqdm

from saratoga._platform.errors import OperatorError
from saratoga._platform.ids import new_id
from saratoga._platform.logs import log
from saratoga._platform.redis import keys
from saratoga._platform.redis.database import Database, Transaction
from saratoga._platform.redis.memory import even_if_full
from saratoga._platform.tasks import run_all
from saratoga._storage.format import (
    FORMAT,
    FORMAT_VERSION,
    MIGRATING,
    check_readable,
    half_migrated,
)
from saratoga._storage.migration import format_1, format_2, format_3

_SOURCES = {1: format_1, 2: format_2, 3: format_3}
_LEASE_MS = 15_000
_KEYS_AT_ONCE = 4  # A step may hold all of a player's 10,000 games.
_OLD_SERVER_POLL_S = 2.5  # A server reads its deadlines every second.


async def migrate(database: Database) -> None:
    """Returns once the store is in today's format, whichever process does the work."""
    me, waited = new_id(), False
    while await database.call("GET", FORMAT) != str(FORMAT_VERSION):
        with even_if_full():  # No server can run until it is done, and it frees memory.
            if await database.call("SET", MIGRATING, me, "NX", "PX", _LEASE_MS):
                await _migrate_under_lease(database, me)
                continue
        if not waited:
            log.warning("waiting for another process that is migrating the data")
        waited = True
        await asyncio.sleep(0.2)


async def _migrate_under_lease(database: Database, me: str) -> None:
    work = asyncio.create_task(_take_steps(database))
    try:
        while not (await asyncio.wait([work], timeout=1))[0]:
            if not await _on_own_lease(database, me, "PEXPIRE", _LEASE_MS):
                return  # Another process has taken over.
        work.result()
    finally:
        work.cancel()
        await asyncio.wait([work])
        await _on_own_lease(database, me, "DEL")


async def _on_own_lease(database: Database, me: str, command: str, *arguments: int) -> bool:
    transaction = Transaction()
    transaction.expect(me, "GET", MIGRATING)
    transaction.add(command, MIGRATING, *arguments)
    return await database.commit(transaction)


async def _take_steps(database: Database) -> None:
    stamp = await database.call("GET", FORMAT)
    if stamp == str(FORMAT_VERSION):
        return
    check_readable(stamp, "The data in Redis")
    first = int(stamp.partition("-")[0])
    await _refuse_beside_an_old_server(database, *_SOURCES[first].BAIT)
    for version in range(first, FORMAT_VERSION):
        await _take_step(database, version)
    await database.call("SET", FORMAT, FORMAT_VERSION)


async def _take_step(database: Database, version: int) -> None:
    source = _SOURCES[version]
    await database.call("SET", FORMAT, half_migrated(version))
    log.warning("migrating the data to format %d; this is safe to interrupt", version + 1)
    # Every second on a terminal, and now and then in a log.
    pause_s = 1 if sys.stderr.isatty() else 10
    with tqdm(desc="Migrating", unit=" keys", delay=1, mininterval=pause_s) as progress:
        for steps in source.PASSES:
            async for found in database.scan(source.KEYS):
                names = map(keys.parts_of, set(found))
                work = [(steps[kind], parts) for kind, *parts in names if kind in steps]
                for start in range(0, len(work), _KEYS_AT_ONCE):
                    batch = work[start : start + _KEYS_AT_ONCE]
                    await run_all(step(database, *parts) for step, parts in batch)
                    progress.update(len(batch))


async def _refuse_beside_an_old_server(database: Database, deadlines: str, bait: str) -> None:
    """Even an idle server gives itself away, by clearing a deadline whose race does not exist."""
    await database.call("ZADD", deadlines, 0, bait)
    await asyncio.sleep(_OLD_SERVER_POLL_S)
    if not await database.call("ZREM", deadlines, bait):
        raise OperatorError(
            "A server of an earlier release is still using this Redis, and the data must be"
            " migrated. Stop every such server, then start this one again."
        )
