"""What the spectators of one race are shown: everyone's boards, late in a quick match."""

import asyncio
from collections import defaultdict, deque
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from saratoga._base.errors import NoSuchRace
from saratoga._base.tasks import persist
from saratoga._domain.race import Entry, Race
from saratoga._realtime.fanout import Fanout
from saratoga._realtime.frames import (
    MAX_BURST,
    Outgoing,
    board_message,
    progress_message,
    race_message,
)
from saratoga._realtime.peer import Peer
from saratoga_engine import Game

if TYPE_CHECKING:
    from saratoga._realtime.room import Room


class _Feed:
    """One player's game as far as it has been shown, and the moves that are held back."""

    def __init__(self) -> None:
        self.shown: Game | None = None
        self.held: deque[Entry] = deque()
        self.length = 0

    def extend(self, moves_before: int, entries: list[Entry]) -> None:
        new = entries[self.length - moves_before :]
        self.held += new
        self.length += len(new)

    def advance(self, race: Race, horizon_ms: float) -> Iterator[Game]:
        """Plays what is due, pausing at each position that is worth showing."""
        due = []
        while self.held and self.held[0].ms <= horizon_ms:
            due.append(self.held.popleft().move)
        if self.shown is None:
            self.shown = Game(race.game, race.deal, due)
            yield self.shown
            return
        for left, move in zip(range(len(due), 0, -1), due, strict=True):
            self.shown.play(move)
            if left <= MAX_BURST:
                yield self.shown


class Gallery:
    def __init__(self, room: "Room", delay_ms: int, on_head_count: Callable[[], None]) -> None:
        self._room = room
        self._delay_ms = delay_ms
        self._on_head_count = on_head_count
        self._fanout = Fanout(room.tasks, self._greeting)
        self._feeds: defaultdict[str, _Feed] = defaultdict(_Feed)
        self._audience = 0
        self._reading = asyncio.Lock()
        self._timer: asyncio.TimerHandle | None = None

    def __len__(self) -> int:
        return len(self._fanout)

    def admit(self, peer: Peer) -> None:
        self._fanout.add(peer)
        self._on_head_count()

    def release(self, peer: Peer) -> None:
        self._fanout.remove(peer)
        self._on_head_count()

    async def read_logs(self, race: Race) -> None:
        async with self._reading:
            for seat in race.seats if race.started else ():
                feed = self._feeds[seat.id]
                if seat.move_count > feed.length:
                    known = feed.length
                    feed.extend(known, await self._room.store.races.log(race.id, seat.id, known))
                    self._show_due_boards([seat.id])  # Now, to keep each stretch of work short.
        self._show_due_boards()

    def moved(self, player_id: str, moves_before: int, entries: list[Entry]) -> None:
        feed = self._feeds[player_id]
        if moves_before > feed.length:
            self._room.tasks.start(persist(lambda: self.read_logs(self._room.known_race())))
        else:
            feed.extend(moves_before, entries)
            self._show_due_boards([player_id])

    def progressed(self, message: Outgoing) -> None:
        if self._is_delayed():
            self._fanout.post(message, replacing=("progress", message["player"]))

    def race_changed(self) -> None:
        race = self._room.known_race()
        if race.deleted:
            for peer in self._fanout.everyone():
                peer.dismiss(NoSuchRace())
            return
        if race.state == "over":
            self._show_due_boards()  # The last boards go ahead of the result.
        self._fanout.post(race_message(race, self._room.now()))
        self._show_due_boards()

    def audience_changed(self, count: int) -> None:
        self._audience = count
        self._fanout.post({"type": "audience", "count": count}, replacing=("audience", ""))

    def _is_delayed(self) -> bool:
        race = self._room.known_race()
        return race.kind == "match" and race.state != "over" and self._delay_ms > 0

    def _show_due_boards(self, only: list[str] | None = None) -> None:
        race = self._room.known_race()
        if not race.started or race.starts_at is None:
            return
        horizon_ms = float("inf")
        if self._is_delayed():
            horizon_ms = self._room.now() - race.starts_at - self._delay_ms
        if horizon_ms < 0:
            self._wake_in(-horizon_ms)
            return
        for player_id in only or [seat.id for seat in race.seats]:
            for game in self._feeds[player_id].advance(race, horizon_ms):
                self._fanout.post(board_message(player_id, game), replacing=("board", player_id))
        if held := [feed.held[0].ms for feed in self._feeds.values() if feed.held]:
            self._wake_in(min(held) - horizon_ms)

    def _wake_in(self, delay_ms: float) -> None:
        self.stop()
        loop = asyncio.get_running_loop()
        self._timer = loop.call_later(max(1, delay_ms) / 1000, self._show_due_boards)

    def stop(self) -> None:
        if self._timer is not None:
            self._timer.cancel()

    def _greeting(self) -> list[Outgoing]:
        race = self._room.known_race()
        messages = [race_message(race, self._room.now())]
        for seat in race.seats:
            feed = self._feeds.get(seat.id)
            if feed and feed.shown:
                messages.append(board_message(seat.id, feed.shown))
            if seat.move_count and self._is_delayed():
                messages.append(progress_message(seat))
        return [*messages, {"type": "audience", "count": max(self._audience, len(self))}]
