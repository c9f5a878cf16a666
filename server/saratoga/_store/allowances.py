"""Rate limits that every process counts together."""

from hashlib import sha256

from saratoga._base.limits import Rate
from saratoga._store import keys
from saratoga._store.driver.database import Database


class Allowances:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def spend(self, rate: Rate, who: str) -> int:
        """Takes one, and returns 0. If none is left, returns the ms until there is."""
        # Hashed, so that no address is written out in Redis or a backup.
        key = keys.allowance(sha256(f"{rate.what} {who}".encode()).hexdigest()[:24])
        interval_ms = max(1, round(1000 / rate.per_second))
        return int(await self._database.script("spend", [key], interval_ms, rate.burst))
