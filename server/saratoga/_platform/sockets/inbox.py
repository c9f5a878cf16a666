"""The receiving side of one socket: its messages, handled one at a time and in order.

Nearly every frame is a move, short and whole, and waking a coroutine for it costs more than
validating it. So such a frame is handled as it is read, and aiohttp is given all the rest.
Flat out, a move costs 77 µs with this reader and 94 µs without (on a loaded machine).
"""

import asyncio
from collections.abc import Awaitable, Coroutine
from typing import Any, Literal, Protocol

from aiohttp import WSCloseCode, WSMsgType, web
from websockets.frames import apply_mask  # type: ignore[attr-defined]

from saratoga._platform.errors import Refusal
from saratoga._platform.limits import Allowance
from saratoga._platform.logs import log
from saratoga._platform.sockets.frames import BINARY, PONG, TEXT, frame_of
from saratoga._platform.sockets.masking import MASKED, MaskCheck
from saratoga._platform.sockets.peer import Peer

FLOOD_PAUSE_S = 0.002
_LONGEST_SHORT = 125
_SHORT_HEADER = 6  # The opcode, the length and the mask.
# The first message is left to aiohttp, which may have been given some of it with the handshake.
_UNTIL_THE_FIRST = 1


class Socket(web.WebSocketResponse[Literal[False]]):
    """Only for reading. Its Peer does all the writing, the close frame included."""

    peer: Peer

    async def close(
        self, *, code: int = WSCloseCode.OK, message: bytes = b"", drain: bool = True
    ) -> bool:
        # aiohttp's `close` would raise on the closed transport, and leave a reference cycle.
        self.peer.close(code)
        return True


class Connection(Protocol):
    allowance: Allowance | None

    def receive(self, data: bytes, binary: bool) -> Awaitable[None] | None:
        """The next frame is handled once what this returns has been awaited."""

    def closed(self) -> Coroutine[Any, Any, None]: ...


class Inbox(asyncio.Protocol):
    """Stands between the transport and aiohttp's protocol."""

    __slots__ = ("_aiohttp", "_connection", "_masks", "_peer", "_unhandled", "_work")

    def __init__(self, aiohttp: asyncio.Protocol, peer: Peer, connection: Connection) -> None:
        self._aiohttp = aiohttp
        self._peer = peer
        self._connection = connection
        self._masks = MaskCheck()
        # Bytes given to aiohttp that it has not yet returned as messages. While there are any,
        # later frames go to aiohttp too, which keeps them in order. The extra headers of a
        # fragmented message are never counted off, so after one all frames go to aiohttp.
        self._unhandled = _UNTIL_THE_FIRST
        self._work: asyncio.Task[None] | None = None

    def data_received(self, data: bytes) -> None:
        peer, at, total = self._peer, 0, len(data)
        while at + _SHORT_HEADER <= total and not (self._unhandled or self._work or peer.closing):
            binary, size, start = data[at] == BINARY, data[at + 1] ^ MASKED, at + _SHORT_HEADER
            if not (binary or data[at] == TEXT) or size > _LONGEST_SHORT or start + size > total:
                break
            payload = apply_mask(data[start : start + size], data[start - 4 : start])
            if not (binary or payload.isascii()):
                break
            at = start + size
            peer.silent_rounds = 0
            if work := self._connection.receive(payload, binary):
                self._work = asyncio.create_task(self._finish(work))
        if at < total:
            if not self._masks.passes(data[at:]):
                peer.close(WSCloseCode.PROTOCOL_ERROR)
            self._unhandled += total - at
            self._aiohttp.data_received(data[at:])

    async def read_the_rest(self, socket: Socket) -> None:
        """Handles what aiohttp has parsed, until the socket closes and all its work is done."""
        peer, connection, extra = self._peer, self._connection, _UNTIL_THE_FIRST
        try:
            while True:
                kind, data, _ = await socket.receive()
                while self._work:
                    await self._work
                peer.silent_rounds = 0
                if kind is WSMsgType.BINARY or kind is WSMsgType.TEXT:
                    binary = kind is WSMsgType.BINARY
                    if not (binary or _is_utf8(data)):
                        peer.close(WSCloseCode.INVALID_TEXT)
                    if not peer.closing and (work := connection.receive(data, binary)):
                        await self._finish(work)
                elif kind is WSMsgType.PING or kind is WSMsgType.PONG:
                    if kind is WSMsgType.PING:
                        peer.write(frame_of(PONG, data))
                    await self._count_control_frame()
                else:
                    return
                self._unhandled -= _size_on_the_wire(len(data)) + extra
                extra = 0
        finally:
            if self._work:
                self._work.cancel()

    async def _count_control_frame(self) -> None:
        try:
            if self._connection.allowance is not None:
                self._connection.allowance.spend()
        except Refusal:
            await asyncio.sleep(FLOOD_PAUSE_S)

    async def _finish(self, work: Awaitable[None]) -> None:
        try:
            await work
        except Exception:  # noqa: BLE001 - Whatever it was, this socket cannot go on.
            log.exception("a message could not be handled")
            self._peer.hang_up()
        self._work = None

    def eof_received(self) -> bool | None:
        return self._aiohttp.eof_received()

    def connection_lost(self, exc: Exception | None) -> None:
        self._aiohttp.connection_lost(exc)

    def pause_writing(self) -> None:
        self._aiohttp.pause_writing()

    def resume_writing(self) -> None:
        self._aiohttp.resume_writing()


def _is_utf8(data: bytes) -> bool:
    try:
        data.decode()
    except UnicodeDecodeError:
        return False
    return True


def _size_on_the_wire(size: int) -> int:
    return _SHORT_HEADER + size + (2 if size > _LONGEST_SHORT else 0)
