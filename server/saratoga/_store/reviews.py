"""Finished reviews. Each is a field of its race's hash, `review:PLAYER`, and expires with it."""

from saratoga._protocol.progress import Review
from saratoga._store import codec, keys
from saratoga._store.driver.database import Database, Transaction
from saratoga._store.packing import deflate, inflate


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
