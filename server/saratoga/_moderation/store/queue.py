"""Reads and writes the queue. An item may be out of date, so readers check what it is about."""

from collections.abc import Callable
from dataclasses import dataclass

from saratoga._moderation.rules.queue import RANKS, Item, Kind, with_later_news
from saratoga._moderation.store import keys
from saratoga._platform.days import day_ends_at, day_of
from saratoga._platform.deadlines import Deadlines
from saratoga._platform.redis import codec
from saratoga._platform.redis.database import Database, Transaction
from saratoga._platform.redis.memory import even_if_full
from saratoga._platform.tasks import until_committed

DEADLINE_KIND = "moderation-queue"
_RANK_SPAN = 10**13  # More than any instant.
_SWEPT_AT_ONCE = 100


def _scores(kind: Kind | None) -> tuple[int, str]:
    if kind is None:
        return 0, "+inf"
    return RANKS[kind].start * _RANK_SPAN, f"({RANKS[kind].stop * _RANK_SPAN}"


@dataclass
class QueueStore:
    _database: Database
    _deadlines: Deadlines

    async def get(self, item_id: str) -> Item | None:
        text = await self._database.call("HGET", keys.ITEMS, item_id)
        return codec.decode(text, Item) if text else None

    async def page(self, kind: Kind | None, offset: int, limit: int) -> list[Item]:
        """The most pressing first, and of those the oldest. A negative limit is none."""
        call = self._database.call
        ids = await call("ZRANGE", keys.ORDER, *_scores(kind), "BYSCORE", "LIMIT", offset, limit)
        texts = await call("HMGET", keys.ITEMS, *ids) if ids else []
        return [codec.decode(text, Item) for text in texts if text]

    async def counts(self) -> dict[Kind, int]:
        reads = [("ZCOUNT", keys.ORDER, *_scores(kind)) for kind in RANKS]
        return dict(zip(RANKS, await self._database.calls(reads), strict=True))

    async def change(self, item_id: str, change: Callable[[Item | None], Item | None]) -> None:
        """Applies `change` to a fresh read, and again after each conflict. None is no item."""

        async def attempt() -> bool:
            text = await self._database.call("HGET", keys.ITEMS, item_id)
            item = codec.decode(text, Item) if text else None
            mentioned = item.mentions if item else set()
            item, transaction = change(item), Transaction()
            transaction.expect(text, "HGET", keys.ITEMS, item_id)
            for id_ in mentioned:
                transaction.add("SREM", keys.mentions(id_), item_id)
            transaction.add("ZREM", keys.ORDER, item_id)
            transaction.add("ZREM", keys.EXPIRIES, item_id)
            if item is None:
                transaction.add("HDEL", keys.ITEMS, item_id)
            else:
                self._write(transaction, item, text)
            return await self._database.commit(transaction)

        await until_committed(attempt)

    def _write(self, to: Transaction, item: Item, over: str | None) -> None:
        # First, because a Redis that is out of memory refuses a script only at its first write.
        to.add_first("HSET", keys.ITEMS, item.id, codec.encode(item, over))
        for id_ in item.mentions:
            to.add("SADD", keys.mentions(id_), item.id)
        if not item.parked:
            to.add("ZADD", keys.ORDER, item.rank * _RANK_SPAN + item.at, item.id)
        if item.expires_at is not None:
            to.add("ZADD", keys.EXPIRIES, item.expires_at, item.id)
            self._sweep_that_night(to, item.at)

    async def put(self, news: Item) -> None:
        """Adds a held or flagged result, or brings its item up to date."""
        await self.change(news.id, lambda item: with_later_news(item, news))

    async def remove(self, item_id: str) -> None:
        with even_if_full():
            await self.change(item_id, lambda _: None)

    async def change_all(self, mentioning: str, change: Callable[[Item], Item | None]) -> None:
        for item_id in await self._database.call("SMEMBERS", keys.mentions(mentioning)):
            await self.change(item_id, lambda item: item and change(item))

    async def reindex(self) -> None:
        """Makes the indexes agree with the items, as a backup reads each at another instant."""
        listed = await self._database.calls([("HKEYS", keys.ITEMS), ("ZRANGE", keys.ORDER, 0, -1)])
        for item_id in set().union(*listed):
            await self.change(item_id, lambda item: item)

    def _sweep_that_night(self, to: Transaction, instant: int) -> None:
        self._deadlines.set(to, DEADLINE_KIND, keys.QUEUE_OWNER, day_ends_at(day_of(instant)))

    async def sweep(self, _owner: str) -> None:
        """Removes what has expired. A deadline has it run daily, while anything can expire."""
        now = await self._database.now()
        expired = ("ZRANGE", keys.EXPIRIES, 0, now, "BYSCORE", "LIMIT", 0, _SWEPT_AT_ONCE)
        while ids := await self._database.call(*expired):
            for item_id in ids:
                await self.remove(item_id)
        left, transaction = await self._database.call("EXISTS", keys.EXPIRIES), Transaction()
        transaction.expect(left, "EXISTS", keys.EXPIRIES)
        if left:
            self._sweep_that_night(transaction, now)
        else:
            self._deadlines.set(transaction, DEADLINE_KIND, keys.QUEUE_OWNER, None)
        with even_if_full():
            await self._database.commit(transaction)
