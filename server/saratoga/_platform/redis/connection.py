"""One pipelined connection to one node, shared by every caller in the process.

It drives hiredis directly, because every client library costs more than the rest of a move. The
client's CPU for a GET, alone and with 50 at once, on a loaded machine (so trust the ratios):

    this driver    30 and 6 µs
    redis-py       134 and 115
    valkey-glide   152 and 67, and it has no Sentinel
    coredis        637 and 139
"""

import asyncio
from collections import deque
from collections.abc import Callable, Sequence
from typing import Any, cast

import hiredis

from saratoga._platform.logs import log
from saratoga._platform.redis.url import Address, Login

Command = Sequence[str | float]
OnReply = Callable[[Any], object]

_TICK_S = 0.25
# Each write wakes Redis, which is costly, so commands wait this many turns of the event loop for
# others to join them. On an idle loop that takes microseconds.
_BUFFERED_TURNS = 3
_NOT_YET = object()

pack = cast(Callable[[tuple[str | bytes | float, ...]], bytes], hiredis.pack_command)


class ReplyError(Exception):
    """Redis answered with an error."""

    @property
    def code(self) -> str:
        return str(self).partition(" ")[0]


def resolver(future: asyncio.Future[Any]) -> OnReply:
    """An error is set as the future's result, or asyncio would log each that nobody awaits."""
    return lambda reply: None if future.done() else future.set_result(reply)


class Connection(asyncio.Protocol):
    """Connects by itself, and never again: once it is `closed`, make another.

    Every command gets exactly one answer: its reply, a `ReplyError`, or an `OSError` if the
    connection was lost, in which case the command may or may not have run.
    """

    def __init__(self, address: Address, login: Login, timeout_s: float | None = None) -> None:
        self.address = address
        self.timeout_s = timeout_s or login.timeout_s
        self._connect_timeout_s = login.connect_timeout_s
        self.ready = False
        self.closed = False
        self._loop = asyncio.get_running_loop()
        self._reader = hiredis.Reader(
            replyError=ReplyError,
            encoding="utf-8",
            errors="surrogateescape",
            notEnoughData=_NOT_YET,
        )
        self._transport: asyncio.Transport | None = None
        self._unsent: list[bytes] = []
        self._awaited: deque[OnReply] = deque()
        self._timer: asyncio.TimerHandle | None = None
        self._silent_s = 0.0
        self._opening = self._loop.create_task(self._open(login))

    def send(self, packed: bytes, on_reply: OnReply) -> None:
        self._awaited.append(on_reply)
        self.write(packed)

    def write(self, packed: bytes) -> None:
        """All that is queued within a few turns of the loop goes out in one system call."""
        if not self._unsent:
            self._loop.call_soon(self._flush_after, _BUFFERED_TURNS)
        self._unsent.append(packed)
        if self._timer is None:
            self._silent_s = 0
            self._timer = self._loop.call_later(_TICK_S, self._tick)

    def _flush_after(self, turns: int) -> None:
        if turns and self._unsent:
            self._loop.call_soon(self._flush_after, turns - 1)
        else:
            self.flush()

    def flush(self) -> None:
        if self.ready and self._unsent:
            assert self._transport is not None
            self._transport.write(b"".join(self._unsent))
            self._unsent.clear()

    async def call(self, *command: str | float) -> Any:
        if self.closed:
            raise ConnectionError(f"the connection to {self.address} was lost")
        future = self._loop.create_future()
        self.send(pack(command), resolver(future))
        if isinstance(reply := await future, Exception):
            raise reply
        return reply

    def close_when_answered(self) -> None:
        if not self.closed:
            self.send(pack(("PING",)), lambda _: self.close())

    def close(self, reason: Exception | None = None) -> None:
        if self.closed:
            return
        self.closed, self.ready = True, False
        self._opening.cancel()
        if self._timer is not None:
            self._timer.cancel()
        if self._transport is not None:
            self._transport.abort()
        why = str(reason or "") or "the connection was closed"
        self.lost(ConnectionError(f"{self.address}: {why}"))

    def lost(self, error: OSError) -> None:
        while self._awaited:
            self.answer(error)

    def answer(self, reply: Any) -> None:
        """Hands a reply to the oldest command that has none."""
        if not self._awaited:
            # Such as "max number of clients reached".
            self.close(reply if isinstance(reply, Exception) else OSError("an unexpected reply"))
            return
        try:
            self._awaited.popleft()(reply)
        except Exception:  # noqa: BLE001 - One caller's trouble must not fail the others.
            log.exception("a reply from Redis could not be handled")

    async def _open(self, login: Login) -> None:
        host, port = self.address
        try:
            if port is None:
                await self._loop.create_unix_connection(lambda: self, host)
            else:
                await self._loop.create_connection(lambda: self, host, port, ssl=login.tls)
            # Nothing else is sent until these succeed, or it would run as another user.
            if login.credentials:
                reply = await self._ask_first("AUTH", *login.credentials)
                if isinstance(reply, Exception) and not login.tentative:
                    raise reply
            if login.db and (reply := await self._ask_first("SELECT", login.db)) != "OK":
                raise reply
        except (OSError, ReplyError, UnicodeError) as error:
            self.close(error)
        else:
            self.ready = not self.closed
            self.flush()

    def _ask_first(self, *command: str | float) -> asyncio.Future[Any]:
        assert self._transport is not None
        future = self._loop.create_future()
        self._awaited.appendleft(resolver(future))
        self._transport.write(pack(command))
        return future

    def _tick(self) -> None:
        """Counts ticks rather than time, so that a stall of this process is not blamed on Redis."""
        self._silent_s += _TICK_S
        limit_s = (self._transport is None and self._connect_timeout_s) or self.timeout_s
        if not self._awaited:
            self._timer = None
        elif self._silent_s >= limit_s:
            self.close(TimeoutError("no answer in time"))
        else:
            self._timer = self._loop.call_later(_TICK_S, self._tick)

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport, self._silent_s = cast(asyncio.Transport, transport), 0
        if self.closed:
            self._transport.abort()

    def connection_lost(self, error: Exception | None) -> None:
        self.close(error)

    def data_received(self, data: bytes) -> None:
        self._silent_s = 0
        reader = self._reader
        reader.feed(data)
        try:
            while (reply := reader.gets()) is not _NOT_YET:
                self.answer(reply)
        except hiredis.ProtocolError:
            self.close(OSError("what answers there is not Redis, or wants TLS"))
