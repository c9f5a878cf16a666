"""Finds half-open sockets. aiohttp's own heartbeat would schedule a callback for every frame."""

import asyncio

from saratoga._platform.sockets.frames import PING, frame_of
from saratoga._platform.sockets.peer import Peer

_ROUNDS_BEFORE_PING = 4
_ROUNDS_BEFORE_CUT = 7
_SLICE = 32


async def ping_silent_peers(peers: set[Peer], silence_s: float) -> None:
    while True:
        await asyncio.sleep(silence_s / _ROUNDS_BEFORE_PING)
        for index, peer in enumerate(list(peers), 1):
            peer.silent_rounds += 1
            if peer.silent_rounds == _ROUNDS_BEFORE_PING:
                peer.write(frame_of(PING, b""))
            elif peer.silent_rounds == _ROUNDS_BEFORE_CUT:
                peer.cut()
            if index % _SLICE == 0:
                await asyncio.sleep(0)
