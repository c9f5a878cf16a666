"""Fires deadlines. Every process does, since firing one twice changes nothing more."""

import asyncio
from collections.abc import Awaitable, Callable

from saratoga._base.errors import Unavailable
from saratoga._base.logs import log
from saratoga._base.tasks import RETRY_S, Tasks, wait_for_event
from saratoga._store import Store
from saratoga._store.deadlines import Deadline
from saratoga._store.driver.memory import even_if_full
from saratoga._store.keys import BUCKETS, bucket_of

_EACH_BUCKET = 8
_MOST_AT_ONCE = 100
_POLL_MS = 1000  # For the deadlines that other processes set.
_BROKEN_RETRY_MS = 60_000

# Given an owner whose deadline has come, it must move or clear that deadline.
Handler = Callable[[str], Awaitable[object]]


class Timers:
    def __init__(self, store: Store, tasks: Tasks) -> None:
        self._store = store
        self._tasks = tasks
        self._handlers: dict[str, Handler] = {}
        self._wake = asyncio.Event()
        self._look_at: dict[int, int] = {}  # When to read each bucket, ahead of the next poll.
        self._poll_at = 0
        self._firing: set[tuple[str, str]] = set()
        self._slots = asyncio.Semaphore(_MOST_AT_ONCE)
        store.deadlines.on_set = self._note_deadline

    def on(self, kind: str, handler: Handler) -> None:
        self._handlers[kind] = handler

    def _note_deadline(self, bucket: int, instant: int) -> None:
        if instant < self._look_at.get(bucket, self._poll_at):
            self._look_at[bucket] = instant
            self._wake.set()

    async def run(self) -> None:
        database = self._store.database
        while True:
            try:
                await self._look(database.estimated_now())
            except Unavailable:
                self._poll_at = 0
                await asyncio.sleep(RETRY_S)
            wait_ms = min([self._poll_at, *self._look_at.values()]) - database.estimated_now()
            await wait_for_event(self._wake, min(max(1, wait_ms), _POLL_MS) / 1000)

    async def _look(self, now: int) -> None:
        buckets = [bucket for bucket, instant in self._look_at.items() if instant <= now]
        if not now < self._poll_at <= now + _POLL_MS:  # Redis's clock can be set back, too.
            buckets, self._poll_at = list(range(BUCKETS)), now + _POLL_MS
        for bucket in buckets:
            self._look_at.pop(bucket, None)
        if not buckets:
            return
        for deadline in await self._store.deadlines.upcoming(buckets, _POLL_MS, _EACH_BUCKET):
            if deadline.at > self._store.database.estimated_now():
                self._note_deadline(bucket_of(deadline.owner), deadline.at)
            elif (deadline.kind, deadline.owner) not in self._firing:
                # In a task, so that one which waits for cards or a lost node delays no other.
                self._firing.add((deadline.kind, deadline.owner))
                self._tasks.start(self._fire(deadline))

    async def _fire(self, deadline: Deadline) -> None:
        try:
            async with self._slots:
                retry_ms = await self._handle(deadline)
            deadlines, now = self._store.deadlines, self._store.database.estimated_now()
            if retry_ms:
                with even_if_full():  # Or those that fail would hold up a deletion's, behind them.
                    await deadlines.postpone(deadline.kind, deadline.owner, now + retry_ms)
            self._note_deadline(bucket_of(deadline.owner), now)  # More may be due behind it.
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
