"""When each race, account or other owner next needs attention, though nobody asks."""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable
from typing import NamedTuple

from saratoga._platform.errors import Unavailable
from saratoga._platform.logs import log
from saratoga._platform.redis import keys
from saratoga._platform.redis.database import Database, Transaction
from saratoga._platform.redis.keys import BUCKETS
from saratoga._platform.redis.memory import even_if_full
from saratoga._platform.tasks import RETRY_S, Tasks, wait_for_event

_EACH_BUCKET = 8
_MOST_AT_ONCE = 100
_POLL_MS = 1000  # For the deadlines that other processes set.
_BROKEN_RETRY_MS = 60_000

# Given an owner whose deadline has come, it must move or clear that deadline.
Handler = Callable[[str], Awaitable[object]]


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
        self._database, self._now = database, database.estimated_now
        self._handlers: dict[str, Handler] = {}
        self._poll_at = 0
        self._look_at: dict[int, int] = {}  # Buckets with a deadline before the next poll.
        self._sooner = asyncio.Event()
        self._firing: set[tuple[str, str]] = set()
        self._slots = asyncio.Semaphore(_MOST_AT_ONCE)

    def _expect(self, owner: str, instant: int) -> None:
        """Has this process look at the owner's bucket at `instant`, without waiting for a poll."""
        bucket = keys.bucket_of(owner)
        if instant < self._look_at.get(bucket, self._poll_at):
            self._look_at[bucket] = instant
            self._sooner.set()

    def set(self, transaction: Transaction, kind: str, owner: str, instant: int | None) -> None:
        """As part of a transaction on the owner's keys. None clears it."""
        if instant is None:
            transaction.add("ZREM", key_for(owner), member(kind, owner))
        else:
            transaction.add("ZADD", key_for(owner), instant, member(kind, owner))
            self._expect(owner, instant)

    async def _upcoming(self, buckets: list[int]) -> list[Deadline]:
        """Each bucket's first few. A node that is away is left out, unless all are."""
        groups = defaultdict(list)
        for key in map(keys.deadlines, buckets):
            groups[self._database.partition(key)].append(key)
        calls = [(group, (_POLL_MS, _EACH_BUCKET)) for group in groups.values()]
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

    def on(self, kind: str, handler: Handler) -> None:
        self._handlers[kind] = handler

    async def run(self, tasks: Tasks) -> None:
        """Fires those that come due. Every process does, since a second firing changes nothing."""
        while True:
            try:
                await self._look(tasks, self._now())
            except Unavailable:
                self._poll_at = 0
                await asyncio.sleep(RETRY_S)
            wait_ms = min([self._poll_at, *self._look_at.values()]) - self._now()
            await wait_for_event(self._sooner, min(max(1, wait_ms), _POLL_MS) / 1000)

    async def _look(self, tasks: Tasks, now: int) -> None:
        buckets = [bucket for bucket, instant in self._look_at.items() if instant <= now]
        if not now < self._poll_at <= now + _POLL_MS:  # Redis's clock can be set back, too.
            buckets, self._poll_at = list(range(BUCKETS)), now + _POLL_MS
        for bucket in buckets:
            self._look_at.pop(bucket, None)
        if not buckets:
            return
        for deadline in await self._upcoming(buckets):
            if deadline.at > self._now():
                self._expect(deadline.owner, deadline.at)
            elif (deadline.kind, deadline.owner) not in self._firing:
                # In a task, so that one which waits for cards or a lost node delays no other.
                self._firing.add((deadline.kind, deadline.owner))
                tasks.start(self._fire(deadline))

    async def _fire(self, deadline: Deadline) -> None:
        try:
            async with self._slots:
                retry_ms = await self._handle(deadline)
            now, owner = self._now(), deadline.owner
            name = member(deadline.kind, owner)
            if retry_ms:
                with even_if_full():  # Or those that fail would hold up a deletion's, behind them.
                    await self._database.call("ZADD", key_for(owner), "XX", now + retry_ms, name)
            self._expect(owner, now)  # More may be due behind it.
        except Unavailable:
            pass  # The deadline stands, and the next poll finds it.
        finally:
            self._firing.discard((deadline.kind, deadline.owner))

    async def _handle(self, deadline: Deadline) -> int:
        """Returns the ms after which to try again, or 0."""
        if deadline.kind not in self._handlers:
            return _POLL_MS  # It is for a process of a later release.
        try:
            await self._handlers[deadline.kind](deadline.owner)
        except Unavailable:
            return _POLL_MS
        except Exception:  # noqa: BLE001 - One damaged race must not stop every other's clock.
            log.exception("deadline failed", extra={deadline.kind: deadline.owner})
            return _BROKEN_RETRY_MS
        return 0
