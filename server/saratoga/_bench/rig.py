"""The processes under measurement."""

import asyncio
import os
import subprocess
import sys
from collections.abc import AsyncIterator, Iterator
from contextlib import ExitStack, asynccontextmanager, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import psutil

from saratoga._base.errors import OperatorError
from saratoga._base.settings import Settings
from saratoga._runtime.embedded_redis import embedded_redis
from saratoga._store import Store, open_store
from saratoga._store.driver import health
from saratoga_engine import GAMES


class Target(NamedTuple):
    port: int
    process: psutil.Process

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"


class Rig:
    def __init__(self, stack: ExitStack, url: str, store: Store, redis: psutil.Process) -> None:
        self._stack = stack
        self._url = url
        self.store = store
        self.redis = redis

    def relay(self) -> Target:
        return self._stack.enter_context(_running("saratoga._bench.relay"))

    async def server(self, *, refilling: bool = False) -> Target:
        """With `refilling`, its pool of deals is too big to fill, so the solver never rests."""
        flags = ["--redis-url", self._url, "--port", "0", "--countdown", "0", "--no-limits"]
        flags += ["--pool-size", "10000" if refilling else "1"]
        target = self._stack.enter_context(_running("saratoga", "serve", *flags))
        while sum(map(bool, (await self.store.deals.pool_depths()).values())) < len(GAMES) - 1:
            await asyncio.sleep(0.1)
        return target


@asynccontextmanager
async def open_rig(folder: Path, appendfsync: str) -> AsyncIterator[Rig]:
    with ExitStack() as stack:
        data_dir = stack.enter_context(TemporaryDirectory(prefix="saratoga-bench-", dir=folder))
        url = stack.enter_context(embedded_redis(Path(data_dir), appendfsync))
        async with open_store(Settings(url)) as store:
            redis = psutil.Process(int((await health.info(store.database))["process_id"]))
            yield Rig(stack, url, store, redis)


@contextmanager
def _running(module: str, *arguments: str) -> Iterator[Target]:
    environment = {k: v for k, v in os.environ.items() if not k.startswith("SARATOGA_")}
    with subprocess.Popen(
        [sys.executable, "-m", module, *arguments],
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        text=True,
        env=environment,
    ) as process:
        try:
            assert process.stdout is not None
            port = process.stdout.readline().rpartition(":")[2]
            if not port:
                raise OperatorError(f"The benchmark could not start {module}.")
            yield Target(int(port), psutil.Process(process.pid))
        finally:
            process.terminate()


def cpu_seconds(*processes: psutil.Process) -> float:
    return sum(sum(process.cpu_times()[:2]) for process in processes)
