"""A tournament's socket, on which its standings are pushed."""

import asyncio
from functools import partial

from saratoga._platform.process import Platform
from saratoga._platform.redis.database import Database
from saratoga._platform.sockets.frames import Broadcast, encode
from saratoga._players.store.players import Players
from saratoga._races.access import Access
from saratoga._tournaments import wire
from saratoga._tournaments.following import LIVE_EVERY_S, Follower, Room, Rooms
from saratoga._tournaments.service import Tournaments
from saratoga._tournaments.store import tournament_key
from saratoga._tournaments.tables import Table

PUSHED_ROWS = 32
_REST_S_A_SOCKET = 0.0005  # Between pushes, so that a crowd's arrivals share them.
_NAMES_EVERY_S = 5  # A finished tournament is not told of a rename, so its room looks for one.


class _TournamentRoom(Room):
    def __init__(self, database: Database, tournaments: Tournaments, tournament_id: str) -> None:
        super().__init__(tournament_key(tournament_id))
        self._database = database
        self._tournaments = tournaments
        self._id = tournament_id

    async def push(self) -> float | None:
        tables = self._tournaments.tables
        table = await tables.get(await self._tournaments.read(self._id))
        now, behind = self._database.estimated_now(), self.behind(table)
        news = Broadcast(wire.TournamentMessage(table.view(0, PUSHED_ROWS), now))
        await self.tell(behind, table, lambda f: _own_news(f, table, now) + news[f.peer.binary])
        if (round_ := table.tournament.open_round) and round_.dealt:
            await self.push_live(self.wanting_live(), round_, partial(tables.live, table, round_))
        await asyncio.sleep(len(behind) * _REST_S_A_SOCKET)
        return LIVE_EVERY_S if round_ else _NAMES_EVERY_S if table.tournament.over else None


def _own_news(follower: Follower, table: Table, now: int) -> bytes:
    tournament, player_id = table.tournament, follower.player_id
    organising = (
        follower.organises_club if tournament.terms.club else player_id in tournament.organisers
    )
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
        return _TournamentRoom(self.platform.database, self._tournaments, subject)
