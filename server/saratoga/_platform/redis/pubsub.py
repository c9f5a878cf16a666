"""Subscriptions: one connection to each node that holds a channel which this process wants."""

import asyncio
from collections.abc import Callable, Hashable
from typing import Any, Protocol

from saratoga._platform.logs import log
from saratoga._platform.redis.connection import Connection, ReplyError, pack
from saratoga._platform.redis.database import Database
from saratoga._platform.redis.url import Address
from saratoga._platform.tasks import RETRY_S, wait_for_event

_PING_EVERY_S = 1
_SETTLE_S = 0.02


class Listener(Protocol):
    def resync(self) -> None:
        """The subscription is new, so anything published until now was missed."""

    def heard(self, message: str) -> None: ...


class _Audience(dict[Hashable, Listener]):
    """One channel's listeners, by their roles."""

    def resync(self) -> None:
        for listener in list(self.values()):
            listener.resync()

    def heard(self, message: str) -> None:
        for listener in list(self.values()):
            listener.heard(message)


class _Feed(Connection):
    """One node's channels. Those that it can no longer serve are given to `on_orphans`."""

    def __init__(
        self, address: Address, database: Database, on_orphans: Callable[[list[str]], None]
    ) -> None:
        super().__init__(address, database.pool.location.login)
        self.listeners: dict[str, Listener] = {}
        self._database = database
        self._on_orphans = on_orphans

    def add(self, channel: str, listener: Listener) -> None:
        self.listeners[channel] = listener
        self.write(pack(("SSUBSCRIBE", channel)))

    def remove(self, channel: str) -> None:
        del self.listeners[channel]
        self.write(pack(("SUNSUBSCRIBE", channel)))

    def ping(self) -> None:
        """Closes the connection if nothing comes back in time."""
        self.send(pack(("PING",)), lambda _: None)

    def answer(self, reply: Any) -> None:
        if type(reply) is not list or reply[0] == "pong":
            if self.ready and isinstance(reply, ReplyError):
                self._refused(reply)
            else:
                super().answer(reply)
        elif (listener := self.listeners.get(reply[1])) is not None:
            try:
                if reply[0] == "smessage":
                    listener.heard(reply[2])
                elif reply[0] == "ssubscribe":
                    listener.resync()
                else:  # A node unsubscribes its clients from a slot that it gives up.
                    self._give_up([reply[1]])
            except Exception:  # noqa: BLE001 - One race's trouble must not silence the others.
                log.exception("news could not be delivered", extra={"channel": reply[1]})

    def lost(self, error: OSError) -> None:
        super().lost(error)
        if self.listeners:
            self._database.note_failure(error)
            self._give_up(list(self.listeners))

    def _refused(self, error: ReplyError) -> None:
        topology = self._database.pool.topology
        if error.code == "MOVED" and (target := topology.follow(str(error), self.address)):
            self._give_up([name for name in self.listeners if topology.slot(name) == target[0]])
        else:
            self.close(error)  # There is no telling which channel it was about.

    def _give_up(self, channels: list[str]) -> None:
        for channel in channels:
            del self.listeners[channel]
        self._on_orphans(channels)


class Subscriber:
    """Unlike redis-py's PubSub, it tells listeners of every gap in what they have heard."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._topology = database.pool.topology
        self._listeners: dict[str, _Audience] = {}
        self._feeds: dict[Address, _Feed] = {}
        self._orphans: set[str] = set()  # Wanted, but on no feed.
        self._wake = asyncio.Event()
        self._running = False
        self._topology.observers.append(self._follow_slots)
        database.pool.on_resume.append(self._subscribe_again)

    def subscribe(self, channel: str, listener: Listener, role: Hashable = None) -> None:
        """A channel has one listener in each `role`. A new one has them all resync."""
        channel += self._database.channel_suffix
        self._listeners.setdefault(channel, _Audience())[role] = listener
        self._place(channel)

    def unsubscribe(self, channel: str, role: Hashable = None) -> None:
        channel += self._database.channel_suffix
        del self._listeners[channel][role]
        if self._listeners[channel]:
            return
        del self._listeners[channel]
        self._orphans.discard(channel)
        for feed in self._feeds.values():
            if channel in feed.listeners:
                feed.remove(channel)

    async def run(self) -> None:
        self._running = True
        try:
            while True:
                for channel in list(self._orphans):
                    self._place(channel)
                for feed in self._feeds.values():
                    if not feed.closed:
                        feed.ping()
                await wait_for_event(self._wake, _PING_EVERY_S)
                if self._orphans:
                    self._topology.refresh_soon()
                    await asyncio.sleep(RETRY_S if self._drop_closed_feeds() else _SETTLE_S)
        finally:
            self._running = False
            for feed in self._feeds.values():
                feed.listeners.clear()
                feed.close()
            self._orphans = set(self._listeners)

    def _place(self, channel: str) -> None:
        node = self._topology.owner(self._topology.slot(channel))
        if node is None or not self._running:
            self._orphans.add(channel)
            return
        self._orphans.discard(channel)
        for other in self._feeds.values():
            if other.address != node and channel in other.listeners:
                other.remove(channel)
        feed = self._feeds.get(node)
        if feed is None or feed.closed:
            feed = self._feeds[node] = _Feed(node, self._database, self._adopt)
        feed.add(channel, self._listeners[channel])

    def _adopt(self, channels: list[str]) -> None:
        self._orphans.update(channels)
        self._wake.set()

    def _drop_closed_feeds(self) -> bool:
        before = len(self._feeds)
        self._feeds = {node: feed for node, feed in self._feeds.items() if not feed.closed}
        return len(self._feeds) < before

    def _subscribe_again(self) -> None:
        for channel in list(self._listeners):
            self._place(channel)

    def _follow_slots(self) -> None:
        topology = self._topology
        for node, feed in list(self._feeds.items()):
            for channel in list(feed.listeners):
                if topology.owner(topology.slot(channel)) != node:
                    feed.remove(channel)
                    self._orphans.add(channel)
            if node not in topology.primaries() and not feed.listeners:
                self._feeds.pop(node).close()
        self._wake.set()
