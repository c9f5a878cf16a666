"""Knows when no server could be reached. Every server leaves a mark in Redis while it can."""

import asyncio
import time
from contextlib import suppress

from saratoga._platform.errors import Unavailable
from saratoga._platform.redis.database import Database
from saratoga._platform.tasks import run_all
from saratoga._races.rules.outages import SHORTEST_MS, Outage
from saratoga._races.store.uptime import Uptime

_MARK_EVERY_S = 2


class Outages:
    def __init__(self, database: Database) -> None:
        self._uptime = Uptime(database)
        # By the wall clock, because the monotonic one stands still while a laptop sleeps.
        self._marked: dict[str, tuple[float, list[Outage]]] = {}
        database.pool.on_resume.append(self._marked.clear)  # A restore may have replaced them.

    async def of(self, owner: str) -> list[Outage]:
        """The recent outages that affected this race or tournament, oldest first."""
        key = self._uptime.key_for(owner)
        known = self._known(key)
        return (await self._uptime.read(key)).outages if known is None else known

    def _known(self, key: str) -> list[Outage] | None:
        """The outages as of this process's last mark, if that is too recent for a new one."""
        marked_at, outages = self._marked.get(key, (0, None))
        return outages if time.time() - marked_at < SHORTEST_MS / 1000 else None

    async def keep_marking(self) -> None:
        await run_all(map(self._keep_marking, self._uptime.keys))

    async def _keep_marking(self, key: str) -> None:
        while True:
            with suppress(Unavailable):
                await self._mark(key)
            await asyncio.sleep(_MARK_EVERY_S)

    async def _mark(self, key: str) -> None:
        read_at, record = time.time(), await self._uptime.read(key)
        if self._known(key) is not None:  # It was up, so a gap is only a jump of Redis's clock.
            record = record._replace(present=None)
        await self._uptime.mark(record)
        self._marked[key] = read_at, record.outages
