"""Keeps open pages up to date with something that has a channel, such as an inbox or a club."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass, field

from aiohttp import WSCloseCode
from msgspec import Struct

from saratoga._inbox.wire import Listen
from saratoga._platform.errors import Unavailable
from saratoga._platform.process import Platform
from saratoga._platform.sockets.peer import Peer
from saratoga._platform.tasks import RETRY_S


@dataclass(slots=True, eq=False)
class Page:
    """A socket, once it has said whose it is."""

    peer: Peer
    hello: Listen
    player_id: str
    sent: dict[str, Struct] = field(default_factory=dict)  # The latest message on each subject.

    def tell(self, subject: str, message: Struct) -> bool:
        """False, with nothing sent, if the page knows that already."""
        if self.sent.get(subject) == message:
            return False
        self.sent[subject] = message
        self.peer.send(message)
        return True


# Given a topic's name, the pages to bring up to date, and whether its channel has had news.
Refresh = Callable[[str, list[Page], bool], Awaitable[None]]


@dataclass(slots=True, eq=False)
class _Topic:
    pages: set[Page] = field(default_factory=set)
    due: set[Page] = field(default_factory=set)
    news: bool = False
    wake: asyncio.Event = field(default_factory=asyncio.Event)
    subscribed: asyncio.Event = field(default_factory=asyncio.Event)

    def resync(self) -> None:
        if self.subscribed.is_set():
            self.heard("")
        self.subscribed.set()

    def heard(self, message: str) -> None:
        self.news = True
        self.wake.set()


class Topics:
    """Of one kind. However many pages follow one, a process subscribes and refreshes once."""

    def __init__(
        self, platform: Platform, channel_of: Callable[[str], str], refresh: Refresh, rest_s: float
    ) -> None:
        """News that comes within `rest_s` of a refresh shares the next one."""
        self._subscriber, self._tasks = platform.subscriber, platform.tasks
        self._channel_of = channel_of
        self._refresh = refresh
        self._rest_s = rest_s
        self._topics: dict[str, _Topic] = {}
        self._followed: dict[Page, set[str]] = {}

    async def follow(self, page: Page, names: Iterable[str]) -> None:
        """Has it follow just these. What is read after this returns misses no news of them."""
        wanted = set() if page.peer.gone else set(names)
        for name in self._followed.pop(page, set()) - wanted:
            if topic := self._topics.get(name):
                topic.pages.discard(page)
                topic.wake.set()
        if wanted:
            self._followed[page] = wanted
        topics = [self._topics.get(name) or self._open(name) for name in wanted]
        for topic in topics:
            topic.pages.add(page)
            topic.due.add(page)
            topic.wake.set()
        for topic in topics:
            await topic.subscribed.wait()

    def followers(self, name: str) -> int:
        return len(self._topics[name].pages) if name in self._topics else 0

    def wake(self, name: str) -> None:
        """As if its channel had news."""
        if topic := self._topics.get(name):
            topic.heard("")

    def _open(self, name: str) -> _Topic:
        topic = self._topics[name] = _Topic()
        self._subscriber.subscribe(self._channel_of(name), topic, role=self)
        self._tasks.start(self._serve(name, topic))
        return topic

    async def _serve(self, name: str, topic: _Topic) -> None:
        try:
            await topic.subscribed.wait()
            while topic.pages:
                await topic.wake.wait()
                topic.wake.clear()
                await self._serve_once(name, topic)
        finally:
            del self._topics[name]
            self._subscriber.unsubscribe(self._channel_of(name), role=self)
            for page in topic.pages:
                page.peer.close(WSCloseCode.TRY_AGAIN_LATER)

    async def _serve_once(self, name: str, topic: _Topic) -> None:
        news, pages = topic.news, topic.pages if topic.news else topic.due & topic.pages
        topic.news, topic.due = False, set()
        if pages:
            try:
                await self._refresh(name, list(pages), news)
                await asyncio.sleep(self._rest_s if news else 0)
            except Unavailable:
                await asyncio.sleep(RETRY_S)
                topic.heard("")
