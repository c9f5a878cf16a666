"""The client's end of a tournament's socket."""

import asyncio
import json
import time
from collections.abc import AsyncGenerator
from contextlib import suppress
from typing import Any

from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

_RETRY_S = 0.25


async def follow(
    url: str, token: str | None, patience_s: float
) -> AsyncGenerator[dict[str, Any], None]:
    """The tournament with `you`, at each change. If it ends in a refusal, that comes last."""
    give_up_at, you = time.monotonic(), None
    while True:
        error, connected = (
            {"code": "unavailable", "message": "The server cannot be reached."},
            False,
        )
        with suppress(OSError, WebSocketException):
            async with connect(url, compression=None, proxy=None, max_queue=None) as socket:
                await socket.send(json.dumps({"type": "watch", "token": token}))
                async for frame in socket:
                    message = json.loads(frame)
                    if message["type"] == "error":
                        error = message
                    elif message["type"] == "you":
                        you, connected = message["you"], True
                    elif message["type"] == "tournament":
                        yield message["tournament"] | {"you": you}
        if connected:
            give_up_at = time.monotonic() + patience_s
        if error["code"] not in ("unavailable", "rate_limited") or time.monotonic() >= give_up_at:
            yield error
            return
        await asyncio.sleep(_RETRY_S)
