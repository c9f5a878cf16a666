"""The aiohttp side of every WebSocket: opening it, checking that it is alive, and closing it."""

import asyncio
from collections.abc import Callable

from aiohttp import WSCloseCode, web

from saratoga._platform.errors import BadMessage
from saratoga._platform.limits import MAX_MESSAGE_BYTES, Limits
from saratoga._platform.metrics import SOCKETS
from saratoga._platform.sockets.frames import PING, frame_of
from saratoga._platform.sockets.inbox import Connection, Inbox, Socket
from saratoga._platform.sockets.peer import Peer, WriteCoalescer
from saratoga._platform.tasks import Tasks

# Up to here an oversized frame gets an explanation; beyond, the socket closes with code 1009.
_MAX_FRAME_BYTES = 16 * MAX_MESSAGE_BYTES
_CLOSED_EARLY = "The connection closed while opening."
_ROUNDS_BEFORE_PING, _ROUNDS_BEFORE_CUT = 4, 7
_SLICE = 32


class Transport:
    def __init__(self, limits: Limits, tasks: Tasks) -> None:
        self.peers: set[Peer] = set()
        self.stopping = False
        self._limits = limits
        self._tasks = tasks
        self._coalescer = WriteCoalescer()

    async def serve(
        self,
        request: web.Request,
        address: str,
        connect: Callable[[Peer], Connection],
        *,
        idle: bool = False,
    ) -> Socket:
        socket = Socket(
            max_msg_size=_MAX_FRAME_BYTES,
            compress=False,
            autoclose=False,
            autoping=False,
            decode_text=False,
        )
        transport = request.transport
        if transport is None:
            raise BadMessage(_CLOSED_EARLY)
        with self._limits.socket_from(address, idle=idle), SOCKETS.track_inprogress():
            try:
                await socket.prepare(request)
            except web.HTTPBadRequest:
                raise BadMessage("This address is for WebSocket connections.") from None
            except ConnectionError:
                raise BadMessage(_CLOSED_EARLY) from None
            peer = socket.peer = Peer(transport, self._coalescer, address)
            connection = connect(peer)
            inbox = Inbox(request.protocol, peer, connection)
            transport.set_protocol(inbox)
            await self._run(socket, peer, inbox, connection)
        return socket

    async def _run(self, socket: Socket, peer: Peer, inbox: Inbox, connection: Connection) -> None:
        self.peers.add(peer)
        if self.stopping:
            peer.close(WSCloseCode.SERVICE_RESTART)
        try:
            await inbox.read_the_rest(socket)
        finally:
            self.peers.discard(peer)
            peer.hang_up()
            # In a task of its own, because it must outlast both this request and a Redis outage.
            self._tasks.start(connection.closed())

    def close_sockets(self) -> None:
        self.stopping = True
        for peer in self.peers:
            peer.close(WSCloseCode.SERVICE_RESTART)

    async def ping_silent_peers(self, silence_s: float) -> None:
        """Finds half-open sockets. aiohttp's heartbeat would schedule a callback for each frame."""
        while True:
            await asyncio.sleep(silence_s / _ROUNDS_BEFORE_PING)
            for index, peer in enumerate(list(self.peers), 1):
                peer.silent_rounds += 1
                if peer.silent_rounds == _ROUNDS_BEFORE_PING:
                    peer.write(frame_of(PING, b""))
                elif peer.silent_rounds == _ROUNDS_BEFORE_CUT:
                    peer.cut()
                if index % _SLICE == 0:
                    await asyncio.sleep(0)
