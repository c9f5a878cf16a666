"""The client's WebSocket, to a race or a tournament, which reconnects by itself."""

import asyncio
import time
from collections.abc import AsyncGenerator, Awaitable, Callable
from contextlib import suppress
from typing import Any

import msgpack
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException

Message = dict[str, Any]
Hello = Callable[[], Awaitable[Message]]
TEMPORARY_CODES = ("unavailable", "rate_limited")
RETRY_S = 0.25
_RECONNECT_FOR_S = 60


class ServerError(Exception):
    """The server said no, or could not be reached (`unavailable`). `code` is the protocol's."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


class Link:
    """Sends `hello` on each connection, and calls `on_open` whenever the server accepts it."""

    def __init__(self, url: str, hello: Hello, on_open: Callable[[], None] | None = None) -> None:
        self.reconnects = True
        self._url = url
        self._hello = hello
        self._on_open = on_open
        self._socket: ClientConnection | None = None

    @property
    def is_open(self) -> bool:
        return self._socket is not None

    async def send(self, message: Message) -> None:
        """The message is dropped if the link is down."""
        if self._socket is not None:
            with suppress(WebSocketException):  # `messages` notices too, and reconnects.
                await self._socket.send(msgpack.packb(message))

    async def close(self) -> None:
        self.reconnects = False
        if self._socket is not None:
            await self._socket.close()

    async def messages(self) -> AsyncGenerator[Message, None]:
        """Everything that the server sends. It ends by raising ServerError: at once if the first
        connection fails or a refusal is final, and otherwise after a minute without a connection.
        """
        # Iterating over `connect` reconnects too, but it never gives up, and it does not pause
        # after a server has taken the connection only to answer `unavailable`.
        give_up_at = time.monotonic()
        while True:
            error = ServerError("unavailable", "The server cannot be reached.")
            hello = await self._hello()
            with suppress(OSError, WebSocketException):
                # With a bounded queue, a slow caller would leave the server's pings unanswered.
                async with connect(self._url, compression=None, proxy=None, max_queue=None) as ws:
                    await ws.send(msgpack.packb(hello))
                    async for frame in ws:
                        message = msgpack.unpackb(frame)  # type: ignore[arg-type]
                        if message["type"] == "error" and self._closes_socket(message):
                            error = ServerError(message["code"], message["message"])
                            self.reconnects &= error.code in TEMPORARY_CODES
                        elif self._socket is None:
                            self._socket = ws
                            if self._on_open:
                                self._on_open()
                        yield message
            if self._socket is not None:
                self._socket, give_up_at = None, time.monotonic() + _RECONNECT_FOR_S
            if not self.reconnects or time.monotonic() >= give_up_at:
                raise error
            await asyncio.sleep(RETRY_S)

    def _closes_socket(self, error: Message) -> bool:
        ends_seat = error["code"] in ("replaced", "no_such_race") or error.get("removed", False)
        return self._socket is None or ends_seat
