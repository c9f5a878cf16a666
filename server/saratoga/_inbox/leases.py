"""Leases that say who is somewhere, whichever process they are on.

Each process keeps renewing those of its own players, and none is ever given back. So a reload
changes nothing, and a process that is killed leaves nothing to tidy up.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from saratoga._platform.errors import Unavailable
from saratoga._platform.redis.database import Database


@dataclass
class Leases:
    """A key is a sorted set of players by when their lease ends."""

    _database: Database
    _length_ms: int

    async def grant(self, key: str, player_ids: Iterable[str], now: int) -> bool:
        """False if Redis cannot be reached."""
        ends = [part for id_ in player_ids for part in (now + self._length_ms, id_)]
        tidying = [("ZREMRANGEBYSCORE", key, "-inf", now), ("PEXPIRE", key, self._length_ms)]
        try:
            await self._database.calls([("ZADD", key, *ends), *tidying])
        except Unavailable:
            return False
        return True

    async def holders(self, key: str) -> set[str]:
        now = self._database.estimated_now()
        return set(await self._database.call("ZRANGE", key, f"({now}", "+inf", "BYSCORE"))
