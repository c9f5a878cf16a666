"""The life of one WebSocket, from its first frame to its close."""

import asyncio
from collections.abc import Awaitable
from typing import Literal

from aiohttp import WSCloseCode, WSMsgType, web

from saratoga._base.errors import Refusal
from saratoga._base.limits import FIRST_FRAME_S, MAX_MESSAGE_BYTES, MESSAGES, Allowance
from saratoga._base.metrics import SOCKETS
from saratoga._protocol.incoming import Join, Message, Move, Ping, Watch, read_message
from saratoga._realtime.frames import PONG, frame_of
from saratoga._realtime.peer import Peer
from saratoga._realtime.player import SeatedPlayer
from saratoga._realtime.room import Room
from saratoga._runtime.wiring import Services

# Up to here an oversized frame gets an explanation; beyond, the socket closes with code 1009.
_MAX_FRAME_BYTES = 16 * MAX_MESSAGE_BYTES
_FLOOD_PAUSE_S = 0.002
_FINAL_CODES = ("replaced", "no_such_race")
_BINARY, _TEXT = WSMsgType.BINARY, WSMsgType.TEXT

Socket = web.WebSocketResponse[Literal[False]]


async def serve_socket(request: web.Request, services: Services, address: str) -> Socket:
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
        raise Refusal("bad_message", "This address is for WebSocket connections.")
    with services.limits.socket_from(address), SOCKETS.track_inprogress():
        try:
            await socket.prepare(request)
        except ConnectionError:
            raise Refusal("bad_message", "The connection closed while opening.") from None
        peer = Peer(transport, services.hub.outbox, address)
        # In a task of its own, or every frame would resume each middleware's coroutine too.
        await asyncio.create_task(_Connection(services, request.match_info["id"], peer).run(socket))
    return socket


class _Connection:
    __slots__ = ("_allowance", "_first_frame", "_peer", "_player", "_race_id", "_room", "_services")

    def __init__(self, services: Services, race_id: str, peer: Peer) -> None:
        self._services = services
        self._race_id = race_id
        self._peer = peer
        self._room: Room | None = None
        self._player: SeatedPlayer | None = None
        self._allowance = Allowance(MESSAGES) if services.limits.enforced else None
        self._first_frame = asyncio.get_running_loop().call_later(FIRST_FRAME_S, self._too_late)

    def _too_late(self) -> None:
        late = f"A socket must send join or watch within {FIRST_FRAME_S:g} seconds."
        self._peer.dismiss(Refusal("bad_message", late))

    async def run(self, socket: Socket) -> None:
        hub, peer = self._services.hub, self._peer
        hub.peers.add(peer)
        if hub.stopping:
            peer.close(WSCloseCode.SERVICE_RESTART)
        try:
            await self._receive(socket)
        finally:
            self._first_frame.cancel()
            hub.peers.discard(peer)
            peer.hang_up()
            # In a task of its own, because it must outlast both this request and a Redis outage.
            self._services.tasks.start(self._leave())

    async def _leave(self) -> None:
        hub = self._services.hub
        try:
            if self._player is not None and not hub.stopping:
                await self._player.leave()
        finally:
            if self._room is not None:
                hub.leave(self._room, self._peer)

    async def _receive(self, socket: Socket) -> None:
        peer, allowance = self._peer, self._allowance
        while True:
            kind, data, _ = await socket.receive()
            peer.silent_rounds = 0
            if kind is not _BINARY and kind is not _TEXT:
                if kind is WSMsgType.PING:
                    peer.write(frame_of(PONG, data))
                elif kind is not WSMsgType.PONG:
                    return
                await self._count_control_frame()
                continue
            if peer.closing:
                continue
            seq = None
            try:
                if self._room is None:
                    peer.binary = kind is _BINARY
                try:
                    if len(data) > MAX_MESSAGE_BYTES:
                        too_long = f"A message can have at most {MAX_MESSAGE_BYTES} bytes."
                        raise Refusal("bad_message", too_long)
                    message = read_message(data, kind is _BINARY)
                    if isinstance(message, Move):
                        seq = message.seq
                finally:
                    if allowance is not None:
                        allowance.spend()
                pending: Awaitable[None] | None
                if seq is not None and self._player is not None:
                    pending = self._player.play.move(seq, message.move)  # type: ignore[union-attr]
                else:
                    pending = self._handle(message)
                if pending is not None:
                    await pending
            except Refusal as refusal:
                await self._refuse(refusal, seq)

    async def _count_control_frame(self) -> None:
        try:
            if self._allowance is not None:
                self._allowance.spend()
        except Refusal:
            await asyncio.sleep(_FLOOD_PAUSE_S)

    async def _refuse(self, refusal: Refusal, seq: int | None) -> None:
        if self._room is None or refusal.code in _FINAL_CODES:
            self._peer.dismiss(refusal)
        elif seq is not None and self._player is not None:
            self._player.play.turn_down(seq, refusal)
        else:
            self._peer.refuse(refusal, seq)
        if refusal.code == "rate_limited":
            await asyncio.sleep(_FLOOD_PAUSE_S)

    async def _handle(self, message: Message) -> None:
        if self._room is None:
            try:
                await self._begin(message)
            except Refusal as refusal:
                self._peer.dismiss(refusal)
        elif isinstance(message, Ping):
            self._peer.send({"type": "pong", "now": self._room.now()})
        elif self._player is not None:
            await self._player.handle(message)
        elif isinstance(message, Join | Watch):
            raise Refusal("bad_message", "This socket is already watching the race.")
        else:
            raise Refusal("forbidden", "Spectators cannot play.")

    async def _begin(self, message: Message) -> None:
        self._first_frame.cancel()
        services, peer = self._services, self._peer
        if isinstance(message, Watch):
            self._room = services.hub.enter(self._race_id, peer)
            await services.hub.watch(self._room, peer)
        elif isinstance(message, Join):
            player = await services.store.players.authenticate(message.token)
            self._room = services.hub.enter(self._race_id, peer)
            await services.hub.register(self._room)
            self._player = SeatedPlayer(services, self._room, peer, player.id)
            await self._player.sit_down(player)
        else:
            raise Refusal("bad_message", "The first message must be join or watch.")
