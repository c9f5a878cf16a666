"""A socket that holds a seat: sitting down, everything but moves, and leaving."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field

from msgspec import UNSET

from saratoga._platform.errors import (
    BadMessage,
    Forbidden,
    NoSuchRace,
    NotRunning,
    Refusal,
    Replaced,
    Unavailable,
)
from saratoga._platform.limits import SOLVER_WORK, Limits
from saratoga._platform.sockets.peer import Peer
from saratoga._platform.tasks import persist
from saratoga._players.relations import Relations
from saratoga._players.rules import Player
from saratoga._players.store.players import Players
from saratoga._races.access import Access
from saratoga._races.casual import CasualRaces
from saratoga._races.rules import pauses, recordings, seating, turns
from saratoga._races.rules.policies import policy_of
from saratoga._races.rules.race import Race
from saratoga._races.rules.seat import Seat
from saratoga._races.sockets.moves import MovePipeline
from saratoga._races.sockets.reactions import Reactions
from saratoga._races.sockets.room import RaceUpdate, Room
from saratoga._races.solving.solver import Solver
from saratoga._races.store.moves import MoveWriter
from saratoga._races.store.races import Edit
from saratoga._races.wire import incoming
from saratoga._races.wire.outgoing import HintMessage, progress_message
from saratoga_engine import Game


@dataclass(frozen=True)
class SessionNeeds:
    players: Players
    relations: Relations
    access: Access
    writer: MoveWriter
    casual: CasualRaces
    solver: Solver
    limits: Limits
    reactions: Reactions


@dataclass(slots=True, eq=False)
class Session:
    _needs: SessionNeeds
    _room: Room
    peer: Peer
    id: str
    _socket_id: str
    _resigned: bool = False
    _patches: bool = False
    moves: MovePipeline = field(init=False)

    def __post_init__(self) -> None:
        self.moves = MovePipeline(
            self._room, self.peer, self.id, self._needs.writer, self._socket_id
        )

    async def sit_down(self, player: Player, hello: incoming.Join, device: str) -> None:
        async def join(edit: Edit) -> None:
            if self.peer.gone:  # The player may have reconnected, and this would replace them.
                raise Unavailable
            race, earlier = edit.race, edit.race.find_seat(player.id)
            await self._needs.access.check(race, hello.token)
            seating.join(
                race, player, self._socket_id, edit.now, tab=hello.tab, takeover=hello.takeover
            )
            if policy_of(race).ranked and not race.over:
                # Before the seat is stored, so that the marks are there when the race starts.
                await self._needs.relations.note(player.id, self.peer.address, device)
            if earlier is None:
                await self._needs.casual.redeal_if_met(race, player)
            else:
                self._needs.limits.spend_on_history(self.peer.address, earlier.move_count)

        room, self._patches = self._room, hello.patches
        race = await room.update(join)
        await self.moves.resume(race)
        resumed = race.started
        room.race_changed(race)
        room.seat(self)
        if resumed:
            self.moves.send_board()
        for seat in room.known_race().seats:
            if seat.id != self.id and seat.move_count:
                self.peer.send(progress_message(seat, race.goal))

    def race_changed(self, race: Race, update: RaceUpdate) -> None:
        if race.staggered:
            race = race.seen_by(self.id)
            update = RaceUpdate(race, self._room.now())
        seat, peer = race.find_seat(self.id), self.peer
        if seat is None and self._resigned:
            peer.write(update.whole[peer.binary])
            peer.close()
        elif race.deleted:
            peer.dismiss(NoSuchRace())
        elif seat is None:
            peer.dismiss(Forbidden("You no longer have a seat in this race."), removed=True)
        elif seat.socket != self._socket_id:
            peer.dismiss(Replaced())
        else:
            self.moves.before_race_news(seat)
            peer.write_soon((update.patch if self._patches else update.whole)[peer.binary])
            self.moves.after_race_news(race, seat)
            if not seat.connected and not peer.closing:
                # This process's lease lapsed, and another marked its seats as disconnected.
                self._room.tasks.start(persist(lambda: self._set_connected(True)))
            elif self.moves.has_decided():
                self._room.tasks.start(persist(self._read_race_again))

    async def _read_race_again(self) -> None:
        await self.moves.drain()
        await self._room.races.get(self._room.id)

    async def leave(self) -> None:
        self._room.unseat(self)
        await self.moves.close()
        await persist(lambda: self._set_connected(False))

    async def _set_connected(self, connected: bool) -> None:
        def change(edit: Edit) -> None:
            seat = edit.race.find_seat(self.id)
            if seat is None or seat.socket != self._socket_id:
                return
            if connected and not self.peer.closing:
                seat.gone_since = None
            else:
                seating.disconnect(edit.race, seat, edit.now)

        self._room.race_changed(await self._room.update(change))

    async def handle(self, message: incoming.Message) -> None:
        if isinstance(message, incoming.React):
            self._needs.reactions.send(self._room, self.peer, self.id, message.reaction)
            return
        await self.moves.drain()
        match message:
            case incoming.Ready() | incoming.Unready():
                ready = isinstance(message, incoming.Ready)
                await self._change(lambda edit, seat: seating.set_ready(edit.race, seat, ready))
            case incoming.Pause(since) | incoming.Resume(since):
                act = pauses.pause if isinstance(message, incoming.Pause) else pauses.resume
                await self._change(lambda edit, seat: act(edit.race, seat, since, edit.now))
            case incoming.Resign():
                await self._resign()
            case incoming.AskHint():
                await self._ask_hint()
            case incoming.End():
                await self._change(lambda edit, _: seating.cut_short(edit.race, self.id, edit.now))
            case incoming.Start() if policy_of(self._room.known_race()).in_turns:
                await self._change(lambda edit, seat: turns.go_first(edit.race, seat))
            case _ if isinstance(message, incoming.HostCommand):
                await self._change(lambda edit, _: self._obey(message, edit))
            case _:
                raise BadMessage("This socket has already joined the race.")

    async def _change(self, change: Callable[[Edit, Seat], Awaitable[None] | None]) -> None:
        def as_owner(edit: Edit) -> Awaitable[None] | None:
            seat = edit.race.seat_of(self.id)
            if seat.socket != self._socket_id:
                raise Replaced
            return change(edit, seat)

        self._room.race_changed(await self._room.update(as_owner))

    async def _resign(self) -> None:
        self._resigned = True
        try:
            await self._change(lambda edit, seat: seating.resign(edit.race, seat.id, edit.now))
        except NoSuchRace:
            self.peer.close()  # Leaving a quick match's queue deletes it.

    async def _obey(self, command: incoming.HostCommand, edit: Edit) -> None:
        race = edit.race
        seating.check_host(race, self.id)
        match command:
            case incoming.Start():
                seating.start_with_those_present(race, edit.now)
            case incoming.Kick(player_id):
                seating.kick(race, player_id, edit.now)
            case incoming.Configure(seats, public, grace_s):
                if seats is not None:
                    seating.resize(race, seats)
                race.public = race.public if public is None else public
                race.grace_s = race.grace_s if grace_s is UNSET else grace_s
            case incoming.AddBot(pace, grow):
                if grow:
                    seating.make_room(race)
                await self._needs.casual.add_bot(edit, self.id, recordings.bot_seat(pace))

    async def _ask_hint(self) -> None:
        def mark_assisted(edit: Edit, seat: Seat) -> None:
            if edit.race.state != "running" or not seat.playing:
                raise NotRunning
            seat.assisted = True

        if not self._room.known_race().hints:
            raise Forbidden("Hints are off in this race.")
        game = await self.moves.game_in_play()
        self._needs.limits.spend(SOLVER_WORK, self.id)
        if not self._room.known_race().seat_of(self.id).assisted:
            await self._change(mark_assisted)
        # In the background, so that the player can go on moving.
        self._room.tasks.start(self._send_hint(game, len(game.moves)))

    async def _send_hint(self, game: Game, seq: int) -> None:
        try:
            hint = await self._needs.solver.hint(self.id, game, seq)
        except Refusal as refusal:
            self.peer.refuse(refusal)
        else:
            self.peer.send(HintMessage(seq, hint.move, hint.reason, hint.key, hint.values))
