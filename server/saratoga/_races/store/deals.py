"""Deal numbers: the pool of unused ones, and each day's."""

from saratoga._platform.redis.database import Database
from saratoga._races.store import keys
from saratoga_engine import GAMES


class Deals:
    """A daily deal's `scope` is its game, or the id of its club."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def pool_depths(self) -> dict[str, int]:
        depths = await self._database.calls([("LLEN", keys.pool(game)) for game in GAMES])
        return dict(zip(GAMES, depths, strict=True))

    async def add_to_pool(self, game: str, deal: int) -> None:
        await self._database.call("RPUSH", keys.pool(game), deal)

    async def take_from_pool(self, game: str, leave: int) -> int | None:
        if leave and await self._database.call("LLEN", keys.pool(game)) <= leave:
            return None
        deal = await self._database.call("LPOP", keys.pool(game))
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

    async def every_daily(self, scope: str) -> set[int]:
        return set(map(int, await self._database.call("HVALS", keys.daily(scope))))

    async def days_played(self, scope: str) -> list[str]:
        return sorted(await self._database.call("HKEYS", keys.daily(scope)))
