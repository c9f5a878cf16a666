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

from saratoga._bench.local_cluster import local_cluster
from saratoga._platform.deadlines import Deadlines
from saratoga._platform.errors import OperatorError
from saratoga._platform.redis import health
from saratoga._platform.redis.database import Database
from saratoga._platform.settings import Settings
from saratoga._players.store.players import Players
from saratoga._races.rare_deals import RARE_GAME
from saratoga._races.store.deals import Deals
from saratoga._races.store.races import RaceStore
from saratoga._runtime.embedded_redis import embedded_redis
from saratoga._storage import open_store
from saratoga_engine import shipped_deals

_SPIN = "import time\nwhile time.process_time() < 120: pass"


class Target(NamedTuple):
    port: int
    process: psutil.Process

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"


class Rig:
    def __init__(
        self, stack: ExitStack, url: str, database: Database, redis: list[psutil.Process]
    ) -> None:
        self._stack = stack
        self._url = url
        self.database = database
        players = Players(database, deadlines := Deadlines(database))
        self.races = RaceStore(database, players, deadlines)
        self.redis = redis

    def relay(self) -> Target:
        return self._stack.enter_context(_running("saratoga._bench.relay"))

    async def server(self, *more: str, refilling: bool = False, limits: bool = False) -> Target:
        """With `refilling`, its pool of deals is too big to fill, so the solver never rests.

        With `limits`, each client must name an address of its own, as a proxy would.
        """
        flags = ["--redis-url", self._url, "--port", "0", "--countdown", "0", *more]
        flags += ["--trusted-proxies", "127.0.0.1"] if limits else ["--no-limits"]
        flags += ["--pool-size", "10000" if refilling else "1"]
        deals = Deals(self.database)
        for pool, depth in (await deals.pool_depths()).items():
            if not depth:  # Saves waiting for the solver to find one.
                await deals.add_to_pool(pool.game, shipped_deals(*pool)[0], pool.difficulty)
        if not refilling:
            await deals.keep_as_next_daily(RARE_GAME, shipped_deals(RARE_GAME)[1])
        target = self._stack.enter_context(_running("saratoga", "serve", *flags))
        while refilling and max((await deals.pool_depths()).values()) < 2:
            await asyncio.sleep(0.1)
        return target

    async def commands_run(self) -> int:
        """By one Redis, those inside scripts included."""
        return int((await health.info(self.database))["total_commands_processed"])

    def occupy_cores(self) -> None:
        """Starts two spinning processes for each core. They stop with the rig, or by themselves."""
        for _ in range(2 * (os.cpu_count() or 1)):
            spinner = self._stack.enter_context(subprocess.Popen([sys.executable, "-c", _SPIN]))
            self._stack.callback(spinner.kill)


@asynccontextmanager
async def open_rig(folder: Path, appendfsync: str, *, cluster: bool = False) -> AsyncIterator[Rig]:
    with ExitStack() as stack:
        data_dir = stack.enter_context(TemporaryDirectory(prefix="saratoga-bench-", dir=folder))
        if cluster:
            options = ("--appendfsync", appendfsync)
            formed = stack.enter_context(local_cluster(Path(data_dir), *options, replicas=0))
            url, pids = formed.url, [node.process.pid for node in formed.nodes]
        else:
            url, pids = stack.enter_context(embedded_redis(Path(data_dir), appendfsync)), []
        async with open_store(Settings(url)) as database:
            pids = pids or [int((await health.info(database))["process_id"])]
            yield Rig(stack, url, database, list(map(psutil.Process, pids)))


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
