"""Sends the same messages to many sockets, a slice at a time, serving players in between."""

import asyncio
from collections.abc import Callable, Hashable

from msgspec import Struct

from saratoga._platform.sockets.frames import MAX_BURST, Broadcast
from saratoga._platform.sockets.peer import Peer
from saratoga._platform.tasks import Tasks

_SLICE = 64


class Fanout:
    def __init__(self, tasks: Tasks, greeting: Callable[[], list[Struct]]) -> None:
        """`greeting` gives the present state, for those who have just arrived."""
        self._tasks = tasks
        self._greeting = greeting
        self._peers: set[Peer] = set()
        self._arrivals: set[Peer] = set()
        self._unsent: dict[Hashable, Struct] = {}
        self._sending = False

    def __len__(self) -> int:
        return len(self._peers) + len(self._arrivals)

    def everyone(self) -> set[Peer]:
        return self._peers | self._arrivals

    def add(self, peer: Peer) -> None:
        self._arrivals.add(peer)
        self._start()

    def remove(self, peer: Peer) -> None:
        self._peers.discard(peer)
        self._arrivals.discard(peer)

    def post(self, message: Struct, replacing: Hashable | None = None) -> None:
        """Under load, it takes the place of an unsent message with the same `replacing` key."""
        busy = len(self._peers) > _SLICE or len(self._unsent) > MAX_BURST
        key = replacing if replacing and busy else id(message)
        self._unsent.pop(key, None)
        self._unsent[key] = message
        self._start()

    def _start(self) -> None:
        if not self._sending:
            self._sending = True
            self._tasks.start(self._send())

    async def _send(self) -> None:
        try:
            while self._unsent or self._arrivals:
                rounds = []
                if self._unsent:
                    rounds.append((list(self._peers), Broadcast(*self._unsent.values())))
                if self._arrivals:
                    rounds.append((list(self._arrivals), Broadcast(*self._greeting())))
                self._peers |= self._arrivals
                self._unsent, self._arrivals = {}, set()
                for peers, news in rounds:
                    for start in range(0, len(peers), _SLICE):
                        for peer in peers[start : start + _SLICE]:
                            peer.write(news[peer.binary])
                        await asyncio.sleep(0)
        finally:
            self._sending = False
