"""Lists of races across all buckets. An entry may be out of date, so readers check the race."""

from typing import NamedTuple

from saratoga._platform.redis.database import Database, Transaction
from saratoga._races.store import keys

_PACERS_KEPT = 200


class RaceIndex:
    def __init__(self, database: Database, key: str) -> None:
        self._database = database
        self._key = key

    async def add(self, race_id: str, at: int) -> None:
        await self._database.call("ZADD", self._key, "NX", at, race_id)

    async def remove(self, race_id: str) -> None:
        await self._database.call("ZREM", self._key, race_id)

    async def newest(self, limit: int) -> list[str]:
        return list(await self._database.call("ZREVRANGE", self._key, 0, limit - 1))

    async def oldest_first(self) -> list[str]:
        return list(await self._database.call("ZRANGE", self._key, 0, -1))


class Pacer(NamedTuple):
    time_ms: int
    race: str
    player: str


class Pacers:
    """Each game's latest public wins, for someone who wants a person's recording to race."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def add(self, game: str, pacer: Pacer, now: int, opens_at: int, keep_ms: int) -> None:
        key, transaction = keys.pacers(game), Transaction()
        # Wins that are still secret sort last, and would push out all that can be raced.
        secret = opens_at > now and await self._database.call("ZCOUNT", key, f"({now}", "+inf")
        if secret >= _PACERS_KEPT // 2:
            return
        transaction.add("ZADD", key, opens_at, " ".join(map(str, pacer)))
        transaction.add("ZREMRANGEBYRANK", key, 0, -_PACERS_KEPT - 1)
        transaction.add("PEXPIRE", key, keep_ms)
        await self._database.commit(transaction)

    async def open_by(self, game: str, now: int) -> list[Pacer]:
        rows = await self._database.call("ZRANGEBYSCORE", keys.pacers(game), "-inf", now)
        return [Pacer(int(ms), race, player) for ms, race, player in map(str.split, rows)]
