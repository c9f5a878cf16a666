"""A socket that holds a seat: sitting down, everything but moves, and leaving."""

from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING

from saratoga._base.errors import NoSuchRace, Refusal
from saratoga._base.limits import SOLVER_WORK
from saratoga._base.tasks import persist
from saratoga._domain import recordings, seating
from saratoga._domain.race import Player, Race, Seat
from saratoga._protocol.incoming import (
    AddBot,
    AskHint,
    Configure,
    HostCommand,
    Kick,
    Message,
    Ready,
    Resign,
    Start,
)
from saratoga._realtime.frames import Broadcast, progress_message, race_message
from saratoga._realtime.peer import Peer
from saratoga._realtime.play import Play, not_running, replaced
from saratoga._realtime.room import Room
from saratoga._store.races import Edit
from saratoga_engine import Game

if TYPE_CHECKING:
    from saratoga._runtime.wiring import Services


class SeatedPlayer:
    __slots__ = ("_resigned", "_room", "_services", "id", "peer", "play", "socket_id")

    def __init__(self, services: "Services", room: Room, peer: Peer, player_id: str) -> None:
        self._services = services
        self._room = room
        self._resigned = False
        self.id = player_id
        self.peer = peer
        self.socket_id = services.hub.new_socket_id()
        self.play = Play(room, peer, player_id, self.socket_id)

    async def sit_down(self, player: Player) -> None:
        async def join(edit: Edit) -> None:
            earlier = edit.race.find_seat(player.id)
            seating.join(edit.race, player, self.socket_id, edit.now)
            if earlier is None:
                await self._services.casual.redeal_if_met(edit.race, player)
            else:
                self._services.limits.spend_on_history(self.peer.address, earlier.move_count)

        room = self._room
        race = await room.store.races.update(room.id, join)
        await self.play.resume(race)
        resumed = race.started
        room.race_changed(race)
        race = room.seat(self)
        self.race_changed(race, Broadcast(race_message(race, room.now())))
        if resumed:
            self.play.send_board()
        for seat in race.seats:
            if seat.id != self.id and seat.move_count:
                self.peer.send(progress_message(seat))

    def race_changed(self, race: Race, news: Broadcast) -> None:
        seat = race.find_seat(self.id)
        if seat is None and self._resigned:
            self.peer.write(news[self.peer.binary])
            self.peer.close()
        elif race.deleted:
            self.peer.dismiss(NoSuchRace())
        elif seat is None:
            removal = Refusal("forbidden", "You no longer have a seat in this race.")
            self.peer.dismiss(removal, removed=True)
        elif seat.socket != self.socket_id:
            self.peer.dismiss(replaced())
        else:
            self.play.before_race_news(seat)
            self.peer.write(news[self.peer.binary])
            self.play.after_race_news(race, seat)
            if not seat.connected and not self.peer.closing:
                # Another process took this one for dead.
                self._services.tasks.start(persist(lambda: self._set_connected(True)))

    async def leave(self) -> None:
        self._room.unseat(self)
        await self.play.drain()
        await persist(lambda: self._set_connected(False))

    async def _set_connected(self, connected: bool) -> None:
        def change(edit: Edit) -> None:
            seat = edit.race.find_seat(self.id)
            if seat is None or seat.socket != self.socket_id:
                return
            if connected and not self.peer.closing:
                seat.gone_since = None
            else:
                seating.disconnect(edit.race, seat, edit.now)

        await self._room.store.races.update(self._room.id, change)

    async def handle(self, message: Message) -> None:
        await self.play.drain()
        if isinstance(message, Ready):
            await self._change(lambda edit, seat: seating.make_ready(edit.race, seat))
        elif isinstance(message, Resign):
            await self._resign()
        elif isinstance(message, AskHint):
            await self._ask_hint()
        elif isinstance(message, HostCommand):
            await self._change(lambda edit, seat: self._obey(message, edit))
        else:
            raise Refusal("bad_message", "This socket has already joined the race.")

    async def _change(self, change: Callable[[Edit, Seat], Awaitable[None] | None]) -> None:
        def as_owner(edit: Edit) -> Awaitable[None] | None:
            return change(edit, self.play.own_seat(edit.race))

        self._room.race_changed(await self._room.store.races.update(self._room.id, as_owner))

    async def _resign(self) -> None:
        self._resigned = True
        try:
            await self._change(lambda edit, seat: seating.resign(edit.race, seat.id, edit.now))
        except NoSuchRace:
            self.peer.close()  # Leaving a quick match's queue deletes it.

    async def _obey(self, command: HostCommand, edit: Edit) -> None:
        race = edit.race
        seating.check_host(race, self.id)
        match command:
            case Start():
                seating.start_with_those_present(race)
            case Kick(player_id):
                seating.kick(race, player_id, edit.now)
            case Configure(seats, public):
                seating.configure(race, seats, public)
            case AddBot(pace):
                await self._services.casual.add_bot(edit, self.id, recordings.bot_seat(pace))

    async def _ask_hint(self) -> None:
        def mark_assisted(edit: Edit, seat: Seat) -> None:
            if edit.race.state != "running" or seat.status != "playing":
                raise not_running()
            seat.assisted = True

        if not self._room.known_race().hints:
            raise Refusal("forbidden", "Hints are off in this race.")
        game = await self.play.game_in_play()
        self._services.limits.spend(SOLVER_WORK, self.id)
        if not self._room.known_race().seat_of(self.id).assisted:
            await self._change(mark_assisted)
        # In the background, so that the player can go on moving.
        self._services.tasks.start(self._send_hint(game, len(game.moves)))

    async def _send_hint(self, game: Game, seq: int) -> None:
        try:
            hint = await self._services.solver.hint(self.id, game, seq)
        except Refusal as refusal:
            self.peer.refuse(refusal)
        else:
            self.peer.send({"type": "hint", "seq": seq, "move": hint.move, "reason": hint.reason})
