"""Helpers for background work on the event loop."""

import asyncio
import random
from collections.abc import Awaitable, Callable, Coroutine, Iterable
from contextlib import suppress
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from saratoga._platform.errors import NoSuchRace, Unavailable
from saratoga._platform.logs import log

RETRY_S = 0.5
_MAX_ATTEMPTS = 100

Result = TypeVar("Result")


class Tasks:
    """Keeps background tasks alive, logs their failures and cancels them at the end."""

    def __init__(self) -> None:
        self._running: set[asyncio.Task[object]] = set()

    def start(self, work: Coroutine[Any, Any, object]) -> None:
        task = asyncio.create_task(work)
        self._running.add(task)
        task.add_done_callback(self._finished)

    def keep_running(self, duty: Callable[[], Awaitable[None]]) -> None:
        """For an endless loop that the server cannot do without."""

        async def supervise() -> None:
            while True:
                try:
                    await duty()
                except Exception:  # noqa: BLE001 - Whatever it was, the duty must go on.
                    log.exception("background duty failed, and is starting again")
                await asyncio.sleep(RETRY_S)

        self.start(supervise())

    def _finished(self, task: asyncio.Task[object]) -> None:
        self._running.discard(task)
        if not task.cancelled() and task.exception():
            log.error("background task failed", exc_info=task.exception())

    async def cancel(self) -> None:
        while self._running:
            for task in self._running:
                task.cancel()
            await asyncio.wait(self._running, timeout=0.1)


class Locks:
    """One lock for each name, for as long as somebody holds or awaits it."""

    def __init__(self) -> None:
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    def __getitem__(self, name: str) -> asyncio.Lock:
        return self._locks.setdefault(name, asyncio.Lock())


async def persist(attempt: Callable[[], Awaitable[object]]) -> None:
    """Repeats an idempotent step while Redis is unavailable. It stops if its race has expired."""
    while True:
        try:
            with suppress(NoSuchRace):
                await attempt()
            return
        except Unavailable:
            await asyncio.sleep(RETRY_S)


async def wait_for_event(event: asyncio.Event, timeout_s: float) -> None:
    """Returns when the event is set, which it then clears, or when the time is up."""
    with suppress(TimeoutError):
        async with asyncio.timeout(timeout_s):
            await event.wait()
    event.clear()


async def until_committed(attempt: Callable[[], Awaitable[bool]]) -> None:
    """Repeats an optimistic transaction until `attempt` returns True, for a commit."""
    for count in range(_MAX_ATTEMPTS):
        if await attempt():
            return
        await asyncio.sleep(random.uniform(0, 0.001 * count))
    raise Unavailable


async def run_all(steps: Iterable[Awaitable[Result]]) -> list[Result]:
    """Runs the steps together. All of them end before the first failure is raised."""
    pending = list(steps)
    if len(pending) <= 1:
        return [await step for step in pending]
    results = []
    for outcome in await asyncio.gather(*pending, return_exceptions=True):
        if isinstance(outcome, BaseException):
            raise outcome
        results.append(outcome)
    return results
