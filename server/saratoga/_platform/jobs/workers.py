"""A pool of processes that replaces itself after a crash and never outlives its parent."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from multiprocessing.connection import Connection
from typing import TypeVar

from saratoga._platform.errors import Unavailable
from saratoga._platform.logs import log


def begin_work(lifeline: Connection, niceness: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.nice(niceness)
    threading.Thread(target=_exit_when_cut, args=[lifeline], daemon=True).start()


def _exit_when_cut(lifeline: Connection) -> None:
    lifeline.poll(None)
    os._exit(0)


Result = TypeVar("Result")
_ATTEMPTS = 2


class Workers:
    def __init__(self, count: int, niceness: int) -> None:
        self._count = count
        self._niceness = niceness
        # Nothing is ever sent: the workers exit when this end closes, as it does in a kill -9.
        self._their_end, self._lifeline = multiprocessing.Pipe(duplex=False)
        self._executor = self._new_executor()

    def _new_executor(self) -> ProcessPoolExecutor:
        # A fork would inherit every open socket.
        context = multiprocessing.get_context("spawn")
        return ProcessPoolExecutor(
            self._count, context, begin_work, (self._their_end, self._niceness)
        )

    async def run(self, job: Callable[..., Result], *arguments: object) -> Result:
        for _ in range(_ATTEMPTS):
            if self._lifeline.closed:
                break
            executor = self._executor
            try:
                return await asyncio.wrap_future(executor.submit(job, *arguments))
            except BrokenProcessPool:
                if executor is self._executor and not self._lifeline.closed:
                    log.warning("a solver worker died, and is being replaced")
                    executor.shutdown(wait=False)
                    self._executor = self._new_executor()
        raise Unavailable("The solver is not answering. Try again.")

    def close(self) -> None:
        self._lifeline.close()
        self._executor.shutdown()
        self._their_end.close()
