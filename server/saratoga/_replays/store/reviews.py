"""Finished reviews. Each is a field of its race's hash, `review:PLAYER`, and expires with it."""

from saratoga._platform.redis import codec
from saratoga._platform.redis.database import Database, Transaction
from saratoga._platform.redis.packing import deflate, inflate
from saratoga._races.store import keys
from saratoga._replays.wire import Review


class ReviewStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def get(self, race_id: str, player_id: str) -> Review | None:
        stored = await self._database.call("HGET", keys.race(race_id), f"review:{player_id}")
        return codec.decode(inflate(stored), Review) if stored else None

    async def put(self, race_id: str, player_id: str, review: Review) -> None:
        key, transaction = keys.race(race_id), Transaction()
        transaction.expect(1, "EXISTS", key)
        transaction.add("HSET", key, f"review:{player_id}", deflate(codec.encode(review)))
        await self._database.commit(transaction)
