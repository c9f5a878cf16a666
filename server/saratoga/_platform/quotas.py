"""Rate limits that all processes count together, in Redis."""

import math
from hashlib import sha256

from saratoga._platform.limits import Rate, too_many
from saratoga._platform.redis import keys
from saratoga._platform.redis.database import Database


class Quotas:
    def __init__(self, database: Database, *, enforced: bool) -> None:
        self._database = database
        self._enforced = enforced

    async def spend(self, rate: Rate, who: str) -> None:
        if not self._enforced:
            return
        # Hashed, so that no address is written out in Redis or a backup.
        key = keys.owned_by(sha256(f"{rate.what} {who}".encode()).hexdigest()[:24], "allowance")
        interval_ms = max(1, round(1000 / rate.per_second))
        if wait_ms := await self._database.script("spend", [key], interval_ms, rate.burst):
            raise too_many(rate, math.ceil(wait_ms / 1000))
