"""Closes this process's sockets whose token has been signed out."""

import asyncio
from collections import defaultdict
from functools import partial

from saratoga._platform.errors import SignedOut
from saratoga._platform.ids import is_id
from saratoga._platform.sockets.peer import Peer
from saratoga._platform.tasks import Tasks, persist
from saratoga._players.store.tokens import TokenStore, owner_of

_GATHER_S = 0.02  # One reconnection to Redis renews every bucket's subscription.


class SignOuts:
    """Listens to each bucket's channel, which names the players whose tokens were withdrawn."""

    def __init__(self, tokens: TokenStore, peers: set[Peer], tasks: Tasks) -> None:
        self._tokens = tokens
        self._peers = peers
        self._tasks = tasks
        self._suspects: set[str] = set()
        self._missed_news = False
        self._wake = asyncio.Event()

    def heard(self, message: str) -> None:
        self._suspects.add(message)
        self._wake.set()

    def resync(self) -> None:
        self._missed_news = True
        self._wake.set()

    async def run(self) -> None:
        while True:
            await self._wake.wait()
            if self._missed_news:
                await asyncio.sleep(_GATHER_S)
            self._wake.clear()
            sockets = defaultdict(list)
            for peer in self._peers:
                if (owner := owner_of(peer.token)) in self._suspects or self._missed_news:
                    sockets[owner].append(peer)
            self._suspects, self._missed_news = set(), False
            for player_id in filter(is_id, sockets):
                self._tasks.start(persist(partial(self._check, player_id, sockets[player_id])))

    async def _check(self, player_id: str, peers: list[Peer]) -> None:
        tokens = await self._tokens.read(player_id)
        for peer in peers:
            # A deleted account has no tokens either, but its races tell its sockets so.
            if tokens.first is not None and not tokens.has(peer.token):
                peer.dismiss(SignedOut())
