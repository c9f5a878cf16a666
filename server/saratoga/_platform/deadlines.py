"""When each race, account or other owner next needs attention, though nobody asks."""

import asyncio
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from saratoga._platform.errors import Unavailable
from saratoga._platform.redis import keys
from saratoga._platform.redis.database import Database, Transaction


class Deadline(NamedTuple):
    at: int
    kind: str
    owner: str


def key_for(owner: str) -> str:
    return keys.deadlines(keys.bucket_of(owner))


def member(kind: str, owner: str) -> str:
    return f"{kind}:{owner}"


class Deadlines:
    def __init__(self, database: Database) -> None:
        self._database = database
        # What `Timers` waits for: a poll of all buckets, and deadlines known to come before it.
        self.poll_at = 0
        self.look_at: dict[int, int] = {}
        self.sooner = asyncio.Event()

    def expect(self, owner: str, instant: int) -> None:
        """Has this process look at the owner's bucket at `instant`, without waiting for a poll."""
        bucket = keys.bucket_of(owner)
        if instant < self.look_at.get(bucket, self.poll_at):
            self.look_at[bucket] = instant
            self.sooner.set()

    def set(self, transaction: Transaction, kind: str, owner: str, instant: int | None) -> None:
        """As part of a transaction on the owner's keys. None clears it."""
        if instant is None:
            transaction.add("ZREM", key_for(owner), member(kind, owner))
        else:
            transaction.add("ZADD", key_for(owner), instant, member(kind, owner))
            self.expect(owner, instant)

    async def postpone(self, kind: str, owner: str, until: int) -> None:
        await self._database.call("ZADD", key_for(owner), "XX", until, member(kind, owner))

    async def upcoming(self, buckets: Iterable[int], within_ms: int, limit: int) -> list[Deadline]:
        """Each bucket's first few. A node that is away is left out, unless all are."""
        groups = defaultdict(list)
        for key in map(keys.deadlines, buckets):
            groups[self._database.partition(key)].append(key)
        calls = [(group, (within_ms, limit)) for group in groups.values()]
        replies = await self._database.scripts("due", calls)
        if all(isinstance(reply, Unavailable) for reply in replies):
            raise Unavailable
        found = []
        for reply in replies:
            if not isinstance(reply, Unavailable):
                now, *flat = reply
                self._database.note_time(now)
                for name, score in zip(flat[::2], flat[1::2], strict=True):
                    kind, _, owner = name.partition(":")
                    found.append(Deadline(int(float(score)), kind, owner))
        return found
