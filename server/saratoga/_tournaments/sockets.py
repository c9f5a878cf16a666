"""A tournament's socket, on which its standings and its roll call are pushed."""

import asyncio
from functools import partial
from weakref import WeakKeyDictionary

from saratoga._platform.process import Platform
from saratoga._platform.sockets.frames import Broadcast, encode
from saratoga._players.store.players import Players
from saratoga._races.access import Access
from saratoga._tournaments import wire
from saratoga._tournaments.following import LIVE_EVERY_S, Follower, Room, Rooms
from saratoga._tournaments.roll_call import Roll, RollCall, changes
from saratoga._tournaments.roll_messages import PagePing
from saratoga._tournaments.service import Tournaments
from saratoga._tournaments.store import tournament_key
from saratoga._tournaments.tables import Table

PUSHED_ROWS = 32
_REST_S_A_SOCKET = 0.0005  # Between pushes, so that a crowd's arrivals share them.
_NAMES_EVERY_S = 5  # A finished tournament is not told of a rename, so its room looks for one.
_ROLL_EVERY_S = 1


class _TournamentRoom(Room):
    def __init__(
        self, platform: Platform, tournaments: Tournaments, roll: RollCall, tournament_id: str
    ) -> None:
        super().__init__(tournament_key(tournament_id))
        self._database, self._tasks = platform.database, platform.tasks
        self._tournaments = tournaments
        self._id = tournament_id
        self._roll = roll
        self._table: Table | None = None
        self._looking: set[Follower] = set()  # Organisers whose pages are in view.
        self._told: WeakKeyDictionary[Follower, Roll] = WeakKeyDictionary()

    def pinged(self, follower: Follower, ping: PagePing) -> None:
        table = self._table
        if not (ping.in_view and follower.player_id and table) or table.tournament.over:
            self._looking.discard(follower)
            return
        if self._roll.note(follower.player_id):
            self._tasks.start(self._store_roll())
        if _organises(follower, table) and follower not in self._looking:
            self._looking.add(follower)
            self.wake.set()

    async def _store_roll(self) -> None:
        await asyncio.sleep(_ROLL_EVERY_S)  # So that a crowd's pings share one write.
        await self._roll.store()

    async def push(self) -> float | None:
        tables = self._tournaments.tables
        table = await tables.get(await self._tournaments.read(self._id))
        self._table = table
        calling = await self._call_roll(table)
        now, behind = self._database.estimated_now(), self.behind(table)
        news = Broadcast(wire.TournamentMessage(table.view(0, PUSHED_ROWS), now))
        await self.tell(behind, table, lambda f: _own_news(f, table, now) + news[f.peer.binary])
        if (round_ := table.tournament.open_round) and round_.dealt:
            await self.push_live(self.wanting_live(), round_, partial(tables.live, table, round_))
        await asyncio.sleep(len(behind) * _REST_S_A_SOCKET)
        if table.tournament.over:
            return _NAMES_EVERY_S
        return LIVE_EVERY_S if round_ else _ROLL_EVERY_S if calling else None

    async def _call_roll(self, table: Table) -> bool:
        """False if nobody wants it."""
        if table.tournament.over or table.tournament.open_round:
            return False
        for follower in list(self._looking):
            organises = await self._tournaments.is_organiser(table.tournament, follower.player_id)
            if not organises and follower in self.followers:
                follower.organises_club, self.followers[follower] = False, None
            if not organises or follower not in self.followers:
                self._looking.discard(follower)
        if not self._looking:
            return False
        roll = await self._roll.call(table)
        for follower in self._looking:
            if news := changes(self._told.get(follower), roll):
                follower.peer.send(news)
            self._told[follower] = roll
        return True


def _organises(follower: Follower, table: Table) -> bool:
    if table.tournament.terms.club:
        return follower.organises_club
    return follower.player_id in table.tournament.organisers


def _own_news(follower: Follower, table: Table, now: int) -> bytes:
    player_id, organising = follower.player_id, _organises(follower, table)
    you = wire.YouMessage(table.row_of(player_id), organising, player_id in table.removed, now)
    return encode(you, follower.peer.binary)


class TournamentRooms(Rooms):
    def __init__(
        self, platform: Platform, players: Players, access: Access, tournaments: Tournaments
    ) -> None:
        super().__init__(platform)
        self._players = players
        self._access = access
        self._tournaments = tournaments

    async def admit(self, subject: str, follower: Follower, token: str | None) -> None:
        tournament = (await self._tournaments.read(subject)).tournament
        club = tournament.terms.club
        await self._access.check_club(club, tournament.id, token)
        await follower.identify(self._players)
        follower.organises_club = await self._tournaments.is_organiser(
            tournament, follower.player_id
        )
        follower.unfollow = self._access.follow(club, tournament.id, token, follower.peer.dismiss)

    def open_room(self, subject: str) -> Room:
        roll = RollCall(self.platform.database, self._players, self._access, subject)
        return _TournamentRoom(self.platform, self._tournaments, roll, subject)
