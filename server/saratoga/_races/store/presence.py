"""Which process serves which races, so that the others can tidy up after one that dies."""

from collections.abc import Iterable

from saratoga._platform.days import DAY_MS
from saratoga._platform.redis.database import Database
from saratoga._races.store import keys

LEASE_MS = 10_000


class Presence:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def serve(self, process_id: str, race_ids: Iterable[str] = ()) -> bool:
        """Renews the lease and adds to its races. True if there was no lease to renew."""
        until = self._database.estimated_now() + LEASE_MS
        added, *_ = await self._database.calls(
            [("ZADD", keys.PROCESSES, until, process_id)]
            + [("SADD", keys.served_by(process_id), race_id) for race_id in race_ids]
        )
        return bool(added)

    async def stop_serving(self, process_id: str, race_id: str) -> None:
        await self._database.call("SREM", keys.served_by(process_id), race_id)

    async def end_lease(self, process_id: str) -> None:
        await self._database.call("ZADD", keys.PROCESSES, "XX", 0, process_id)

    async def served_by(self, process_id: str, limit: int) -> list[str]:
        return list(await self._database.call("SRANDMEMBER", keys.served_by(process_id), limit))

    async def lapsed(self, now: int) -> list[str]:
        return list(await self._database.call("ZRANGEBYSCORE", keys.PROCESSES, "-inf", now))

    async def forget(self, process_id: str) -> None:
        await self._database.call("DEL", keys.served_by(process_id))
        await self._database.call("ZREM", keys.PROCESSES, process_id)

    async def count_audience(self, race_id: str, process_id: str, count: int) -> None:
        script_keys = [keys.audience(race_id), keys.race(race_id)]
        await self._database.script("count_audience", script_keys, process_id, count, DAY_MS)
