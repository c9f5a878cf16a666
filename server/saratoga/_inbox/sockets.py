"""The socket that each of a player's pages keeps, on which their news is pushed."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable

from saratoga._inbox import wire
from saratoga._inbox.presence import Presence
from saratoga._inbox.service import Inboxes
from saratoga._inbox.topics import Page, Refresh, Topics
from saratoga._platform.errors import BadMessage, RateLimited
from saratoga._platform.ids import derived_id, is_id
from saratoga._platform.process import Platform
from saratoga._platform.receiver import Receiver
from saratoga._platform.sockets.peer import Peer
from saratoga._players.store import lasting_keys
from saratoga._players.store.players import Players
from saratoga_engine import phrase

MAX_PAGES = 32  # Of one player, on one process.
_READS_AT_ONCE = 8  # When a large club has news, moves must not queue behind its members' reads.
_REST_S = 0.1
_INVITATIONS = ("challenge", "challenge_turn")

# The names of the topics that a page should follow.
Interest = Callable[[Page], Awaitable[Iterable[str]]]


class Pages:
    """Those that are open on this process."""

    def __init__(
        self, platform: Platform, players: Players, inboxes: Inboxes, presence: Presence
    ) -> None:
        self.platform = platform
        self._players = players
        self._inboxes = inboxes
        self._presence = presence
        self._own = Topics(platform, lasting_keys.inbox, self._refresh, _REST_S)
        self._others: list[tuple[Interest, Topics]] = []
        self._reading = asyncio.Semaphore(_READS_AT_ONCE)

    def offer(
        self, interest: Interest, channel_of: Callable[[str], str], refresh: Refresh, rest_s: float
    ) -> None:
        """Adds a kind of topic. `interest` is asked again after `InboxStore.announce`."""
        self._others.append((interest, Topics(self.platform, channel_of, refresh, rest_s)))

    async def push_inboxes(self, _name: str, pages: list[Page], news: bool) -> None:
        """The `Refresh` of a topic that is one of `Inboxes.sources`."""
        for page in pages if news else ():
            self._own.wake(page.player_id)

    async def admit(self, peer: Peer, hello: wire.Listen) -> Page:
        if not all(is_id(id_) for id_ in (hello.club, hello.tournament) if id_ is not None):
            raise BadMessage("club and tournament must be ids.")
        peer.token = hello.token
        peer.player_id = (await self._players.authenticate(hello.token)).id
        await self._presence.renew([peer.player_id])
        return Page(peer, hello, peer.player_id)

    async def enter(self, page: Page) -> None:
        if self.platform.limits.enforced and self._own.followers(page.player_id) >= MAX_PAGES:
            most = phrase("At most {limit} of your pages can listen at once.", limit=MAX_PAGES)
            raise RateLimited(most, 5)
        page.peer.send(wire.ListeningMessage(self.platform.database.estimated_now()))
        await self._own.follow(page, [page.player_id])

    async def leave(self, page: Page) -> None:
        for topics in (self._own, *(topics for _, topics in self._others)):
            await topics.follow(page, [])

    async def _refresh(self, player_id: str, pages: list[Page], news: bool) -> None:
        async with self._reading:
            account = await self._players.account_state(player_id)
            wishes = [(t, p, await interest(p)) for interest, t in self._others for p in pages]
        if not account.good:
            for page in pages:
                page.peer.close()  # It is told why when it comes back.
            return
        for topics, page, names in wishes:
            await topics.follow(page, names)
        async with self._reading:
            view = await self._inboxes.view(player_id)
        unread = [notice for notice in view.notices if not notice.read]
        challenge = next((notice for notice in unread if notice.kind in _INVITATIONS), None)
        message = wire.InboxMessage(len(unread), challenge, derived_id(repr(view.notices)))
        for page in pages:
            page.tell("inbox", message)


class Listener(Receiver[wire.Listen]):
    def __init__(self, pages: Pages, peer: Peer) -> None:
        super().__init__(pages.platform, peer, wire.Listen)
        self._pages = pages
        self._page: Page | None = None

    async def begin(self, hello: wire.Listen) -> None:
        self._page = await self._pages.admit(self.peer, hello)
        await self._pages.enter(self._page)

    async def closed(self) -> None:
        await super().closed()
        if self._page is not None:
            await self._pages.leave(self._page)
