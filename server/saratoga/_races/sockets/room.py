"""This process's copy of one race, kept up to date for the sockets that are here."""

import asyncio
from collections.abc import Awaitable, Callable, Container
from dataclasses import InitVar, dataclass, field
from functools import cached_property
from typing import Protocol

from aiohttp import WSCloseCode

from saratoga._platform.errors import NoSuchRace
from saratoga._platform.redis.pubsub import Subscriber
from saratoga._platform.sockets.frames import MAX_BURST, Broadcast, encode
from saratoga._platform.sockets.peer import Peer
from saratoga._platform.tasks import Tasks, persist
from saratoga._races.rules.policies import policy_of
from saratoga._races.rules.race import Race
from saratoga._races.rules.seat import Entry, Seat
from saratoga._races.service import Change, Races
from saratoga._races.sockets.spectators import Spectators
from saratoga._races.store.news import Reacted, Subscription
from saratoga._races.wire.outgoing import (
    ProgressMessage,
    RaceMessage,
    ReactionMessage,
    patch_message,
)
from saratoga._races.wire.views import RaceView, race_view


class RaceUpdate:
    """A changed race for its players, whole or as a patch. Each form is encoded at most once."""

    def __init__(self, race: Race, now: int, earlier: RaceView | None = None) -> None:
        self.view = race_view(race, now, insider=True)
        self.whole = Broadcast(RaceMessage(self.view, now))
        self._now = now
        self._earlier = earlier

    @cached_property
    def patch(self) -> Broadcast:
        if self._earlier is None:
            return self.whole
        return Broadcast(patch_message(self._earlier, self.view, self._now))


class SeatHolder(Protocol):
    id: str
    peer: Peer

    def race_changed(self, race: Race, update: RaceUpdate) -> None: ...


@dataclass(slots=True, eq=False)
class Room:
    """Updates arrive from pub/sub and from reads, in any order. Older ones are ignored."""

    id: str
    races: Races
    tasks: Tasks
    now: Callable[[], int]
    _process_id: str
    _changed_accounts: Container[str]
    subscriber: InitVar[Subscriber]
    peers: set[Peer] = field(default_factory=set)
    names: dict[str, tuple[str, str]] = field(default_factory=dict)  # By account.
    settling: asyncio.Lock = field(default_factory=asyncio.Lock)
    spectators: Spectators | None = None
    registered: bool = False
    stale: bool = False
    _race: Race | None = None
    _goal: int = 0  # The race's, kept here as every move reads it.
    _last_sent: RaceView | None = None
    _seats: dict[str, Seat] = field(default_factory=dict)
    _players: list[SeatHolder] = field(default_factory=list)
    # A read that has yet to begin will cover any gap in pub/sub, so `resync` needs no other.
    _read_is_coming: bool = True
    _subscription: Subscription = field(init=False)

    def __post_init__(self, subscriber: Subscriber) -> None:
        self._subscription = Subscription(subscriber, self.id, self)

    def close(self) -> None:
        self._subscription.close()

    def update(self, change: Change | None) -> Awaitable[Race]:
        """Changes and reads the race. The caller must pass the outcome to `race_changed`."""
        self._read_is_coming = False
        return self.races.update(self.id, change)

    def read_log(self, player_id: str, start: int = 0) -> Awaitable[list[Entry]]:
        return self.races.log(self.id, player_id, start)

    def known_race(self) -> Race:
        assert self._race is not None
        return self._race

    def seat(self, player: SeatHolder) -> None:
        race = self.known_race()
        update = RaceUpdate(race, self.now())
        if not self._players:
            self._last_sent = update.view
        self._players.append(player)
        player.race_changed(race, update)

    def unseat(self, player: SeatHolder) -> None:
        if player in self._players:
            self._players.remove(player)

    def race_changed(self, race: Race) -> None:
        newer = self._race is None or race.version > self._race.version
        for seat in race.seats:
            known = self._seats.get(seat.id)
            if known is None:
                continue
            if seat.move_count > known.move_count:
                self._progressed(known, seat.move_count - 1, [seat.last_entry()])
            elif seat.move_count < known.move_count:
                seat.count_move(known.move_count, known.last_entry())
        if not newer:
            if race.version == self.known_race().version and _names(race) != self.names:
                # Names are not stored in the race, so a rename leaves its version as it was.
                self.tasks.start(persist(lambda: self.races.announce(self.id)))
            return
        self.names = _names(race)
        if any(account in self._changed_accounts for account in self.names):
            self.resync()  # Whoever committed this may have read the name before it changed.
        self._follow_seats_held_elsewhere(race)
        if _may_have_company(race):
            self._subscription.follow_reactions()
        self._race, self._goal = race, race.goal
        self._seats = {seat.id: seat for seat in race.seats}
        if self._players:
            update = RaceUpdate(race, self.now(), self._last_sent)
            self._last_sent = update.view
            for player in self._players:
                player.race_changed(race, update)
        if self.spectators is not None:
            self.spectators.race_changed()

    def _follow_seats_held_elsewhere(self, race: Race) -> None:
        """Subscribes to their moves. A seat held on this process reports to `moved` directly."""
        for seat in race.seats:
            # A seat that has just finished counts too, as its last moves may not have been heard.
            was = self._seats.get(seat.id, seat)
            if was.playing and seat.socket and not seat.socket.startswith(self._process_id):
                self._subscription.follow(seat.id)

    def moved(self, player_id: str, moves_before: int, entries: list[Entry]) -> None:
        seat = self._seats.get(player_id)
        if seat is not None:
            if moves_before >= seat.move_count and len(entries) <= MAX_BURST:
                self._progressed(seat, moves_before, entries)
            elif fresh := entries[max(0, seat.move_count - moves_before) :][-MAX_BURST:]:
                self._progressed(seat, moves_before + len(entries) - len(fresh), fresh)
        if self.spectators is not None:
            self.spectators.moved(player_id, moves_before, entries)

    def _progressed(self, seat: Seat, moves_before: int, entries: list[Entry]) -> None:
        id_, seq, goal, news = seat.id, moves_before, self._goal, []
        for entry in entries:
            seq += 1
            news.append(
                ProgressMessage(id_, seq, entry.home, goal, entry.reserve_count, entry.percent)
            )
        seat.count_move(seq, entry)
        # Encoded here, because a Broadcast costs too much for one move and one opponent.
        frames, binary = b"", None
        for player in self._players:
            if player.id != id_:
                peer = player.peer
                if peer.binary is not binary:
                    frames, binary = b"", peer.binary
                    for message in news:
                        frames += encode(message, binary)
                peer.write_soon(frames)
        if self.spectators is not None:
            for message in news:
                self.spectators.progressed(message)

    def reacted(self, reacted: Reacted) -> None:
        """Not for spectators: they need no account, so no block could keep one from them."""
        frames = Broadcast(ReactionMessage(reacted.player, reacted.reaction))
        for player in self._players:
            if player.id in reacted.hearers:
                player.peer.write_soon(frames[player.peer.binary])

    def audience_changed(self, count: int) -> None:
        if self.spectators is not None:
            self.spectators.audience_changed(count)

    def resync(self) -> None:
        if not self._read_is_coming:
            self._read_is_coming = True
            self.tasks.start(persist(self._read_again))

    async def _read_again(self) -> None:
        self._read_is_coming = False
        if not self.peers:
            return
        version = self._race.version if self._race else 0
        counts = {seat.id: seat.move_count for seat in self._seats.values()}
        race = await self.races.find(self.id)
        if race is None:
            for peer in self.peers if self._race else ():
                peer.dismiss(NoSuchRace())
        elif race.version < version or any(s.move_count < counts.get(s.id, 0) for s in race.seats):
            # Redis has lost writes, as in a failover. Everyone must reconnect to a fresh room.
            self.stale = True
            for peer in self.peers:
                peer.close(WSCloseCode.TRY_AGAIN_LATER)
        else:
            if self.spectators is not None:
                await self.spectators.read_logs(race)
            self.race_changed(race)


def _may_have_company(race: Race) -> bool:
    """True before a second person comes, or their first reaction could outrun the subscription."""
    may_grow = not policy_of(race).has_lobby  # A heat can be given seats for latecomers.
    return may_grow or race.capacity - sum(seat.recorded for seat in race.seats) > 1


def _names(race: Race) -> dict[str, tuple[str, str]]:
    return {seat.account: (seat.name, seat.tag) for seat in race.named_seats}
