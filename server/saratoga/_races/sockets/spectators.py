"""What one race's spectators are shown: all boards, or in a ranked race late, masked or none."""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterator
from itertools import takewhile
from typing import Protocol

from msgspec import Struct

from saratoga._platform.errors import NoSuchRace
from saratoga._platform.sockets.fanout import Fanout
from saratoga._platform.sockets.frames import MAX_BURST
from saratoga._platform.sockets.peer import Peer
from saratoga._platform.tasks import Tasks, persist
from saratoga._races.rules.policies import policy_of
from saratoga._races.rules.race import Race
from saratoga._races.rules.seat import Entry
from saratoga._races.rules.spider import followed_game
from saratoga._races.rules.withholding import (
    Cards,
    Sight,
    deck_of,
    secret_lines,
    withhold,
    withholds_boards,
    withholds_cards,
)
from saratoga._races.sockets.common_cards import CommonCards, CommonCardsByDeal
from saratoga._races.wire.outgoing import (
    AudienceMessage,
    BoardMessage,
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
    """One player's log, their game as far as it has been shown, and what they have seen."""

    def __init__(self) -> None:
        self.log: list[Entry] = []
        self.shown: Game | None = None
        self.sent: BoardMessage | None = None
        self._sight: Sight | None = None

    def extend(self, moves_before: int, entries: list[Entry]) -> None:
        self.log += entries[len(self.log) - moves_before :]

    def next_ms(self) -> int | None:
        """The time of the first move that has not been shown."""
        count = len(self.shown.moves) if self.shown else 0
        return self.log[count].ms if count < len(self.log) else None

    def advance(self, race: Race, horizon_ms: float) -> Iterator[Game]:
        """Plays what is due, pausing at each position that is worth showing."""
        unshown = self.log[len(self.shown.moves) if self.shown else 0 :]
        due = [entry.move for entry in takewhile(lambda entry: entry.ms <= horizon_ms, unshown)]
        if self.shown is None:
            self.shown = followed_game(race.game, race.deal, due)
            yield self.shown
            return
        for left, move in zip(range(len(due), 0, -1), due, strict=True):
            self.shown.play(move)
            if left <= MAX_BURST:
                yield self.shown

    def seen(self, race: Race) -> Cards:
        """Up to the latest move, however late the boards run."""
        sight = self._sight = self._sight or Sight(race)
        if sight.move_count < len(self.log):
            sight.follow(entry.move for entry in self.log[sight.move_count :])
        return sight.seen


class Spectators:
    def __init__(
        self,
        room: RaceSource,
        delay_ms: int,
        on_count: Callable[[], None],
        by_deal: CommonCardsByDeal,
    ) -> None:
        self._room = room
        self._usual_delay_ms = delay_ms
        self._on_count = on_count
        self._by_deal = by_deal
        self._fanout = Fanout(room.tasks, self._greeting)
        self._feeds: defaultdict[str, _Feed] = defaultdict(_Feed)
        self._common: CommonCards | None = None
        # The cards that the boards sent so far were allowed to show, or None for all of them.
        self._visible: Cards | None = None
        self._audience = 0
        self._reading = asyncio.Lock()
        self._timer: asyncio.TimerHandle | None = None

    def __len__(self) -> int:
        return len(self._fanout)

    def admit(self, peer: Peer) -> None:
        self._fanout.add(peer)
        self._report_seen()
        self._on_count()

    def release(self, peer: Peer) -> None:
        self._fanout.remove(peer)
        self._report_seen()
        self._on_count()

    async def read_logs(self, race: Race) -> None:
        async with self._reading:
            for seat in race.seats if race.started else ():
                feed = self._feeds[seat.id]
                if seat.move_count > (known := len(feed.log)):
                    feed.extend(known, await self._room.read_log(seat.id, known))
                    # Now, to keep each stretch of work short.
                    if withholds_cards(race):
                        feed.seen(race)
                    self._show_due_boards([seat.id])
        self._report_seen()
        self._show_due_boards()

    def moved(self, player_id: str, moves_before: int, entries: list[Entry]) -> None:
        if not self._fanout and not self._reading.locked():
            return  # Whoever comes next reads the logs.
        feed, race = self._feeds[player_id], self._room.known_race()
        if moves_before > len(feed.log):
            self._room.tasks.start(persist(lambda: self.read_logs(self._room.known_race())))
            return
        seen = feed.seen(race) if withholds_cards(race) else None
        feed.extend(moves_before, entries)
        if seen is not None and len(feed.seen(race)) > len(seen):
            self._report_seen()
        self._show_due_boards([player_id])

    def progressed(self, message: ProgressMessage) -> None:
        if self._fanout and self._boards_lag(message.player):
            self._fanout.post(message, replacing=("progress", message.player))

    def race_changed(self) -> None:
        race = self._room.known_race()
        if race.deleted:
            for peer in self._fanout.everyone():
                peer.dismiss(NoSuchRace())
            return
        self._report_seen()
        if race.over:
            self._show_due_boards()  # The last boards go ahead of the result.
        self._fanout.post(self._race_message())
        self._show_due_boards()

    def audience_changed(self, count: int) -> None:
        self._audience = count
        self._fanout.post(AudienceMessage(count), replacing=("audience", ""))

    def _is_delayed(self) -> bool:
        return self._delay_ms() > 0

    def _boards_lag(self, player_id: str) -> bool:
        race = self._room.known_race()
        return withholds_boards(race) or self._is_delayed() or player_id in secret_lines(race)

    def _delay_ms(self) -> int:
        race = self._room.known_race()
        if not policy_of(race).delays_boards(race):
            return 0
        return self._usual_delay_ms if race.spectator_delay_ms is None else race.spectator_delay_ms

    def _race_message(self) -> RaceMessage:
        now = self._room.now()
        return RaceMessage(race_view(self._room.known_race(), now), now)

    def _common_cards(self, race: Race) -> CommonCards:
        self._common = self._common or self._by_deal.of(race)
        return self._common

    def _report_seen(self) -> None:
        """While anybody is watching, says what all this race's racers have seen."""
        race = self._room.known_race()
        if self._fanout and withholds_cards(race):
            seen = [self._feeds[seat.id].seen(race) for seat in race.people if seat.playing]
            self._common_cards(race).watch(race.id, self._show_due_boards)
            self._common_cards(race).report(race.id, deck_of(race.game).intersection(*seen))
        elif self._common is not None:
            self._common.unwatch(self._show_due_boards)

    def _show_due_boards(self, only: list[str] | None = None) -> None:
        race = self._room.known_race()
        if not race.started or race.starts_at is None or withholds_boards(race):
            return
        horizon_ms = float("inf")
        if self._is_delayed():
            horizon_ms = self._room.now() - race.starts_at - self._delay_ms()
        if horizon_ms < 0:
            self._wake_in(-horizon_ms)
            return
        earlier = self._visible
        self._visible = self._common_cards(race).cards if withholds_cards(race) else None
        secret = secret_lines(race)
        for player_id in only or [seat.id for seat in race.seats]:
            until_ms = -1 if player_id in secret else horizon_ms
            for game in self._feeds[player_id].advance(race, until_ms):
                self._send_board(player_id, game)
        if self._visible is not earlier:
            for player_id, feed in self._feeds.items():
                if feed.shown:
                    self._send_board(player_id, feed.shown)
        feeds = [feed for player_id, feed in self._feeds.items() if player_id not in secret]
        delayed = [ms for feed in feeds if (ms := feed.next_ms()) is not None]
        if delayed:
            self._wake_in(min(delayed) - horizon_ms)

    def _send_board(self, player_id: str, game: Game) -> None:
        """Every board that a spectator gets is made here."""
        feed, message = self._feeds[player_id], board_message(player_id, game)
        if self._visible is not None:
            message.board = withhold(game, self._visible)
        if message != feed.sent:
            feed.sent = message
            self._fanout.post(message, replacing=("board", player_id))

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
            if feed and feed.sent:
                messages.append(feed.sent)
            if seat.move_count and self._boards_lag(seat.id):
                messages.append(progress_message(seat, race.goal))
        return [*messages, AudienceMessage(max(self._audience, len(self)))]
