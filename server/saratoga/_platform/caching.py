"""Lets many readers share one read."""

import asyncio
import time
from collections import OrderedDict
from collections.abc import Callable, Coroutine, Hashable
from typing import Any, Generic, TypeVar

Value = TypeVar("Value")
_MAX_ENTRIES = 500


class SharedReads(Generic[Value]):
    """An answer is reused for `life_s`, and so is a read that is still under way."""

    def __init__(self, life_s: float) -> None:
        self._life_s = life_s
        self._reads: OrderedDict[Hashable, tuple[float, asyncio.Task[Value]]] = OrderedDict()

    async def get(self, key: Hashable, read: Callable[[], Coroutine[Any, Any, Value]]) -> Value:
        now = time.monotonic()
        expires_at, task = self._reads.get(key, (0, None))
        if task is None or now >= expires_at or _has_failed(task):
            task = asyncio.create_task(read())
            self._reads.pop(key, None)
            self._reads[key] = now + self._life_s, task
            if len(self._reads) > _MAX_ENTRIES:
                self._reads.popitem(last=False)
        return await asyncio.shield(task)


def _has_failed(task: asyncio.Task[Any]) -> bool:
    return task.done() and (task.cancelled() or task.exception() is not None)
