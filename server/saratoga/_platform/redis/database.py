"""Commands, scripts and transactions, with every failure turned into `Unavailable`."""

import asyncio
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Sequence
from hashlib import sha1
from pathlib import Path
from typing import Any

import msgspec

from saratoga._platform.errors import Unavailable
from saratoga._platform.logs import log
from saratoga._platform.metrics import REDIS_ERRORS
from saratoga._platform.redis.cluster import hash_tag
from saratoga._platform.redis.connection import Command, OnReply, ReplyError, pack, resolver
from saratoga._platform.redis.keys import PREFIX
from saratoga._platform.redis.memory import may_overfill
from saratoga._platform.redis.pool import Pool
from saratoga._platform.redis.replicas import Replicas
from saratoga._platform.redis.requests import Request
from saratoga._platform.redis.transaction import Transaction

__all__ = ["REDIS_CLOCK", "Command", "Database", "ScriptCall", "Transaction", "explain", "pairs"]

REDIS_CLOCK = """
local function now()
  local time = redis.call('TIME')
  return time[1] * 1000 + math.floor(time[2] / 1000)
end
"""

Argument = str | bytes | float
ScriptCall = tuple[Sequence[str], Sequence[Argument]]  # Keys, then arguments.
_encode = msgspec.msgpack.Encoder().encode
_OVERFILLING = "!"  # Added to a script's name for its variant that may write past `maxmemory`.


_SCRIPTS = list(Path(__file__).parents[2].glob("*/*/lua/*.lua"))  # A store keeps its own.


class Database:
    """After `Unavailable` a command may or may not have run. Only its caller may repeat it."""

    def __init__(self, pool: Pool, clock: str = REDIS_CLOCK) -> None:
        """`clock` is Lua that defines `now()`, the only source of time in the store."""
        self.pool = pool
        self._slot = pool.topology.slot
        self._loop = asyncio.get_running_loop()
        self._log_after = float("inf")
        self._clock_offset_ms = 0.0
        self.replicas = Replicas(pool)
        # Pub/sub ignores database numbers, so the number goes into the name of each channel.
        self.channel_suffix = f"@{db}" if (db := pool.location.login.db) else ""
        prelude = f"local CHANNEL_SUFFIX = '{self.channel_suffix}'\n{clock}"
        self._scripts: dict[str, tuple[str, str]] = {}
        for file in _SCRIPTS:
            name, source = file.stem, f"{prelude}\n{file.read_text('utf-8')}"
            self._scripts[name] = _with_digest(source)
            self._scripts[name + _OVERFILLING] = _with_digest(f"#!lua flags=allow-oom\n{source}")

    async def replicate(self, key: str) -> None:
        """Returns once all that has been written so far is on a replica of each primary with one.

        Raises `Unavailable` if the replica of `key`'s primary does not confirm in time. Any other
        replica that is late is waited for once, and then skipped until it has recovered.
        """
        if self.replicas.exist and (problem := await self.replicas.confirm(key)):
            raise self._unavailable(problem)

    def partition(self, key: str) -> int:
        """Keys with the same answer may be used together in one script."""
        return self._slot(key)

    async def call(self, *command: str | float, while_paused: bool = False) -> Any:
        """A command's first argument, if it has one, is taken for its key."""
        if may_overfill() and len(command) > 1:
            return _checked(await self._batch([command]))[0]
        future = self._loop.create_future()
        slot = self._slot(command[1]) if len(command) > 1 else None
        request = Request(self.pool, slot, pack(command), resolver(future), self._unavailable)
        request.ignores_pause = while_paused
        request.send()
        return _checked(await future)

    async def calls(self, commands: Sequence[Command]) -> list[Any]:
        """Sends commands that each name a key in one round trip, and returns their raw replies.

        Those of one partition run together, in the order given. `("NOW", key)` reads the clock.
        """
        groups: dict[int, list[int]] = defaultdict(list)
        for index, command in enumerate(commands):
            groups[self._slot(command[1])].append(index)
        batches = [self._batch([commands[index] for index in group]) for group in groups.values()]
        replies: list[Any] = [None] * len(commands)
        for batch, group in zip(batches, groups.values(), strict=True):
            for index, reply in zip(group, _checked(await batch), strict=True):
                replies[index] = reply
        return replies

    def _batch(self, commands: Sequence[Command]) -> asyncio.Future[Any]:
        # A script, because a slot on the move could split a pipeline, and a full Redis refuses
        # every MULTI, even one that only reads.
        # As text, because Lua would round a deal number.
        words = [list(map(str, command)) for command in commands]
        keys = list({command[1] for command in words})
        return self._script("batch", _declared(keys), [_encode(words)])

    async def scan(self, pattern: str) -> AsyncIterator[list[str]]:
        """Every key that matches, a batch at a time. One may come twice.

        Fails, at the latest after the last batch, if keys moved between nodes meanwhile.
        """
        topology = self.pool.topology
        try:
            await self.call("PING")  # By which time the primaries are known.
            layout = await topology.layout()
            for node in topology.primaries():
                cursor = None
                while cursor != "0":
                    command = ("SCAN", cursor or 0, "MATCH", pattern, "COUNT", 1000)
                    cursor, found = await self.pool.connection(node).call(*command)
                    yield found
            if layout is None or layout != await topology.layout():
                raise OSError("keys moved to another node while they were being listed")
        except (OSError, ReplyError) as error:
            raise self._unavailable(error) from error

    async def scan_from(
        self, cursor: tuple[int, int], pattern: str
    ) -> tuple[list[str], tuple[int, int] | None]:
        """One batch of a scan that any process can resume, and the next cursor. Start at (0, 0).

        Unlike `scan`, it may miss keys that move between nodes meanwhile.
        """
        await self.call("PING")  # By which time the primaries are known.
        (node, at), nodes = cursor, sorted(self.pool.topology.primaries())
        if node >= len(nodes):
            return [], None
        try:
            command = ("SCAN", at, "MATCH", pattern, "COUNT", 1000)
            at, found = await self.pool.connection(nodes[node]).call(*command)
        except (OSError, ReplyError) as error:
            raise self._unavailable(error) from error
        cursor = (node, int(at)) if int(at) else (node + 1, 0)
        return found, cursor if cursor[0] < len(nodes) else None

    def start_script(
        self, name: str, keys: Sequence[str], arguments: Sequence[Argument], on_reply: OnReply
    ) -> None:
        """The cheapest way to run a script, with no task or future.

        `on_reply` is called once, later, with the reply or an `Unavailable`.
        """
        source, digest = self._scripts[name]
        packed = pack(("EVALSHA", digest, len(keys), *keys, *arguments))
        slot = self._slot(keys[0]) if keys else None
        Request(self.pool, slot, packed, on_reply, self._unavailable, source).send()

    def _script(
        self, name: str, keys: Sequence[str], arguments: Sequence[Argument]
    ) -> asyncio.Future[Any]:
        future = self._loop.create_future()
        self.start_script(name + _OVERFILLING * may_overfill(), keys, arguments, resolver(future))
        return future

    async def script(self, name: str, keys: Sequence[str], *arguments: Argument) -> Any:
        return _checked(await self._script(name, keys, arguments))

    async def scripts(self, name: str, calls: Sequence[ScriptCall]) -> list[Any]:
        """Runs a script once for each call. One that failed gives an `Unavailable` as its reply."""
        started = [self._script(name, keys, arguments) for keys, arguments in calls]
        return [await reply for reply in started]

    async def commit(self, transaction: Transaction) -> bool:
        """False if an expectation no longer holds, in which case nothing was written."""
        return bool(_checked(await self._script("commit", *self._commit_call(transaction))))

    async def commit_each(self, *transactions: Transaction) -> bool:
        """Each on its own, in one round trip. True if all were written."""
        replies = await self.scripts("commit", list(map(self._commit_call, transactions)))
        return all(list(map(_checked, replies)))  # Every reply is checked, even after a 0.

    def _commit_call(self, transaction: Transaction) -> ScriptCall:
        writes = transaction.writes + [
            [verb, channel + self.channel_suffix, message]
            for verb, channel, message in transaction.announcements
        ]
        steps = _encode((transaction.reads, transaction.replies, writes))
        return _declared(transaction.keys()), [steps]

    async def now(self) -> int:
        return self.note_time(await self.script("now", []))

    def note_time(self, now: int) -> int:
        self._clock_offset_ms = now - time.monotonic() * 1000
        return now

    def estimated_now(self) -> int:
        """Redis's time without asking. It may be a little off, so it must decide no result."""
        return int(time.monotonic() * 1000 + self._clock_offset_ms)

    def log_failures(self) -> None:
        """Call it once the server is up. Until then, errors are left to their callers to report."""
        self._log_after = 0

    def note_failure(self, error: BaseException) -> None:
        REDIS_ERRORS.inc()
        if time.monotonic() > self._log_after:
            self._log_after = time.monotonic() + 5
            log.warning("Redis call failed", extra={"error": explain(error)})

    def _unavailable(self, cause: Exception) -> Unavailable:
        self.note_failure(cause)
        error = Unavailable()
        error.__cause__ = cause
        return error


def _with_digest(source: str) -> tuple[str, str]:
    return source, sha1(source.encode(), usedforsecurity=False).hexdigest()


def _declared(keys: list[str]) -> list[str]:
    """While a cluster moves a slot, Redis stops a script half-way if it touches a key that it has
    just emptied. Declaring a key that never exists makes Redis hold back the whole script.
    """
    return [*keys, f"{PREFIX}{{{hash_tag(keys[0])}}}:absent"] if keys else keys


def _checked(reply: Any) -> Any:
    if isinstance(reply, Unavailable):
        raise reply
    return reply


def explain(error: BaseException) -> str:
    return str(error).partition("\n")[0] or "no answer in time"


def pairs(flat: list[str]) -> dict[str, str]:
    return dict(zip(flat[::2], flat[1::2], strict=True))
