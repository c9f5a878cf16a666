"""Sockets on which a table is pushed: what a tournament's and the arena's have in common."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Iterable

from aiohttp import WSCloseCode

from saratoga._platform.errors import (
    BadToken,
    Forbidden,
    Refusal,
    SignedOut,
    Unavailable,
)
from saratoga._platform.process import Platform
from saratoga._platform.receiver import Receiver
from saratoga._platform.sockets.frames import Broadcast
from saratoga._platform.sockets.peer import Peer
from saratoga._platform.tasks import RETRY_S, wait_for_event
from saratoga._platform.wire import Ping
from saratoga._players.store.players import Players
from saratoga._tournaments import wire
from saratoga._tournaments.roll_messages import PagePing
from saratoga._tournaments.rules.tournament import Round

LIVE_EVERY_S = 1
_SLICE = 64


class Follower(Receiver[wire.Follow]):
    def __init__(self, rooms: "Rooms", subject: str, peer: Peer) -> None:
        super().__init__(rooms.platform, peer, wire.Follow, PagePing)
        self.player_id: str | None = None
        self.organises_club = False
        self.unfollow: Callable[[], None] = lambda: None
        self._rooms = rooms
        self._subject = subject

    async def begin(self, hello: wire.Follow) -> None:
        self.peer.token = hello.token or ""
        await self._rooms.admit(self._subject, self, hello.token)
        self._rooms.enter(self._subject, self)

    def pinged(self, ping: Ping) -> None:
        super().pinged(ping)
        if isinstance(ping, PagePing) and (room := self._rooms.room_of(self._subject)):
            room.pinged(self, ping)

    async def identify(self, players: Players) -> None:
        try:
            self.player_id = (await players.authenticate(self.peer.token)).id
        except SignedOut:
            raise  # Or an entrant would be shown a stranger's page, with no word of why.
        except (BadToken, Forbidden):
            self.player_id = None

    async def closed(self) -> None:
        await super().closed()
        self.unfollow()
        self._rooms.leave(self._subject, self)


class Room(ABC):
    """The followers of one table on this process. Any message on its channel wakes it."""

    def __init__(self, channel: str) -> None:
        self.channel = channel
        self.followers: dict[Follower, object] = {}  # With what each was last sent, or None.
        self.wake = asyncio.Event()
        self._live: wire.LiveMessage | None = None
        self._live_heat = ""
        self._live_due_at = 0.0
        self._live_told: set[Follower] = set()

    def resync(self) -> None:
        self.wake.set()

    def heard(self, message: str) -> None:
        self.wake.set()

    def pinged(self, follower: Follower, ping: PagePing) -> None:  # noqa: B027
        """For a room that cares whether its pages are in view."""

    @abstractmethod
    async def push(self) -> float | None:
        """Brings every follower up to date. Returns the seconds after which to look again."""

    async def run(self) -> None:
        while self.followers:
            try:
                again_s = await self.push()
            except Unavailable:
                await asyncio.sleep(RETRY_S)
                continue
            except Refusal as refusal:
                for follower in self.followers:
                    follower.peer.dismiss(refusal)
                return
            if again_s is None:
                await self.wake.wait()
                self.wake.clear()
            else:
                await wait_for_event(self.wake, again_s)

    def behind(self, version: object) -> list[Follower]:
        return [follower for follower, sent in self.followers.items() if sent is not version]

    async def tell(
        self, followers: Iterable[Follower], version: object, news: Callable[[Follower], bytes]
    ) -> None:
        for count, follower in enumerate(followers, 1):
            if follower in self.followers:
                self.followers[follower] = version
                if frames := news(follower):
                    follower.peer.write(frames)
            if count % _SLICE == 0:
                await asyncio.sleep(0)

    def wanting_live(self) -> list[Follower]:
        return [f for f, sent in self.followers.items() if sent and f.hello and f.hello.live]

    async def push_live(
        self,
        wanting: list[Follower],
        round_: Round,
        read: Callable[[], Awaitable[wire.LiveMessage]],
    ) -> None:
        clock, earlier = asyncio.get_running_loop().time, self._live
        if not wanting:
            return
        # By its first heat, since a round that is replayed keeps its number.
        if self._live is None or self._live_heat != round_.heats[0] or clock() >= self._live_due_at:
            self._live = await read()
            self._live_heat, self._live_due_at = round_.heats[0], clock() + LIVE_EVERY_S * 0.9
        told = self._live_told if self._live == earlier else set()
        news, self._live_told = Broadcast(self._live), set(wanting)
        for follower in self._live_told - told:
            follower.peer.write(news[follower.peer.binary])


class Rooms(ABC):
    def __init__(self, platform: Platform) -> None:
        self.platform = platform
        self._rooms: dict[str, Room] = {}

    @abstractmethod
    async def admit(self, subject: str, follower: Follower, token: str | None) -> None:
        """Finds out who the follower is, or refuses them."""

    @abstractmethod
    def open_room(self, subject: str) -> Room: ...

    def room_of(self, subject: str) -> Room | None:
        return self._rooms.get(subject)

    def enter(self, subject: str, follower: Follower) -> None:
        if (room := self._rooms.get(subject)) is None:
            room = self._rooms[subject] = self.open_room(subject)
            self.platform.subscriber.subscribe(room.channel, room)
            self.platform.tasks.start(self._serve(subject, room))
        room.followers[follower] = None
        room.wake.set()

    async def _serve(self, subject: str, room: Room) -> None:
        try:
            await room.run()
        finally:
            del self._rooms[subject]
            self.platform.subscriber.unsubscribe(room.channel)
            for follower in room.followers:
                follower.peer.close(WSCloseCode.TRY_AGAIN_LATER)

    def leave(self, subject: str, follower: Follower) -> None:
        if room := self._rooms.get(subject):
            room.followers.pop(follower, None)
            if not room.followers:
                room.wake.set()
