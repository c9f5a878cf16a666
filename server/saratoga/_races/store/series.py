"""The finished rounds of each run of rematches."""

from saratoga._platform.ids import is_id
from saratoga._platform.redis import codec
from saratoga._platform.redis.database import Database, Transaction
from saratoga._races.rules.series import Round
from saratoga._races.store import keys


class SeriesStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def add_round(self, series_id: str, played: Round, keep_ms: int) -> None:
        transaction = Transaction()
        transaction.add("HSETNX", keys.series(series_id), played.number, codec.encode(played))
        transaction.add("PEXPIRE", keys.series(series_id), keep_ms)
        await self._database.commit(transaction)

    async def rounds(self, series_id: str) -> list[Round]:
        if not is_id(series_id):
            return []
        stored = await self._database.call("HVALS", keys.series(series_id))
        return sorted((codec.decode(text, Round) for text in stored), key=lambda r: r.number)

    async def last_round(self, series_id: str) -> Round | None:
        """If the early rounds have expired, it is an earlier one than the last, or None."""
        key = keys.series(series_id)
        text = await self._database.call("HGET", key, await self._database.call("HLEN", key))
        return codec.decode(text, Round) if text else None
