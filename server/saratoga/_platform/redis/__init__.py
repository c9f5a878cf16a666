"""Talking to Redis, whether one server, Sentinel or a cluster. It knows nothing of races."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from saratoga._platform.errors import OperatorError, Unavailable
from saratoga._platform.redis.database import REDIS_CLOCK, Database, explain
from saratoga._platform.redis.health import why_unusable
from saratoga._platform.redis.pool import Pool
from saratoga._platform.redis.url import describe, parse


@asynccontextmanager
async def open_database(
    url: str, *, insecure_tls: bool = False, clock: str = REDIS_CLOCK
) -> AsyncIterator[Database]:
    """Raises `OperatorError`, naming the cause, unless this Redis can run Saratoga."""
    pool = Pool(parse(url, insecure_tls=insecure_tls))
    try:
        database = Database(pool, clock)
        try:
            if (reason := await why_unusable(database)) is None:
                await database.now()
        except Unavailable as error:
            reason = explain(error.__cause__ or error)
        if reason is not None:
            raise OperatorError(f"Cannot use Redis at {describe(url)}: {reason}")
        yield database
    finally:
        await pool.disconnect()
