"""Commands on their way to a node, and the redirections that they follow."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from saratoga._platform.redis.connection import OnReply, ReplyError, pack
from saratoga._platform.redis.pool import Pool
from saratoga._platform.redis.url import Address

_FIRST_PAUSE_S, _LONGEST_PAUSE_S = 0.005, 0.1
_ASKING = pack(("ASKING",))


@dataclass(slots=True, eq=False)
class Request:
    """A command on its way. It is sent again only when Redis has said that it did not run.

    `on_reply` is called once, and never from within `send`: with the reply, or with what
    `on_error` makes of the error.
    """

    _pool: Pool
    _slot: int | None
    _packed: bytes
    _on_reply: OnReply
    _on_error: Callable[[Exception], object]
    script: str | None = None  # The source of an EVALSHA, for a node that does not know it.
    ignores_pause: bool = False
    _tries: int = 0
    _waited_s: float = 0
    _node: Address = field(init=False)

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
        elif code == "NOSCRIPT" and self.script:
            # The count of words, then EVALSHA and the digest on two lines each, then the rest.
            count, *_, rest = self._packed.split(b"\r\n", 5)
            head = pack(("EVAL", self.script)).partition(b"\r\n")[2]
            self._packed = b"%b\r\n%b%b" % (count, head, rest)
            self.send()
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
