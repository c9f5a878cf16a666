"""Deal numbers: the pools of unused ones, and each day's."""

from typing import NamedTuple

from saratoga._platform.redis.database import Database, Transaction
from saratoga._races.store import keys
from saratoga_engine import DIFFICULTIES, GAMES, Difficulty


class Pool(NamedTuple):
    game: str
    difficulty: Difficulty | None = None


POOLS = [Pool(game, difficulty) for difficulty in (None, *DIFFICULTIES) for game in GAMES]


class Deals:
    """A daily deal's `scope` is its game, or the id of its club."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def pool_depths(self) -> dict[Pool, int]:
        depths = await self._database.calls([("LLEN", keys.pool(*pool)) for pool in POOLS])
        return dict(zip(POOLS, depths, strict=True))

    async def pool_depth(self, pool: Pool) -> int:
        return int(await self._database.call("LLEN", keys.pool(*pool)))

    async def add_to_pool(self, game: str, deal: int, difficulty: Difficulty | None = None) -> None:
        await self._database.call("RPUSH", keys.pool(game, difficulty), deal)

    async def take_from_pool(self, pool: Pool, leave: int) -> int | None:
        if leave and await self.pool_depth(pool) <= leave:
            return None
        deal = await self._database.call("LPOP", keys.pool(*pool))
        return int(deal) if deal else None

    async def dailies(self, scope: str, days: list[str]) -> list[int | None]:
        deals = await self._database.call("HMGET", keys.daily(scope), *days)
        return [deal and int(deal) for deal in deals]

    async def daily(self, scope: str, day: str) -> int | None:
        return (await self.dailies(scope, [day]))[0]

    async def propose_daily(self, scope: str, day: str, deal: int) -> int:
        """Returns the day's number: the first that any process proposed."""
        key = keys.daily(scope)
        _, agreed = await self._database.calls([("HSETNX", key, day, deal), ("HGET", key, day)])
        return int(agreed)

    async def has_next_daily(self, game: str) -> bool:
        return bool(await self._database.call("EXISTS", keys.next_daily(game)))

    async def keep_as_next_daily(self, game: str, deal: int) -> bool:
        """False if there is one already."""
        return bool(await self._database.call("SET", keys.next_daily(game), deal, "NX"))

    async def use_next_daily(self, game: str, day: str) -> int | None:
        """Returns the day's number, which is the one that was kept unless it had one already."""
        kept, days = keys.next_daily(game), keys.daily(game)
        if deal := await self._database.call("GET", kept):
            transaction = Transaction()
            transaction.expect(deal, "GET", kept)
            transaction.expect(0, "HEXISTS", days, day)
            transaction.add("HSET", days, day, deal)
            transaction.add("DEL", kept)
            await self._database.commit(transaction)
        return await self.daily(game, day)

    async def lease_search(self, game: str, searcher: str, lease_ms: int) -> bool:
        """Takes or renews the lease, unless another searcher holds it."""
        key, transaction = keys.searcher(game), Transaction()
        holder = await self._database.call("GET", key)
        transaction.expect(holder, "GET", key)
        transaction.add("SET", key, searcher, "PX", lease_ms)
        return holder in (None, searcher) and await self._database.commit(transaction)

    async def every_daily(self, scope: str) -> set[int]:
        return set(map(int, await self._database.call("HVALS", keys.daily(scope))))

    async def days_played(self, scope: str) -> list[str]:
        return sorted(await self._database.call("HKEYS", keys.daily(scope)))
