"""A tournament's socket, on which its standings are pushed."""

import asyncio
from collections.abc import Callable

from aiohttp import WSCloseCode

from saratoga._platform.decoding import decoder
from saratoga._platform.errors import (
    BadMessage,
    BadToken,
    Forbidden,
    Refusal,
    SignedOut,
    Unavailable,
)
from saratoga._platform.limits import FIRST_FRAME_S, MESSAGES, Allowance
from saratoga._platform.process import Platform
from saratoga._platform.redis.database import Database
from saratoga._platform.sockets.frames import Broadcast, encode
from saratoga._platform.sockets.peer import Peer
from saratoga._platform.tasks import RETRY_S, wait_for_event
from saratoga._platform.wire import PongMessage
from saratoga._players.store.players import Players
from saratoga._races.access import Access
from saratoga._tournaments import wire
from saratoga._tournaments.service import Tournaments
from saratoga._tournaments.store import tournament_key
from saratoga._tournaments.tables import Table

PUSHED_ROWS = 32
_SLICE = 64
_REST_S_A_SOCKET = 0.0005  # Between pushes, so that a crowd's arrivals share them.
_LIVE_EVERY_S = 1
_NAMES_EVERY_S = 5  # A finished tournament is not told of a rename, so its room looks for one.


class Follower:
    """One socket. The first message says who it is, and after that it can only ping."""

    def __init__(self, rooms: "TournamentRooms", tournament_id: str, peer: Peer) -> None:
        self.allowance = Allowance(MESSAGES) if rooms.platform.limits.enforced else None
        self.peer = peer
        self.player_id: str | None = None
        self.organises_club = False
        self.hello: wire.Follow | None = None
        self._unfollow: Callable[[], None] = lambda: None
        self._rooms = rooms
        self._tournament_id = tournament_id
        self._timer = asyncio.get_running_loop().call_later(FIRST_FRAME_S, self._too_late)

    def _too_late(self) -> None:
        self.peer.dismiss(BadMessage(f"A socket must send watch within {FIRST_FRAME_S:g} seconds."))

    async def receive(self, data: bytes, binary: bool) -> None:
        try:
            if self.hello is None:
                self.peer.binary = binary
            if self.allowance is not None:
                self.allowance.spend()
            message = decoder(wire.FollowerMessage)(data, binary)
            if isinstance(message, wire.Follow) != (self.hello is None):
                raise BadMessage("The first message must be watch, and any other must be ping.")
            if self.hello is None:
                self._timer.cancel()
                self.hello = message
                await self._begin(message.token)
            else:
                self.peer.send(PongMessage(self._rooms.platform.database.estimated_now()))
        except Refusal as refusal:
            self.peer.dismiss(refusal)

    async def _begin(self, token: str | None) -> None:
        rooms, self.peer.token = self._rooms, token or ""
        tournament = (await rooms.tournaments.read(self._tournament_id)).tournament
        club = tournament.terms.club
        await rooms.access.check_club(club, tournament.id, token)
        try:
            self.player_id = (await rooms.players.authenticate(token or "")).id
        except SignedOut:
            raise  # Or an entrant would be shown a stranger's page, with no word of why.
        except (BadToken, Forbidden):
            self.player_id = None
        self.organises_club = await rooms.tournaments.is_organiser(tournament, self.player_id)
        self._unfollow = rooms.access.follow(club, tournament.id, token, self.peer.dismiss)
        self._rooms.enter(tournament.id, self)

    def own_news(self, table: Table, now: int) -> bytes:
        tournament, player_id = table.tournament, self.player_id
        organising = (
            self.organises_club if tournament.terms.club else player_id in tournament.organisers
        )
        you = wire.YouMessage(table.row_of(player_id), organising, player_id in table.removed, now)
        return encode(you, self.peer.binary)

    async def closed(self) -> None:
        self._timer.cancel()
        self._unfollow()
        self._rooms.leave(self._tournament_id, self)


class _Room:
    """The followers of one tournament on this process."""

    def __init__(self, database: Database, tournaments: Tournaments, tournament_id: str) -> None:
        self.followers: dict[Follower, Table | None] = {}  # With what each was last sent.
        self.wake = asyncio.Event()
        self._database = database
        self._tournaments = tournaments
        self._id = tournament_id
        self._live: wire.LiveMessage | None = None
        self._live_heats: list[str] = []
        self._live_due_at = 0.0

    def resync(self) -> None:
        self.wake.set()

    def heard(self, message: str) -> None:
        self.wake.set()

    async def run(self) -> None:
        while self.followers:
            try:
                table = await self._push()
            except Unavailable:
                await asyncio.sleep(RETRY_S)
                continue
            except Refusal as refusal:
                for follower in self.followers:
                    follower.peer.dismiss(refusal)
                return
            if table.tournament.open_round:
                await wait_for_event(self.wake, _LIVE_EVERY_S)
            elif table.tournament.over:
                await wait_for_event(self.wake, _NAMES_EVERY_S)
            else:
                await self.wake.wait()
                self.wake.clear()

    async def _push(self) -> Table:
        tournaments = self._tournaments
        table = await tournaments.tables.get(await tournaments.read(self._id))
        now = self._database.estimated_now()
        news = Broadcast(wire.TournamentMessage(table.view(0, PUSHED_ROWS), now))
        behind = [follower for follower, sent in self.followers.items() if sent is not table]
        for count, follower in enumerate(behind, 1):
            if follower in self.followers:
                self.followers[follower] = table
                follower.peer.write(follower.own_news(table, now) + news[follower.peer.binary])
            if count % _SLICE == 0:
                await asyncio.sleep(0)
        await self._push_live(table, behind)
        await asyncio.sleep(len(behind) * _REST_S_A_SOCKET)
        return table

    async def _push_live(self, table: Table, arrivals: list[Follower]) -> None:
        round_, clock = table.tournament.open_round, asyncio.get_running_loop().time
        wanting = [f for f, sent in self.followers.items() if sent and f.hello and f.hello.live]
        if not (wanting and round_ and round_.dealt):
            self._live = None
            return
        earlier = self._live
        if self._live is None or self._live_heats != round_.heats or clock() >= self._live_due_at:
            self._live_heats, self._live_due_at = round_.heats, clock() + _LIVE_EVERY_S * 0.9
            self._live = await self._tournaments.tables.live(table, round_)
        news = Broadcast(self._live)
        for follower in wanting if self._live != earlier else set(wanting).intersection(arrivals):
            follower.peer.write(news[follower.peer.binary])


class TournamentRooms:
    def __init__(
        self, platform: Platform, players: Players, access: Access, tournaments: Tournaments
    ) -> None:
        self.platform = platform
        self.players = players
        self.access = access
        self.tournaments = tournaments
        self._rooms: dict[str, _Room] = {}

    def enter(self, tournament_id: str, follower: Follower) -> None:
        if (room := self._rooms.get(tournament_id)) is None:
            room = self._rooms[tournament_id] = _Room(
                self.platform.database, self.tournaments, tournament_id
            )
            self.platform.subscriber.subscribe(tournament_key(tournament_id), room)
            self.platform.tasks.start(self._serve(tournament_id, room))
        room.followers[follower] = None
        room.wake.set()

    async def _serve(self, tournament_id: str, room: _Room) -> None:
        try:
            await room.run()
        finally:
            del self._rooms[tournament_id]
            self.platform.subscriber.unsubscribe(tournament_key(tournament_id))
            for follower in room.followers:
                follower.peer.close(WSCloseCode.TRY_AGAIN_LATER)

    def leave(self, tournament_id: str, follower: Follower) -> None:
        if room := self._rooms.get(tournament_id):
            room.followers.pop(follower, None)
            if not room.followers:
                room.wake.set()
