"""The aiohttp side of every WebSocket: opening it, reading its frames, and closing it."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any, Literal, Protocol

from aiohttp import WSCloseCode, WSMsgType, web

from saratoga._base.errors import BadMessage, Refusal
from saratoga._base.limits import MAX_MESSAGE_BYTES, Allowance, Limits
from saratoga._base.metrics import SOCKETS
from saratoga._base.tasks import Tasks
from saratoga._realtime.frames import PONG, frame_of
from saratoga._realtime.peer import Peer, WriteCoalescer

FLOOD_PAUSE_S = 0.002
# Up to here an oversized frame gets an explanation; beyond, the socket closes with code 1009.
_MAX_FRAME_BYTES = 16 * MAX_MESSAGE_BYTES
_BINARY, _TEXT = WSMsgType.BINARY, WSMsgType.TEXT

Socket = web.WebSocketResponse[Literal[False]]


class Connection(Protocol):
    allowance: Allowance | None

    def receive(self, data: bytes, binary: bool) -> Awaitable[None] | None:
        """The next frame is read once what this returns has been awaited."""

    def closed(self) -> Coroutine[Any, Any, None]: ...


class Transport:
    def __init__(self, limits: Limits, tasks: Tasks) -> None:
        self.peers: set[Peer] = set()
        self.stopping = False
        self._limits = limits
        self._tasks = tasks
        self._coalescer = WriteCoalescer()

    async def serve(
        self, request: web.Request, address: str, connect: Callable[[Peer], Connection]
    ) -> Socket:
        socket: Socket = web.WebSocketResponse(
            max_msg_size=_MAX_FRAME_BYTES,
            compress=False,
            autoclose=False,
            autoping=False,
            decode_text=False,
            timeout=1,
        )
        transport = request.transport
        if transport is None or not socket.can_prepare(request):
            raise BadMessage("This address is for WebSocket connections.")
        with self._limits.socket_from(address), SOCKETS.track_inprogress():
            try:
                await socket.prepare(request)
            except ConnectionError:
                raise BadMessage("The connection closed while opening.") from None
            peer = Peer(transport, self._coalescer, address)
            # In a task of its own, or every frame would resume each middleware's coroutine too.
            await asyncio.create_task(self._run(socket, peer, connect(peer)))
        return socket

    async def _run(self, socket: Socket, peer: Peer, connection: Connection) -> None:
        self.peers.add(peer)
        if self.stopping:
            peer.close(WSCloseCode.SERVICE_RESTART)
        try:
            await _read_frames(socket, peer, connection)
        finally:
            self.peers.discard(peer)
            peer.hang_up()
            # In a task of its own, because it must outlast both this request and a Redis outage.
            self._tasks.start(connection.closed())

    def close_sockets(self) -> None:
        self.stopping = True
        for peer in self.peers:
            peer.close(WSCloseCode.SERVICE_RESTART)


async def _read_frames(socket: Socket, peer: Peer, connection: Connection) -> None:
    while True:
        kind, data, _ = await socket.receive()
        peer.silent_rounds = 0
        if kind is _BINARY or kind is _TEXT:
            if not peer.closing and (pending := connection.receive(data, kind is _BINARY)):
                await pending
            continue
        if kind is WSMsgType.PING:
            peer.write(frame_of(PONG, data))
        elif kind is not WSMsgType.PONG:
            return
        try:
            if connection.allowance is not None:
                connection.allowance.spend()
        except Refusal:
            await asyncio.sleep(FLOOD_PAUSE_S)
