"""Paces the sockets that are joining, as when a whole server's players come back at once."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, nullcontext

from saratoga._platform.errors import Unavailable
from saratoga._platform.sockets.peer import Peer

_AT_ONCE = 32
# Under the 10 s that the page waits for an answer, so that it never hangs up on work in progress.
_LONGEST_WAIT_S = 7
_BUSY = "The server is letting many people in. Trying again is safe."


class Admission:
    """Admits a few at a time, in order. If all were served at once, all would time out."""

    def __init__(self) -> None:
        self._turns = asyncio.Semaphore(_AT_ONCE)

    @asynccontextmanager
    async def turn(self, peer: Peer) -> AsyncIterator[None]:
        try:
            async with asyncio.timeout(_LONGEST_WAIT_S) if self._turns.locked() else nullcontext():
                await self._turns.acquire()
        except TimeoutError:
            raise Unavailable(_BUSY) from None
        try:
            if peer.gone:
                raise Unavailable(_BUSY)
            yield
        finally:
            self._turns.release()
