"""One player's moves: validated here, stored by the writer, and only then acknowledged."""

from collections.abc import Awaitable
from dataclasses import InitVar, dataclass, field
from typing import NamedTuple

from saratoga._platform.errors import (
    Forbidden,
    IllegalMove,
    NotRunning,
    OutOfSync,
    Refusal,
    Replaced,
    Unavailable,
)
from saratoga._platform.limits import MAX_MOVES
from saratoga._platform.sockets.frames import encode
from saratoga._platform.sockets.peer import Peer
from saratoga._races.rules.policies import policy_of
from saratoga._races.rules.race import Race
from saratoga._races.rules.seat import Entry, Seat
from saratoga._races.sockets.room import Room
from saratoga._races.store.moves import Failure, MoveQueue, MoveWriter
from saratoga._races.store.races import Edit
from saratoga._races.wire.outgoing import BoardMessage, board_message
from saratoga_engine import Game, MoveError, phrase

TOO_MANY_MOVES = phrase("A game can have at most {limit} moves.", limit=MAX_MOVES)
_MAX_UNACKNOWLEDGED = 128


class _Setback(NamedTuple):
    """A move that was refused for now. Later moves get the same refusal, not `out_of_sync`."""

    seq: int
    refusal: Refusal


@dataclass(slots=True, eq=False)
class MovePipeline:
    _room: Room
    _peer: Peer
    _player_id: str
    writer: InitVar[MoveWriter]
    _socket_id: str
    _game: Game | None = None  # Runs ahead of Redis; None when it must be read again.
    _logged: list[str] = field(default_factory=list)  # The stored moves, as last read.
    _deciding_ack: bytes = b""
    _deciding_home: int = 0  # Set with `_playing`, before any move is stored.
    _dealt: bool = False
    _playing: bool = False  # With the clock running.
    _paused: bool = False
    _setback: _Setback | None = None
    _queue: MoveQueue = field(init=False)

    def __post_init__(self, writer: MoveWriter) -> None:
        self._queue = MoveQueue(writer, self._room.id, self._player_id, self._socket_id, self)

    # The way of a move.

    def move(self, seq: int, move: str) -> Awaitable[None] | None:
        """Returns something to await only if the move is not an ordinary one."""
        game = self._game
        if game is None or seq != len(game.moves) + 1 or seq > MAX_MOVES:
            return self._examine(seq, move)
        if self._setback is not None or not self._playing:
            return self._examine(seq, move)
        try:
            game.play(move)
        except MoveError:
            return self._examine(seq, move)
        return self._store(game)

    def _store(self, game: Game) -> Awaitable[None] | None:
        moves, board, home, percent = game.moves, game.view(copy=False), game.home, game.percent
        seq, queue = len(moves), self._queue
        entry = Entry(0, moves[-1], home, board["reserve_count"], percent)
        ack = encode(BoardMessage(self._player_id, seq, board, percent), self._peer.binary)
        if home >= self._deciding_home:
            race = self._room.known_race()
            queue.append(entry, b"")
            queue.mark_decisive(closes_race=game.won and policy_of(race).ends_at_first_win)
            return self._settle(ack)
        queue.append(entry, ack)
        return queue.drain() if seq - queue.stored >= _MAX_UNACKNOWLEDGED else None

    def stored(self, moves_before: int, entries: list[Entry], acks: bytes) -> None:
        self._peer.write_soon(acks)
        self._room.moved(self._player_id, moves_before, entries)

    def dropped(self, failure: Failure, count: int) -> None:
        self._game = None
        if failure == "replaced":
            self._peer.dismiss(Replaced())
            return
        if failure == "unsure":
            self._room.resync()  # The moves may be stored after all, and opponents must see them.
        refusal = NotRunning() if failure == "closed" else Unavailable()
        for seq in range(self._queue.stored + 1, self._queue.stored + count + 1):
            self.turn_down(seq, refusal)

    async def _settle(self, ack: bytes) -> None:
        """A move that decides a result is acknowledged once the result is in the tables."""
        await self.drain()
        game, self._game = self._game, None  # On a failure, the next move rereads the log.
        if game is None:
            return
        self._deciding_ack = ack
        try:
            async with self._room.settling:
                if self._playing:  # One read settles all the wins that came before it.
                    self._room.race_changed(await self._room.races.get(self._room.id))
            self._acknowledge_deciding_move()
        finally:
            self._deciding_ack = b""
        self._game = game

    def _acknowledge_deciding_move(self) -> None:
        if self._deciding_ack:
            self._peer.write_soon(self._deciding_ack)
            self._deciding_ack = b""

    # Moves that are repeated, early, late or illegal.

    async def _examine(self, seq: int, move: str) -> None:
        await self.drain()
        if self._setback is not None and seq > self._setback.seq:
            return self._peer.refuse(self._setback.refusal, seq)
        self._setback = None
        game = await self._stored_game()
        repeated = game is not None and seq <= len(game.moves)
        if game is None or not (repeated or self._playing or self._paused):
            raise NotRunning
        if repeated and game.moves[seq - 1] == move:
            return self.send_board()
        fault: Refusal
        if seq != len(game.moves) + 1:
            fault = OutOfSync(phrase("The next move is number {seq}.", seq=len(game.moves) + 1))
        elif seq > MAX_MOVES:
            fault = Forbidden(TOO_MANY_MOVES)
        else:
            try:
                game.play(move)
            except MoveError as error:
                fault = IllegalMove(error.words)
            else:
                pending = self._store_in_pause(game) if self._paused else self._store(game)
                return await pending if pending else None
        self._peer.refuse(fault, seq)
        return self.send_board()

    async def _store_in_pause(self, game: Game) -> None:
        """A move from before the pause can arrive after it. The script would time it too late."""
        seq = len(game.moves)

        def append(edit: Edit) -> None:
            seat = edit.race.seat_of(self._player_id)
            if seat.socket != self._socket_id:
                raise Replaced
            if not seat.playing:
                raise NotRunning
            if seat.move_count != seq - 1:
                raise Unavailable
            entry = Entry.after_move(game, max(seat.last_move_ms, edit.race.elapsed_ms(edit.now)))
            seat.count_move(seq, entry)
            edit.append_moves(seat, [entry])
            self._deciding_ack = encode(board_message(seat.id, game), self._peer.binary)

        self._game = None  # On a failure, the next move rereads the log.
        try:
            race = await self._room.update(append)
            self._acknowledge_deciding_move()
        finally:
            self._deciding_ack = b""
        self._game, self._queue.stored = game, seq
        self._room.race_changed(race)

    def turn_down(self, seq: int, refusal: Refusal) -> None:
        self._peer.refuse(refusal, seq)
        if refusal.temporary and (self._setback is None or seq < self._setback.seq):
            self._setback = _Setback(seq, refusal)

    # Keeping the game in step with the race.

    async def resume(self, race: Race) -> None:
        if race.started or race.opening:
            self._logged = [entry.move for entry in await self._room.read_log(self._player_id)]
        if race.has_dealt(self._player_id):
            self._deal(race)

    def _deal(self, race: Race) -> None:
        self._game, self._dealt = Game(race.game, race.deal, self._logged), True
        self._queue.stored, self._logged = len(self._logged), []

    def before_race_news(self, seat: Seat) -> None:
        # The result can arrive by pub/sub before `_settle` ends. The last board must precede it.
        if not seat.playing:
            self._acknowledge_deciding_move()

    def after_race_news(self, race: Race, seat: Seat) -> None:
        self._paused = race.paused_at is not None
        self._playing = race.state == "running" and seat.playing and not self._paused
        self._queue.starts_at = race.starts_at or 0
        self._deciding_home = policy_of(race).deciding_home(race, seat)
        if not self._dealt and race.has_dealt(seat.id):
            self._deal(race)
            self.send_board()

    def has_decided(self) -> bool:
        """Whether a move that was ordinary when it was made has turned out to decide the race."""
        game = self._game
        return self._playing and game is not None and game.home >= self._deciding_home

    def send_board(self) -> None:
        """It acknowledges every move in the game, so call it only when all are stored."""
        if self._game is not None:
            self._peer.send(board_message(self._player_id, self._game))

    async def drain(self) -> None:
        await self._queue.drain()

    async def close(self) -> None:
        await self.drain()
        self._queue.close()

    async def game_in_play(self) -> Game:
        await self.drain()
        game = await self._stored_game()
        if game is None or not self._playing:
            raise NotRunning
        return game

    async def _stored_game(self) -> Game | None:
        if self._game is None:
            race = await self._room.races.get(self._room.id)
            self._room.race_changed(race)
            if self._game is None:
                await self.resume(race)
        return self._game
