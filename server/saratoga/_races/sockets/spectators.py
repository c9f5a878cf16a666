"""What the spectators of one race are shown: everyone's boards, late where it matters."""

import asyncio
from collections import defaultdict, deque
from collections.abc import Awaitable, Callable, Iterator
from typing import Protocol

from msgspec import Struct

from saratoga._platform.errors import NoSuchRace
from saratoga._platform.sockets.fanout import Fanout
from saratoga._platform.sockets.frames import MAX_BURST
from saratoga._platform.sockets.peer import Peer
from saratoga._platform.tasks import Tasks, persist
from saratoga._races.rules.policies import policy_of
from saratoga._races.rules.race import Entry, Race
from saratoga._races.wire.outgoing import (
    AudienceMessage,
    ProgressMessage,
    RaceMessage,
    board_message,
    progress_message,
)
from saratoga._races.wire.views import race_view
from saratoga_engine import Game


class RaceSource(Protocol):
    tasks: Tasks

    def now(self) -> int: ...

    def known_race(self) -> Race: ...

    def read_log(self, player_id: str, start: int) -> Awaitable[list[Entry]]: ...


class _Feed:
    """One player's game as far as it has been shown, and the moves that are not yet due."""

    def __init__(self) -> None:
        self.shown: Game | None = None
        self.delayed: deque[Entry] = deque()
        self.length = 0

    def extend(self, moves_before: int, entries: list[Entry]) -> None:
        new = entries[self.length - moves_before :]
        self.delayed += new
        self.length += len(new)

    def advance(self, race: Race, horizon_ms: float) -> Iterator[Game]:
        """Plays what is due, pausing at each position that is worth showing."""
        due = []
        while self.delayed and self.delayed[0].ms <= horizon_ms:
            due.append(self.delayed.popleft().move)
        if self.shown is None:
            self.shown = Game(race.game, race.deal, due)
            yield self.shown
            return
        for left, move in zip(range(len(due), 0, -1), due, strict=True):
            self.shown.play(move)
            if left <= MAX_BURST:
                yield self.shown


class Spectators:
    def __init__(self, room: RaceSource, delay_ms: int, on_count: Callable[[], None]) -> None:
        self._room = room
        self._usual_delay_ms = delay_ms
        self._on_count = on_count
        self._fanout = Fanout(room.tasks, self._greeting)
        self._feeds: defaultdict[str, _Feed] = defaultdict(_Feed)
        self._audience = 0
        self._reading = asyncio.Lock()
        self._timer: asyncio.TimerHandle | None = None

    def __len__(self) -> int:
        return len(self._fanout)

    def admit(self, peer: Peer) -> None:
        self._fanout.add(peer)
        self._on_count()

    def release(self, peer: Peer) -> None:
        self._fanout.remove(peer)
        self._on_count()

    async def read_logs(self, race: Race) -> None:
        async with self._reading:
            for seat in race.seats if race.started else ():
                feed = self._feeds[seat.id]
                if seat.move_count > feed.length:
                    known = feed.length
                    feed.extend(known, await self._room.read_log(seat.id, known))
                    self._show_due_boards([seat.id])  # Now, to keep each stretch of work short.
        self._show_due_boards()

    def moved(self, player_id: str, moves_before: int, entries: list[Entry]) -> None:
        feed = self._feeds[player_id]
        if moves_before > feed.length:
            self._room.tasks.start(persist(lambda: self.read_logs(self._room.known_race())))
        else:
            feed.extend(moves_before, entries)
            self._show_due_boards([player_id])

    def progressed(self, message: ProgressMessage) -> None:
        if self._is_delayed():
            self._fanout.post(message, replacing=("progress", message.player))

    def race_changed(self) -> None:
        race = self._room.known_race()
        if race.deleted:
            for peer in self._fanout.everyone():
                peer.dismiss(NoSuchRace())
            return
        if race.over:
            self._show_due_boards()  # The last boards go ahead of the result.
        self._fanout.post(self._race_message())
        self._show_due_boards()

    def audience_changed(self, count: int) -> None:
        self._audience = count
        self._fanout.post(AudienceMessage(count), replacing=("audience", ""))

    def _is_delayed(self) -> bool:
        return self._delay_ms() > 0

    def _delay_ms(self) -> int:
        race = self._room.known_race()
        if not policy_of(race).delays_boards(race):
            return 0
        return self._usual_delay_ms if race.spectator_delay_ms is None else race.spectator_delay_ms

    def _race_message(self) -> RaceMessage:
        now = self._room.now()
        return RaceMessage(race_view(self._room.known_race(), now), now)

    def _show_due_boards(self, only: list[str] | None = None) -> None:
        race = self._room.known_race()
        if not race.started or race.starts_at is None:
            return
        horizon_ms = float("inf")
        if self._is_delayed():
            horizon_ms = self._room.now() - race.starts_at - self._delay_ms()
        if horizon_ms < 0:
            self._wake_in(-horizon_ms)
            return
        for player_id in only or [seat.id for seat in race.seats]:
            for game in self._feeds[player_id].advance(race, horizon_ms):
                self._fanout.post(board_message(player_id, game), replacing=("board", player_id))
        if delayed := [feed.delayed[0].ms for feed in self._feeds.values() if feed.delayed]:
            self._wake_in(min(delayed) - horizon_ms)

    def _wake_in(self, delay_ms: float) -> None:
        self.stop()
        loop = asyncio.get_running_loop()
        self._timer = loop.call_later(max(1, delay_ms) / 1000, self._show_due_boards)

    def stop(self) -> None:
        if self._timer is not None:
            self._timer.cancel()

    def _greeting(self) -> list[Struct]:
        race = self._room.known_race()
        messages: list[Struct] = [self._race_message()]
        for seat in race.seats:
            feed = self._feeds.get(seat.id)
            if feed and feed.shown:
                messages.append(board_message(seat.id, feed.shown))
            if seat.move_count and self._is_delayed():
                messages.append(progress_message(seat))
        return [*messages, AudienceMessage(max(self._audience, len(self)))]
