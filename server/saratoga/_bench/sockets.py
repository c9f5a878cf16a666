"""The load generator's WebSocket client. A library's would cost more than the server it tests."""

import asyncio
from typing import Any

import msgspec

from saratoga._platform.errors import OperatorError
from saratoga._platform.sockets.frames import BINARY, PING, PONG

_HANDSHAKE = (
    "GET /ws/{} HTTP/1.1\r\nHost: bench\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    "X-Forwarded-For: {}\r\n"
    "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: c2FyYXRvZ2EgYmVuY2ghIQ==\r\n\r\n"
)


class Heard(msgspec.Struct, gc=False):
    type: str
    seq: int = 0
    player: str = ""
    message: str = ""
    round: int = 0


_encode, _decode = msgspec.msgpack.Encoder().encode, msgspec.msgpack.Decoder(Heard).decode


def _frame(opcode: int, payload: bytes) -> bytes:
    """Its mask is all zeros. The payload must be under 126 bytes, as all of the generator's are."""
    return bytes((opcode, 0x80 | len(payload), 0, 0, 0, 0)) + payload


class BareSocket(asyncio.Protocol):
    """Calls `heard` for each message. `started` is set by the first board, or by a lost line."""

    def __init__(self, address: str = "127.0.0.1") -> None:
        self._address = address
        self._unread = b""
        self._upgraded = asyncio.get_running_loop().create_future()
        self.started = asyncio.Event()
        self.failure: str | None = None
        self.race_bytes = 0
        self._transport: asyncio.Transport | None = None

    async def open(self, port: int, race_id: str, *greetings: dict[str, Any]) -> None:
        await self.connect(port, f"races/{race_id}", *greetings)

    async def connect(self, port: int, path: str, *greetings: dict[str, Any]) -> None:
        loop = asyncio.get_running_loop()
        self._transport, _ = await loop.create_connection(lambda: self, "127.0.0.1", port)
        self._write(_HANDSHAKE.format(path, self._address).encode())
        if b" 101 " not in await self._upgraded:
            raise OperatorError("The server refused one of the benchmark's sockets.")
        for message in greetings:
            self.send(message)

    def send(self, message: dict[str, Any]) -> None:
        self._write(_frame(BINARY, _encode(message)))

    def close(self) -> None:
        if self._transport is not None:
            self._transport.abort()

    def _write(self, data: bytes) -> None:
        if self._transport is not None and not self._transport.is_closing():
            self._transport.write(data)

    def connection_lost(self, exc: Exception | None) -> None:
        self.failure = self.failure or "a socket was closed"
        self.started.set()
        if not self._upgraded.done():
            self._upgraded.set_result(b"")

    def data_received(self, data: bytes) -> None:
        data, at = self._unread + data, 0
        if not self._upgraded.done():
            head, whole, rest = data.partition(b"\r\n\r\n")
            if not whole:
                self._unread = data
                return
            self._upgraded.set_result(head)
            data = rest
        while len(data) - at >= 2:
            size, start = data[at + 1], at + 2
            if size == 126:
                size, start = int.from_bytes(data[start : start + 2]), start + 2
            if start + size > len(data):
                break
            opcode, payload, at = data[at], data[start : start + size], start + size
            if opcode == BINARY:
                message = _decode(payload)
                if message.type == "error":
                    self.failure = message.message
                elif message.type == "board" and not self.started.is_set():
                    self.started.set()
                elif message.type in ("race", "patch"):
                    self.race_bytes += size
                else:
                    self.heard(message)
            elif opcode == PING:
                self._write(_frame(PONG, payload))
        self._unread = data[at:]

    def heard(self, message: Heard) -> None:
        pass
