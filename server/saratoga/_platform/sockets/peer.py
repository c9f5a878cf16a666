"""The sending side of one socket. Sending never waits, so a slow reader holds up nobody."""

import asyncio
import socket
from dataclasses import dataclass, field

from aiohttp import WSCloseCode
from msgspec import UNSET, Struct

from saratoga._platform.errors import Refusal
from saratoga._platform.limits import MAX_UNSENT_BYTES
from saratoga._platform.metrics import SLOW_READERS
from saratoga._platform.sockets.frames import CLOSE, encode, frame_of
from saratoga._platform.wire import error_message

CLOSE_WAIT_S = 1.5
_SPECTATOR_KERNEL_BUFFER = 64 * 1024
_BUFFERED_TURNS = 3
_BUSY_PEERS = 64


class WriteCoalescer:
    """Under load a player's acknowledgement and their opponents' moves are ready within a few
    turns of the event loop. Holding them that long makes one system call of several.
    """

    def __init__(self) -> None:
        self.peers: list[Peer] = []
        self._call_soon = asyncio.get_running_loop().call_soon

    def flush_soon(self) -> None:
        self._call_soon(self._flush, _BUFFERED_TURNS)

    def _flush(self, turns_left: int) -> None:
        if turns_left and len(self.peers) > _BUSY_PEERS:
            self._call_soon(self._flush, turns_left - 1)
            return
        peers, self.peers = self.peers, []
        for peer in peers:
            peer.write(b"")


@dataclass(slots=True, eq=False)
class Peer:
    """Writes to the transport itself: aiohttp's `send_bytes` hangs on a peer that stops reading."""

    _transport: asyncio.Transport
    _coalescer: WriteCoalescer
    address: str
    # From its first message. Set before it is checked, so that no signing out falls in between.
    token: str = field(default="", repr=False)
    player_id: str = ""  # Once that token has been checked, on a socket by which a player is here.
    binary: bool = False
    closing: bool = False
    silent_rounds: int = 0
    _buffer: bytes = b""

    @property
    def gone(self) -> bool:
        return self.closing or self._transport.is_closing()

    def write_soon(self, frames: bytes) -> None:
        if not self._buffer:
            if not (waiting := self._coalescer.peers):
                self._coalescer.flush_soon()
            waiting.append(self)
        self._buffer += frames

    def write(self, frames: bytes) -> None:
        transport, frames, self._buffer = self._transport, self._buffer + frames, b""
        if not frames or self.closing or transport.is_closing():
            return
        if transport.get_write_buffer_size() > MAX_UNSENT_BYTES:
            SLOW_READERS.inc()
            self.cut()
        else:
            transport.write(frames)

    def cut(self) -> None:
        self.closing = True
        self._transport.abort()

    def send(self, message: Struct) -> None:
        self.write(encode(message, self.binary))

    def refuse(self, refusal: Refusal, seq: int | None = None) -> None:
        self.send(error_message(refusal, seq))

    def dismiss(self, refusal: Refusal, *, removed: bool = False) -> None:
        message = error_message(refusal)
        message.removed = removed or UNSET
        self.send(message)
        self.close(WSCloseCode.TRY_AGAIN_LATER if refusal.temporary else WSCloseCode.OK)

    def close(self, code: int = WSCloseCode.OK) -> None:
        """Sends a close frame, and aborts the connection if the other side does not answer."""
        if not self.closing:
            self.write(frame_of(CLOSE, code.to_bytes(2)))
            self.closing = True
            if not self._transport.is_closing() or self._transport.get_write_buffer_size():
                asyncio.get_running_loop().call_later(CLOSE_WAIT_S, self._transport.abort)

    def hang_up(self) -> None:
        self.close()
        self._transport.close()

    def limit_kernel_buffer(self) -> None:
        """Left alone, it would grow to megabytes for a spectator who has stopped reading."""
        if not self._transport.is_closing():
            raw = self._transport.get_extra_info("socket")
            raw.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SPECTATOR_KERNEL_BUFFER)
