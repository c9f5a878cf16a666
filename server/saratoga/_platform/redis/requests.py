"""Commands on their way to a node, and the redirections that they follow."""

import asyncio
from collections.abc import Callable, Sequence
from typing import Any

from saratoga._platform.redis.connection import Command, Connection, OnReply, ReplyError, pack
from saratoga._platform.redis.pool import Pool
from saratoga._platform.redis.url import Address

_FIRST_PAUSE_S, _LONGEST_PAUSE_S = 0.005, 0.1
_ASKING, _MULTI, _EXEC = pack(("ASKING",)), pack(("MULTI",)), pack(("EXEC",))


class Request:
    """A command on its way. It is sent again only when Redis has said that it did not run.

    `on_reply` is called once, and never from within `send`: with the reply, or with what
    `on_error` makes of the error.
    """

    __slots__ = (
        "_node",
        "_on_error",
        "_on_reply",
        "_packed",
        "_pool",
        "_slot",
        "_tries",
        "_waited_s",
    )

    ignores_pause = False

    def __init__(
        self,
        pool: Pool,
        slot: int | None,
        packed: bytes,
        on_reply: OnReply,
        on_error: Callable[[Exception], object],
    ) -> None:
        self._pool = pool
        self._slot = slot
        self._packed = packed
        self._on_reply = on_reply
        self._on_error = on_error
        self._tries = 0
        self._waited_s = 0.0

    def send(self, asked_node: Address | None = None) -> None:
        pool, slot = self._pool, self._slot
        node = asked_node or (pool.any_primary() if slot is None else pool.topology.owner(slot))
        if pool.paused is not None and not self.ignores_pause:
            asyncio.get_running_loop().call_soon(self._fail, pool.paused)
            return
        if node is None or pool.closed:
            self._send_later(pool.topology.problem)
            return
        self._node = node
        connection = pool.connection(node)
        if asked_node:
            connection.send(_ASKING, lambda _: None)
        self._write(connection)

    def _write(self, connection: Connection) -> None:
        connection.send(self._packed, self._answered)

    def _answered(self, reply: Any) -> None:
        if not isinstance(reply, Exception):
            self._on_reply(reply)
        elif not (isinstance(reply, ReplyError) and self._recover(reply)):
            if isinstance(reply, OSError):
                self._pool.topology.refresh_soon()
            self._fail(reply)

    def _fail(self, error: Exception) -> None:
        self._on_reply(self._on_error(error))

    def _recover(self, error: ReplyError) -> bool:
        code, topology = error.code, self._pool.topology
        if code in ("MOVED", "ASK") and (target := topology.follow(str(error), self._node)):
            self._tries += 1
            if self._tries % 3:  # Two nodes can point at each other for a moment.
                self.send(target[1] if code == "ASK" else None)
            else:
                self._send_later(error)
        elif code in ("TRYAGAIN", "CLUSTERDOWN"):
            self._send_later(error)
        else:
            if code == "READONLY":
                # A hosted service points its name at the new primary, so look it up again.
                self._pool.connection(self._node).close(error)
            return False
        return True

    def _send_later(self, error: Exception) -> None:
        loop = asyncio.get_running_loop()
        if self._pool.closed or self._waited_s >= self._pool.timeout_s:
            loop.call_soon(self._fail, error)
            return
        self._pool.topology.refresh_soon()
        pause_s = min(max(self._waited_s, _FIRST_PAUSE_S), _LONGEST_PAUSE_S)
        self._waited_s += pause_s
        loop.call_later(pause_s, self.send)


class UnpausedRequest(Request):
    __slots__ = ()
    ignores_pause = True


class ScriptRequest(Request):
    __slots__ = ("source",)
    source: str

    def _recover(self, error: ReplyError) -> bool:
        if error.code != "NOSCRIPT":
            return super()._recover(error)
        # The count of words, then EVALSHA and the digest on two lines each, then the rest.
        count, *_, rest = self._packed.split(b"\r\n", 5)
        head = pack(("EVAL", self.source)).partition(b"\r\n")[2]
        self._packed = b"%b\r\n%b%b" % (count, head, rest)
        self.send()
        return True


class BatchRequest(Request):
    """Commands for one slot, run in order. The reply is the list of theirs.

    On a cluster they form a MULTI, or a slot on the move could redirect some and run the others.
    """

    __slots__ = ("_count", "_replies")

    def __init__(
        self,
        pool: Pool,
        slot: int | None,
        commands: Sequence[Command],
        on_reply: OnReply,
        on_error: Callable[[Exception], object],
    ) -> None:
        packed = [pack(tuple(command)) for command in commands]
        if pool.topology.sharded and len(packed) > 1:
            packed = [_MULTI, *packed, _EXEC]
        super().__init__(pool, slot, b"".join(packed), on_reply, on_error)
        self._count = len(packed)

    def _write(self, connection: Connection) -> None:
        self._replies: list[Any] = []
        connection.send(self._packed, self._collect, self._count)

    def _collect(self, reply: Any) -> None:
        replies = self._replies
        replies.append(reply)
        if len(replies) < self._count:
            return
        error = _first_error(replies)
        if self._count > 1 and not self._pool.topology.sharded and error:
            self._fail(error)  # The others may have run.
        elif error:
            self._answered(error)
        elif self._count > 1 and self._pool.topology.sharded:
            error = _first_error(reply)
            self._on_reply(self._on_error(error) if error else reply)
        else:
            self._on_reply(replies)


def _first_error(replies: list[Any]) -> Exception | None:
    for reply in replies:
        if isinstance(reply, Exception):
            return reply
    return None
