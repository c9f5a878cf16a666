"""The rooms of this process, and its lease on them in Redis."""

import asyncio
from contextlib import suppress
from itertools import count

from cachetools import TTLCache

from saratoga._platform.errors import NoSuchRace, Unavailable
from saratoga._platform.ids import is_id, new_id
from saratoga._platform.metrics import RACES
from saratoga._platform.process import Platform
from saratoga._platform.sockets.admission import Admission
from saratoga._platform.sockets.peer import Peer
from saratoga._platform.tasks import Locks, persist
from saratoga._races.access import Access
from saratoga._races.rules.secrecy import check_watchable
from saratoga._races.service import Races
from saratoga._races.sockets.common_cards import CommonCardsByDeal
from saratoga._races.sockets.room import Room
from saratoga._races.sockets.spectators import Spectators
from saratoga._races.store.presence import LEASE_MS, Presence

_COUNT_DELAY_S = 0.5
_SLOWEST_COMMIT_S = 10


class ChangedAccounts:
    """Has each room that shows a renamed or deleted player read its race again."""

    def __init__(self, rooms: dict[str, Room]) -> None:
        self.recent: TTLCache[str, None] = TTLCache(10_000, _SLOWEST_COMMIT_S)
        self._rooms = rooms

    def heard(self, message: str) -> None:
        self.recent[message] = None
        for room in self._rooms.values():
            if message in room.names:
                room.resync()

    def resync(self) -> None:
        for room in self._rooms.values():
            room.resync()


class Hub:
    def __init__(
        self, platform: Platform, presence: Presence, races: Races, access: Access
    ) -> None:
        self.process_id = new_id()
        self.admission = Admission()
        self._delay_ms = round(platform.settings.spectator_delay * 1000)
        self._database = platform.database
        self._transport = platform.transport
        self._tasks = platform.tasks
        self._limits = platform.limits
        self._subscriber = platform.subscriber
        self._presence = presence
        self._races = races
        self._access = access
        self._common_cards = CommonCardsByDeal(races, platform.tasks)
        self._rooms: dict[str, Room] = {}
        self.changed_accounts = ChangedAccounts(self._rooms)
        self._registering = Locks()
        self._uncounted: set[str] = set()
        self._socket_numbers = count(1)

    @property
    def stopping(self) -> bool:
        """Seats then stay as they are, since their players are about to join another process."""
        return self._transport.stopping

    def new_socket_id(self) -> str:
        """It starts with the process's id, so that the seats of a dead process can be found."""
        return f"{self.process_id}-{next(self._socket_numbers)}"

    def enter(self, race_id: str, peer: Peer) -> Room:
        if not is_id(race_id):
            raise NoSuchRace
        room = self._rooms.get(race_id)
        if room is None or room.stale:
            if room is not None:
                room.close()
            now, changed = self._database.estimated_now, self.changed_accounts.recent
            room = Room(
                race_id, self._races, self._tasks, now, self.process_id, changed, self._subscriber
            )
            self._rooms[race_id] = room
            RACES.set(len(self._rooms))
        room.peers.add(peer)
        return room

    async def register(self, room: Room) -> None:
        async with self._registering[room.id]:
            if not room.registered:
                await self._presence.serve(self.process_id, [room.id])
                room.registered = True

    def leave(self, room: Room, peer: Peer) -> None:
        room.peers.discard(peer)
        if room.spectators is not None:
            room.spectators.release(peer)
        if room.peers:
            return
        if room.spectators is not None:
            room.spectators.stop()
            room.spectators = None
        if self._rooms.get(room.id) is room:
            del self._rooms[room.id]
            room.close()
            RACES.set(len(self._rooms))
            if not self.stopping:
                self._tasks.start(persist(lambda: self._deregister(room.id)))

    async def _deregister(self, race_id: str) -> None:
        async with self._registering[race_id]:
            if race_id not in self._rooms:
                await self._presence.stop_serving(self.process_id, race_id)

    async def watch(self, room: Room, peer: Peer, token: str | None) -> None:
        race = await room.update(None)
        await self._access.check(race, token)
        check_watchable(race, room.now())
        await self.register(room)
        room.race_changed(race)
        if room.spectators is None:
            self._limits.spend_on_history(peer.address, race.move_count)
            room.spectators = Spectators(
                room, self._delay_ms, lambda: self._count_soon(room.id), self._common_cards
            )
        await room.spectators.read_logs(room.known_race())
        peer.limit_kernel_buffer()
        room.spectators.admit(peer)

    def _count_soon(self, race_id: str) -> None:
        async def count_audience() -> None:
            await asyncio.sleep(_COUNT_DELAY_S)
            self._uncounted.discard(race_id)
            await persist(report)

        async def report() -> None:
            room = self._rooms.get(race_id)
            watching = len(room.spectators or ()) if room else 0
            await self._presence.count_audience(race_id, self.process_id, watching)

        if race_id not in self._uncounted:
            self._uncounted.add(race_id)
            self._tasks.start(count_audience())

    async def keep_lease(self) -> None:
        presence = self._presence
        while True:
            await asyncio.sleep(LEASE_MS / 4000)
            with suppress(Unavailable):
                if self._rooms and await presence.serve(self.process_id):
                    # The lease had lapsed, and another process tidied up after this one.
                    await persist(lambda: presence.serve(self.process_id, list(self._rooms)))
                    for room in self._rooms.values():
                        if room.spectators:
                            self._count_soon(room.id)

    async def end_lease(self) -> None:
        """Other processes then mark this one's players as away, unless they have come back."""
        await self._presence.end_lease(self.process_id)
