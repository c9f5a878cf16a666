"""Which primaries have a replica, and waiting until it holds what has been written.

WAIT blocks its connection, and counts only up to that connection's own last write. So each primary
has a second connection, which writes a marker and waits for that. A replica applies writes in
order, so once it has the marker it has all that came before.
"""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from saratoga._platform.redis import keys
from saratoga._platform.redis.connection import Connection, ReplyError
from saratoga._platform.redis.pool import Pool
from saratoga._platform.redis.url import Address
from saratoga._platform.tasks import Tasks, wait_for_event

_LOOK_EVERY_S = 1
_CONFIRM_WITHIN_MS = 1000
_PROBE_MS = 100
# Without INFO, a replica that has stalled looks like one that has gone. It counts for this long.
_SILENT_REPLICA_S = 30
_MARKERS = [keys.in_bucket(bucket, "marker") for bucket in range(keys.BUCKETS)]
_MARK = """#!lua flags=allow-oom
redis.set_repl(redis.REPL_REPLICA)
redis.call('SET', KEYS[1], '')
redis.call('DEL', KEYS[1])
"""

_Outcome = asyncio.Future[Exception | None]


class _Primary:
    def __init__(self, pool: Pool, address: Address, tasks: Tasks) -> None:
        self.has_replica = False
        self.failing = False  # Whether the last wait was in vain.
        self._pool = pool
        self._address = address
        self._tasks = tasks
        self._side: Connection | None = None
        self._may_read_info = True
        self._confirmed_at = float("-inf")
        self._turn = asyncio.Lock()
        self._next: _Outcome | None = None

    async def look(self) -> None:
        """Updates `has_replica`, unless the primary does not answer."""
        try:
            if self._may_read_info:
                facts = await self._pool.connection(self._address).call("INFO", "replication")
                self.has_replica = "state=online" in facts
            else:
                await self._wait(_PROBE_MS)
                self.has_replica = time.monotonic() < self._confirmed_at + _SILENT_REPLICA_S
        except ReplyError as error:
            if self._may_read_info and error.code in ("NOPERM", "ERR"):
                self._may_read_info = False
                await self.look()
        except OSError:
            pass

    def confirmation(self) -> _Outcome:
        """The outcome of the next WAIT. All who ask before it begins share it."""
        if self._next is None:
            self._next = asyncio.get_running_loop().create_future()
            self._tasks.start(self._confirm(self._next))
        return self._next

    async def _confirm(self, outcome: _Outcome) -> None:
        async with self._turn:
            self._next, problem = None, None
            try:
                await self._mark()
                if not await self._wait(_CONFIRM_WITHIN_MS):
                    await self.look()
                    if self.has_replica:
                        raise OSError(f"no replica of {self._address} has confirmed in time")
            except (OSError, ReplyError) as error:
                self._pool.topology.refresh_soon()
                problem = error
            self.failing = problem is not None
            outcome.set_result(problem)

    async def _mark(self) -> None:
        topology = self._pool.topology
        for marker in _MARKERS:
            if topology.owner(topology.slot(marker)) == self._address:
                try:
                    await self._side_connection().call("EVAL", _MARK, 1, marker)
                    return
                except ReplyError as error:
                    if error.code != "ASK":  # That slot is on the move, and another will do.
                        raise
        raise OSError(f"{self._address} is no longer a primary")

    async def _wait(self, within_ms: int) -> bool:
        if confirmed := bool(await self._side_connection().call("WAIT", 1, within_ms)):
            self._confirmed_at = time.monotonic()
        return confirmed

    def _side_connection(self) -> Connection:
        if self._side is None or self._side.closed:
            timeout_s = self._pool.timeout_s + _CONFIRM_WITHIN_MS / 1000
            self._side = Connection(self._address, self._pool.location.login, timeout_s)
        return self._side

    def close(self) -> None:
        if self._side is not None:
            self._side.close()


class Replicas:
    def __init__(self, pool: Pool) -> None:
        self._pool = pool
        self._primaries: dict[Address, _Primary] = {}
        self._tasks = Tasks()
        self._changed = asyncio.Event()
        pool.topology.observers.append(self._changed.set)

    @property
    def exist(self) -> bool:
        return any(primary.has_replica for primary in self._primaries.values())

    @asynccontextmanager
    async def watched(self) -> AsyncIterator[None]:
        """Keeps track of the replicas. Outside this context, none is taken to exist."""
        try:
            await self._look()
            self._tasks.keep_running(self._watch)
            yield
        finally:
            await self._tasks.cancel()
            while self._primaries:
                self._primaries.popitem()[1].close()

    async def _watch(self) -> None:
        while True:
            await wait_for_event(self._changed, _LOOK_EVERY_S)
            await self._look()

    async def _look(self) -> None:
        addresses = self._pool.topology.primaries()
        primaries = {
            address: self._primaries.get(address) or _Primary(self._pool, address, self._tasks)
            for address in addresses
        }
        await asyncio.gather(*(primary.look() for primary in primaries.values()))
        if primaries:  # There is none during a failover, when results must still wait.
            for address in self._primaries.keys() - addresses:
                self._primaries[address].close()
            self._primaries = primaries

    async def confirm(self, key: str) -> Exception | None:
        """Waits for the replicas. Returns an error if that of `key`'s primary does not confirm."""
        topology = self._pool.topology
        address = topology.owner(topology.slot(key))
        if (own := address and self._primaries.get(address)) is None:
            return OSError("a failover is under way")
        waits = {p: p.confirmation() for p in self._primaries.values() if p.has_replica}
        if others := [wait for p, wait in waits.items() if p is not own and not p.failing]:
            await asyncio.wait(others, timeout=_CONFIRM_WITHIN_MS / 1000)
            for primary, wait in waits.items():
                primary.failing |= not wait.done()
        return await asyncio.shield(waits[own]) if own in waits else None
