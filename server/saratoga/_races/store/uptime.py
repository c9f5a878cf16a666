"""When a server last reached Redis, and the gaps in which none did."""

from typing import NamedTuple

from saratoga._platform.redis import keys
from saratoga._platform.redis.database import Database, Transaction, pairs
from saratoga._races.rules.outages import SHORTEST_MS, Outage

_OUTAGES_KEPT = 20
_SEEN = "seen"


class Record(NamedTuple):
    key: str
    now: int
    seen: str | None
    past: list[Outage]
    present: Outage | None

    @property
    def outages(self) -> list[Outage]:
        return [*self.past, self.present] if self.present else self.past


class Uptime:
    """A record is a sorted set: each outage's start by its end, and `seen` by the latest mark.

    A cluster has one in each bucket, since its primaries fail one at a time.
    """

    def __init__(self, database: Database) -> None:
        self._database = database
        shared: dict[int, str] = {}
        each = (keys.in_bucket(bucket, "uptime") for bucket in range(keys.BUCKETS))
        self._by_bucket = [shared.setdefault(database.partition(key), key) for key in each]
        self.keys = list(shared.values())

    def key_for(self, owner: str) -> str:
        return self._by_bucket[keys.bucket_of(owner)]

    async def read(self, key: str) -> Record:
        now = await self._database.now()
        stored = pairs(await self._database.call("ZRANGE", key, 0, -1, "WITHSCORES"))
        seen = stored.pop(_SEEN, None)
        past = [Outage(int(start), int(float(end))) for start, end in stored.items()]
        since = int(float(seen or now))
        return Record(
            key, now, seen, past, Outage(since, now) if now - since >= SHORTEST_MS else None
        )

    async def mark(self, record: Record) -> None:
        """Ends its present outage, unless another server has marked it since it was read."""
        key, transaction = record.key, Transaction()
        transaction.expect(record.seen, "ZSCORE", key, _SEEN)
        transaction.add("ZADD", key, record.now, _SEEN)
        if record.present:
            transaction.add("ZADD", key, record.present.end, record.present.start)
            transaction.add("ZREMRANGEBYRANK", key, 0, -_OUTAGES_KEPT - 2)
        await self._database.commit(transaction)
