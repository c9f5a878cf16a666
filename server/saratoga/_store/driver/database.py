"""Commands, scripts and transactions, with every failure turned into `Unavailable`."""

import asyncio
import time
from collections.abc import AsyncIterator, Sequence
from hashlib import sha1
from importlib.resources import files
from typing import Any

import msgpack
from redis.asyncio import ConnectionPool
from redis.exceptions import NoScriptError, RedisError

from saratoga._base.errors import Unavailable
from saratoga._base.logs import log
from saratoga._base.metrics import REDIS_ERRORS
from saratoga._store.keys import PREFIX

TIMEOUT_S = 2.5
_MAX_CONNECTIONS = 32

REDIS_CLOCK = """
local function now()
  local time = redis.call('TIME')
  return time[1] * 1000 + math.floor(time[2] / 1000)
end
"""

Argument = str | bytes | int | float
Command = Sequence[Argument]
ScriptCall = tuple[Sequence[str], Sequence[Argument]]  # Keys, then arguments.


class Transaction:
    """Writes that happen together, and only if what was read beforehand still holds."""

    def __init__(self) -> None:
        self.reads: list[list[str]] = []
        self.writes: list[list[str]] = []
        self.announcements: list[list[str]] = []

    def expect(self, reply: str | int | None, *read: str | int) -> None:
        self.reads.append(["" if reply is None else str(reply), *map(str, read)])

    def add(self, *write: str | int | float) -> None:
        # As text, because Lua would round a deal number.
        self.writes.append(list(map(str, write)))

    def announce(self, channel: str, message: str) -> None:
        """Published last, so that a write refused for want of memory is never announced."""
        self.announcements.append(["PUBLISH", channel, message])


class Database:
    def __init__(self, pool: ConnectionPool, clock: str = REDIS_CLOCK) -> None:
        """`clock` is Lua that defines `now()`, the only source of time in the store."""
        self.pool = pool
        self.timeout_s = TIMEOUT_S
        self._slots = asyncio.Semaphore(_MAX_CONNECTIONS)
        self._timed_out_at = 0.0
        self._log_after = float("inf")
        self._clock_offset_ms = 0.0
        self._scripts: dict[str, tuple[str, str]] = {}
        for file in (files("saratoga._store") / "lua").iterdir():
            source = f"local PREFIX = '{PREFIX}'\n{clock}\n{file.read_text('utf-8')}"
            self._scripts[file.name.removesuffix(".lua")] = (
                source,
                sha1(source.encode(), usedforsecurity=False).hexdigest(),
            )

    async def call(self, *command: Argument) -> Any:
        return (await self.calls([command]))[0]

    async def calls(self, commands: Sequence[Command]) -> list[Any]:
        """Sends commands in one round trip, and returns their raw replies."""
        if not commands:
            return []
        queued_at = time.monotonic()
        async with self._slots:
            if self._timed_out_at > queued_at:
                raise Unavailable  # Or a stall would be sat out once for each caller in the queue.
            try:
                async with asyncio.timeout(self.timeout_s):
                    return await self._exchange(commands)
            except (RedisError, OSError) as error:
                if isinstance(error, TimeoutError):
                    self._timed_out_at = time.monotonic()
                if not isinstance(error, NoScriptError):
                    self.note_failure(error)
                raise Unavailable from error

    async def _exchange(self, commands: Sequence[Command]) -> list[Any]:
        connection = await self.pool.get_connection()  # type: ignore[no-untyped-call]
        try:
            await connection.send_packed_command(connection.pack_commands(commands))
            return [await connection.read_response() for _ in commands]
        except BaseException:
            await connection.disconnect(nowait=True)  # Replies may still be on their way.
            raise
        finally:
            await self.pool.release(connection)

    def partition(self, key: str) -> int:
        """Keys with the same answer may be used together in one script."""
        return 0

    async def scan(self, pattern: str) -> AsyncIterator[list[str]]:
        """Every key that matches, a batch at a time. One may come twice."""
        cursor = None
        while cursor != "0":
            cursor, found = await self.call("SCAN", cursor or 0, "MATCH", pattern, "COUNT", 1000)
            yield found

    async def scripts(self, name: str, calls: Sequence[ScriptCall]) -> list[Any]:
        """Runs a script once for each call. One that failed gives an `Unavailable` as its reply."""

        async def run(call: ScriptCall) -> Any:
            try:
                return await self.script(name, call[0], *call[1])
            except Unavailable as error:
                return error

        return await asyncio.gather(*map(run, calls))

    async def script(self, name: str, keys: Sequence[str], *arguments: Argument) -> Any:
        source, digest = self._scripts[name]
        try:
            return await self.call("EVALSHA", digest, len(keys), *keys, *arguments)
        except Unavailable as error:
            if not isinstance(error.__cause__, NoScriptError):
                raise
        return await self.call("EVAL", source, len(keys), *keys, *arguments)

    async def commit(self, transaction: Transaction) -> bool:
        """False if an expectation no longer holds, in which case nothing was written."""
        writes = transaction.writes + transaction.announcements
        packed = msgpack.packb(transaction.reads) + msgpack.packb(writes)
        return bool(await self.script("commit", [], packed))

    async def commit_all(self, transactions: Sequence[Transaction]) -> list[bool]:
        """Each on its own, in one round trip."""
        return await asyncio.gather(*map(self.commit, transactions))

    async def now(self) -> int:
        return self.note_time(await self.script("now", []))

    def note_time(self, now: int) -> int:
        self._clock_offset_ms = now - time.monotonic() * 1000
        return now

    def estimated_now(self) -> int:
        """Redis's time without asking: good for announcing, never for deciding."""
        return int(time.monotonic() * 1000 + self._clock_offset_ms)

    def log_failures(self) -> None:
        """For a server that is up. Until then, whoever gets the error reports it."""
        self._log_after = 0

    def note_failure(self, error: BaseException) -> None:
        REDIS_ERRORS.inc()
        if time.monotonic() > self._log_after:
            self._log_after = time.monotonic() + 5
            log.warning("Redis call failed", extra={"error": explain(error)})


def explain(error: BaseException) -> str:
    return str(error).partition("\n")[0] or "no answer in time"


def pairs(flat: list[str]) -> dict[str, str]:
    return dict(zip(flat[::2], flat[1::2], strict=True))
