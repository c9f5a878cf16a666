"""The arena's socket, on which its rounds and its table are pushed."""

import asyncio
from typing import NamedTuple
from weakref import WeakKeyDictionary

from msgspec.structs import asdict

from saratoga._platform.days import DAY_MS
from saratoga._platform.process import Platform
from saratoga._platform.sockets.frames import Broadcast, encode
from saratoga._players.store.players import Players
from saratoga._races.service import Races
from saratoga._tournaments.arena import wire
from saratoga._tournaments.arena.rules import ArenaRound
from saratoga._tournaments.arena.service import Arena
from saratoga._tournaments.arena.store import SCHEDULE
from saratoga._tournaments.arena.tables import NOBODY, Table
from saratoga._tournaments.following import LIVE_EVERY_S, Follower, Room, Rooms
from saratoga._tournaments.live import live_view
from saratoga._tournaments.wire import LiveMessage

_REST_S_A_SOCKET = 0.0002  # Between pushes, so that a crowd's arrivals share them.


class _Version(NamedTuple):
    state: wire.ArenaState
    table: Table


class _ArenaRoom(Room):
    def __init__(self, arena: Arena, races: Races) -> None:
        super().__init__(SCHEDULE)
        self._arena = arena
        self._races = races
        self._version: _Version | None = None
        self._own = WeakKeyDictionary[Follower, wire.ArenaYouMessage]()

    async def push(self) -> float:
        edit = await self._arena.stored.read()
        state, table = self._arena.state(edit.schedule), await self._arena.tables.get(edit)
        before = self._version
        if before is None or before.state != state or before.table is not table:
            self._version = _Version(state, table)
        assert self._version is not None
        behind = self.behind(self._version)
        await self._catch_up(behind, before, self._version, edit.now)
        round_ = edit.schedule.find(state.round)
        if round_ and round_.starts_at <= edit.now < round_.ends_at:
            await self._push_live(round_, edit.now)
        await asyncio.sleep(len(behind) * _REST_S_A_SOCKET)
        return LIVE_EVERY_S if round_ else (DAY_MS - edit.now % DAY_MS) / 1000

    async def _catch_up(
        self, behind: list[Follower], before: _Version | None, version: _Version, now: int
    ) -> None:
        """Sends only the parts that differ, since most changes are to the number of players."""
        state, table = version
        arrivals = {f for f in behind if before is None or self.followers[f] is not before}
        same_table = before is not None and before.table is table
        same_rows = before is not None and before.table.view == table.view
        same_state = before is not None and before.state == state
        asking = arrivals if same_table else set(behind)
        rows = await self._arena.tables.own(table, {f.player_id for f in asking if f.player_id})
        table_news = Broadcast(table.view)
        state_news = Broadcast(wire.ArenaMessage(**asdict(state), now=now))

        def news(follower: Follower) -> bytes:
            frames, binary, is_new = b"", follower.peer.binary, follower in arrivals
            own = rows.get(follower.player_id or "", NOBODY)
            if follower in asking and (is_new or not same_rows or own != self._own[follower]):
                self._own[follower] = own
                frames = encode(own, binary) + table_news[binary]
            if is_new:  # Its greeting, which tells it the time.
                return state_news[binary] + frames
            return frames if same_state else frames + state_news[binary]

        await self.tell(behind, version, news)

    async def _push_live(self, round_: ArenaRound, now: int) -> None:
        """It names heats, and whoever watched one could then play the same cards as a latecomer."""
        wanting = self.wanting_live()
        if now <= round_.closes_at:
            ids = {follower.player_id for follower in wanting if follower.player_id}
            seated = await self._arena.stored.heats_of(round_.id, ids)
            wanting = [follower for follower in wanting if follower.player_id in seated]

        async def read() -> LiveMessage:
            heats = await self._races.find_all(round_.heats)
            return live_view(round_.id, heats, lambda seat: not seat.bot and bool(seat.tag))

        await self.push_live(wanting, round_, read)


class ArenaRooms(Rooms):
    def __init__(self, platform: Platform, players: Players, arena: Arena, races: Races) -> None:
        super().__init__(platform)
        self._players = players
        self._arena = arena
        self._races = races

    async def admit(self, subject: str, follower: Follower, token: str | None) -> None:
        self._arena.check_open()
        await follower.identify(self._players)

    def open_room(self, subject: str) -> Room:
        return _ArenaRoom(self._arena, self._races)
