"""Fires deadlines. Every process does, since firing one twice changes nothing more."""

import asyncio
from collections.abc import Awaitable, Callable

from saratoga._platform.deadlines import Deadline, Deadlines
from saratoga._platform.errors import Unavailable
from saratoga._platform.logs import log
from saratoga._platform.redis.database import Database
from saratoga._platform.redis.keys import BUCKETS
from saratoga._platform.redis.memory import even_if_full
from saratoga._platform.tasks import RETRY_S, Tasks, wait_for_event

_EACH_BUCKET = 8
_MOST_AT_ONCE = 100
_POLL_MS = 1000  # For the deadlines that other processes set.
_BROKEN_RETRY_MS = 60_000

# Given an owner whose deadline has come, it must move or clear that deadline.
Handler = Callable[[str], Awaitable[object]]


class Timers:
    def __init__(self, database: Database, deadlines: Deadlines, tasks: Tasks) -> None:
        self._now = database.estimated_now
        self._deadlines = deadlines
        self._tasks = tasks
        self._handlers: dict[str, Handler] = {}
        self._firing: set[tuple[str, str]] = set()
        self._slots = asyncio.Semaphore(_MOST_AT_ONCE)

    def on(self, kind: str, handler: Handler) -> None:
        self._handlers[kind] = handler

    async def run(self) -> None:
        deadlines = self._deadlines
        while True:
            try:
                await self._look(self._now())
            except Unavailable:
                deadlines.poll_at = 0
                await asyncio.sleep(RETRY_S)
            wait_ms = min([deadlines.poll_at, *deadlines.look_at.values()]) - self._now()
            await wait_for_event(deadlines.sooner, min(max(1, wait_ms), _POLL_MS) / 1000)

    async def _look(self, now: int) -> None:
        deadlines = self._deadlines
        buckets = [bucket for bucket, instant in deadlines.look_at.items() if instant <= now]
        if not now < deadlines.poll_at <= now + _POLL_MS:  # Redis's clock can be set back, too.
            buckets, deadlines.poll_at = list(range(BUCKETS)), now + _POLL_MS
        for bucket in buckets:
            deadlines.look_at.pop(bucket, None)
        if not buckets:
            return
        for deadline in await deadlines.upcoming(buckets, _POLL_MS, _EACH_BUCKET):
            if deadline.at > self._now():
                deadlines.expect(deadline.owner, deadline.at)
            elif (deadline.kind, deadline.owner) not in self._firing:
                # In a task, so that one which waits for cards or a lost node delays no other.
                self._firing.add((deadline.kind, deadline.owner))
                self._tasks.start(self._fire(deadline))

    async def _fire(self, deadline: Deadline) -> None:
        try:
            async with self._slots:
                retry_ms = await self._handle(deadline)
            deadlines, now = self._deadlines, self._now()
            if retry_ms:
                with even_if_full():  # Or those that fail would hold up a deletion's, behind them.
                    await deadlines.postpone(deadline.kind, deadline.owner, now + retry_ms)
            deadlines.expect(deadline.owner, now)  # More may be due behind it.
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
