"""Brings data of an earlier format up to date, in place.

Each key is copied to its new name and then deleted, so a migration that is killed goes on from
where it stopped. Until it has finished, the format's stamp keeps every server from serving.
"""

import asyncio
import sys

from tqdm import tqdm

from saratoga._platform.errors import OperatorError
from saratoga._platform.ids import new_id
from saratoga._platform.logs import log
from saratoga._platform.redis import keys
from saratoga._platform.redis.database import Database, Transaction
from saratoga._platform.tasks import run_all
from saratoga._storage.format import FORMAT, FORMAT_VERSION, HALF_MIGRATED, MIGRATING
from saratoga._storage.migration.format_1 import OLD_DEADLINES, Format1

_LEASE_MS = 5000
_KEYS_AT_ONCE = 50
_OLD_SERVER_POLL_S = 1.5  # One of format 1 reads its deadlines every second.


async def migrate(database: Database) -> None:
    """Returns once the store is in today's format, whichever process does the work."""
    me, waited = new_id(), False
    while await database.call("GET", FORMAT) != str(FORMAT_VERSION):
        if await database.call("SET", MIGRATING, me, "NX", "PX", _LEASE_MS):
            await _migrate_under_lease(database, me)
        else:
            if not waited:
                log.warning("waiting for another process that is migrating the data")
            waited = True
            await asyncio.sleep(0.2)


async def _migrate_under_lease(database: Database, me: str) -> None:
    work = asyncio.create_task(_from_format_1(database))
    try:
        while not (await asyncio.wait([work], timeout=_LEASE_MS / 5000))[0]:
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


async def _from_format_1(database: Database) -> None:
    if await database.call("GET", FORMAT) not in ("1", HALF_MIGRATED):
        return
    await _refuse_beside_an_old_server(database)
    await database.call("SET", FORMAT, HALF_MIGRATED)
    log.warning("migrating the data to format 2; this is safe to interrupt")
    # Every second on a terminal, and now and then in a log.
    pause_s = 1 if sys.stderr.isatty() else 10
    with tqdm(desc="Migrating", unit=" keys", delay=1, mininterval=pause_s) as progress:
        for steps in Format1(database).passes():
            async for found in database.scan(keys.PREFIX + "[^{]*"):
                names = [key.removeprefix(keys.PREFIX).split(":") for key in set(found)]
                work = [(steps[kind], parts) for kind, *parts in names if kind in steps]
                for start in range(0, len(work), _KEYS_AT_ONCE):
                    batch = work[start : start + _KEYS_AT_ONCE]
                    await run_all(step(*parts) for step, parts in batch)
                    progress.update(len(batch))
    await database.call("SET", FORMAT, FORMAT_VERSION)


async def _refuse_beside_an_old_server(database: Database) -> None:
    """An idle server holds no lease, but it does sweep up a deadline that has no race."""
    bait = new_id()
    await database.call("ZADD", OLD_DEADLINES, 0, bait)
    await asyncio.sleep(_OLD_SERVER_POLL_S)
    if not await database.call("ZREM", OLD_DEADLINES, bait):
        raise OperatorError(
            "A server of an earlier release is still using this Redis, and the data must be"
            " migrated. Stop every such server, then start this one again."
        )
