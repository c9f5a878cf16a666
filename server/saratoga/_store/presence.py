"""Which process serves which races, so that the others can tidy up after one that dies."""

from collections.abc import Iterable
from typing import NamedTuple

from saratoga._domain.days import DAY_MS
from saratoga._store import keys
from saratoga._store.driver.database import Database, Transaction

LEASE_MS = 10_000


class Due(NamedTuple):
    now: int
    races: list[str]
    next_deadline: int | None
    lapsed_processes: list[str]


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

    async def forget(self, process_id: str) -> None:
        transaction = Transaction()
        transaction.add("ZREM", keys.PROCESSES, process_id)
        transaction.add("DEL", keys.served_by(process_id))
        await self._database.commit(transaction)

    async def count_audience(self, race_id: str, process_id: str, count: int) -> None:
        await self._database.script(
            "count_audience",
            [],
            keys.audience(race_id),
            keys.news(race_id),
            process_id,
            count,
            DAY_MS,
        )

    async def due(self, limit: int) -> Due:
        now, races, later, lapsed = await self._database.script("due", [], limit)
        return Due(self._database.note_time(now), races, later and int(float(later)), lapsed)

    async def postpone(self, race_id: str, until: int) -> None:
        await self._database.call("ZADD", keys.DEADLINES, "XX", until, race_id)
