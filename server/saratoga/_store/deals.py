"""Deal numbers: the pool of unused ones, each day's, and those that players have met."""

from saratoga._domain.days import HOUR_MS, day_closes_at, day_of
from saratoga._store import keys
from saratoga._store.driver.database import Database
from saratoga_engine import GAMES


class Deals:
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

    async def daily(self, game: str, day: str) -> int | None:
        deal = await self._database.call("HGET", keys.daily(game), day)
        return int(deal) if deal else None

    async def propose_daily(self, game: str, day: str, deal: int) -> int:
        """Returns the day's number: the first that any process proposed."""
        key = keys.daily(game)
        _, agreed = await self._database.calls([("HSETNX", key, day, deal), ("HGET", key, day)])
        return int(agreed)

    async def every_daily(self, game: str) -> set[int]:
        return set(map(int, await self._database.call("HVALS", keys.daily(game))))

    async def days_played(self, game: str) -> list[str]:
        return sorted(await self._database.call("HKEYS", keys.daily(game)))

    async def secret_dailies(self, game: str, now: int) -> dict[int, int]:
        """The numbers of the days still open, each with the instant that it becomes public."""
        days = [day_of(now - HOUR_MS), day_of(now)]
        deals = await self._database.call("HMGET", keys.daily(game), *days)
        return {int(n): day_closes_at(day) for day, n in zip(days, deals, strict=True) if n}

    async def met_by(self, player_ids: list[str], game: str) -> set[int]:
        lists = await self._database.calls(
            [("LRANGE", keys.met_by(player_id, game), 0, -1) for player_id in player_ids]
        )
        return {int(deal) for deals in lists for deal in deals}
