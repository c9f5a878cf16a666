"""A queue of jobs for worker processes: fair among those who ask, and each job done once."""

import asyncio
import time
from collections import OrderedDict, deque
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import partial
from typing import Any

from cachetools import LRUCache

from saratoga._platform.errors import RateLimited
from saratoga._platform.jobs.workers import Result, Workers
from saratoga._platform.limits import SearchBill

_MAX_WAITING_EACH = 40
_REMEMBERED_RESULTS = 256
# Someone who was told to ask again counts as waiting for this long.
_ASK_AGAIN_WITHIN_S = 5


class StillWorking(Exception):
    """The job goes on for a few seconds more, and for as long as somebody keeps asking."""

    def __init__(self, ahead: int) -> None:
        self.ahead = ahead


@dataclass(eq=False)
class _Job:
    key: Hashable
    work: Callable[[], Any]
    remember: bool
    outcome: asyncio.Future[Any]
    bill: SearchBill | None
    waiters: int = 0
    wanted_until: float = 0
    started: bool = False


class JobQueue:
    """Askers take turns, so one who asks for much delays another by at most one job."""

    def __init__(self, workers: int, niceness: int) -> None:
        self._workers = Workers(workers, niceness)
        self._idle = workers
        self._jobs: dict[Hashable, _Job] = {}
        self._lines: OrderedDict[str, deque[_Job]] = OrderedDict()  # By asker, in turn.
        self._running: set[asyncio.Task[None]] = set()
        self._results = LRUCache[Hashable, Any](_REMEMBERED_RESULTS)

    async def run(
        self,
        asker: str,
        job: Callable[..., Result],
        *arguments: Hashable,
        patience_s: float | None = None,
        remember: bool = False,
        bill: SearchBill | None = None,
    ) -> Result:
        """Raises StillWorking after `patience_s`. Equal calls share one job, and the first pays."""
        key = (job, *arguments)
        if key in self._results:
            remembered: Result = self._results[key]
            return remembered
        outcome = asyncio.get_running_loop().create_future()
        queued = self._enqueue(asker, _Job(key, partial(job, *arguments), remember, outcome, bill))
        queued.waiters += 1
        try:
            self._dispatch()
            await asyncio.wait([queued.outcome], timeout=patience_s)
        finally:
            queued.waiters -= 1
        if not queued.outcome.done():
            queued.wanted_until = time.monotonic() + _ASK_AGAIN_WITHIN_S
            raise StillWorking(self._ahead_of(asker, queued))
        result: Result = queued.outcome.result()
        return result

    def _enqueue(self, asker: str, wanted: _Job) -> _Job:
        line = deque(filter(self._is_due, self._lines.get(asker, ())))
        if len(line) >= _MAX_WAITING_EACH:
            raise RateLimited("Too many of your requests are waiting for the solver.")
        if wanted.bill and wanted.key not in self._jobs:
            wanted.bill.open()
        job = self._jobs.setdefault(wanted.key, wanted)
        if not job.started and job not in line:
            line.append(job)
        if line:
            self._lines[asker] = line
        return job

    def _is_due(self, job: _Job) -> bool:
        """Whether the job should still be started. One that nobody waits for is forgotten."""
        if job.started:
            return False
        if job.waiters or time.monotonic() < job.wanted_until:
            return True
        if self._jobs.get(job.key) is job:
            del self._jobs[job.key]
        return False

    def _ahead_of(self, asker: str, job: _Job) -> int:
        if job.started or asker not in self._lines:
            return 0
        return list(self._lines).index(asker) + self._lines[asker].index(job) * len(self._lines)

    def _dispatch(self) -> None:
        while self._idle and self._lines:
            asker, line = self._lines.popitem(last=False)
            while line and not self._is_due(line[0]):
                line.popleft()
            if line:
                self._start(line.popleft())
            if line:
                self._lines[asker] = line

    def _start(self, job: _Job) -> None:
        self._idle -= 1
        job.started = True
        task = asyncio.create_task(self._perform(job))
        self._running.add(task)
        task.add_done_callback(self._running.discard)

    async def _perform(self, job: _Job) -> None:
        began = time.monotonic()
        try:
            result = await self._workers.run(job.work)
        except Exception as error:  # noqa: BLE001 - It is raised to whoever waits.
            job.outcome.set_exception(error)
            job.outcome.exception()  # Marks it as retrieved, in case nobody is waiting.
        else:
            job.outcome.set_result(result)
            if job.remember:
                self._results[job.key] = result
        if job.bill:
            job.bill.close(time.monotonic() - began)
        del self._jobs[job.key]
        self._idle += 1
        self._dispatch()

    def close(self) -> None:
        for task in self._running:
            task.cancel()
        self._workers.close()
