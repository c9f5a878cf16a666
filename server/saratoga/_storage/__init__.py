"""The stored data as a whole: its format, its migrations, and backups."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from saratoga._platform.errors import OperatorError, Unavailable
from saratoga._platform.redis import open_database
from saratoga._platform.redis.database import REDIS_CLOCK, Database, explain
from saratoga._platform.settings import Settings
from saratoga._storage.format import claim_format
from saratoga._storage.migration import migrate


@asynccontextmanager
async def open_store(
    settings: Settings, clock: str = REDIS_CLOCK, *, may_migrate: bool = True
) -> AsyncIterator[Database]:
    """Migrates data of an earlier format first, or else refuses it."""
    insecure_tls = settings.redis_insecure_tls
    async with open_database(
        settings.redis_url, insecure_tls=insecure_tls, clock=clock
    ) as database:
        try:
            if not await claim_format(database) and not may_migrate:
                raise OperatorError(
                    "The data is in an earlier format, and has not been touched. Run `saratoga"
                    " admin backup FILE`, then `saratoga serve`, which migrates it for good."
                )
            await migrate(database)
        except Unavailable as error:
            reason = explain(error.__cause__ or error)
            raise OperatorError(f"Cannot open the data in Redis: {reason}") from None
        async with database.replicas.watched():
            yield database
