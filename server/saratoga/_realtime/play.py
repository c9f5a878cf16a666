"""One player's moves: validated here, stored by the writer, and only then acknowledged."""

from collections.abc import Awaitable
from typing import TYPE_CHECKING, NamedTuple

from saratoga._base.errors import Refusal, Unavailable
from saratoga._base.limits import MAX_MOVES
from saratoga._base.metrics import MOVES
from saratoga._domain.race import Entry, Race, Seat
from saratoga._realtime.frames import board_message, encode
from saratoga._realtime.peer import Peer
from saratoga._store.gate import gate_for
from saratoga._store.moves import Failure, MoveQueue
from saratoga._store.races import Edit
from saratoga_engine import Game, MoveError

if TYPE_CHECKING:
    from saratoga._realtime.room import Room

_MAX_UNACKNOWLEDGED = 128


def not_running() -> Refusal:
    return Refusal("not_running", "Your game is not running.")


def replaced() -> Refusal:
    return Refusal("replaced", "You opened this race somewhere else, and are playing there now.")


class _Setback(NamedTuple):
    """A move that must be sent again. Those behind it get the same answer, not `out_of_sync`."""

    seq: int
    refusal: Refusal


class Play:
    __slots__ = (
        "_boards",
        "_dealt",
        "_game",
        "_peer",
        "_player_id",
        "_playing",
        "_queue",
        "_room",
        "_setback",
        "_socket_id",
        "_winning_board",
    )

    def __init__(self, room: "Room", peer: Peer, player_id: str, socket_id: str) -> None:
        self._room = room
        self._peer = peer
        self._player_id = player_id
        self._socket_id = socket_id
        self._queue = MoveQueue(room.store.moves, self)
        self._game: Game | None = None  # Runs ahead of Redis; None when it must be read again.
        self._boards: list[bytes] = []  # The acknowledgements of the moves that it is ahead by.
        self._winning_board: bytes | None = None
        self._dealt = False
        self._playing = False
        self._setback: _Setback | None = None

    async def resume(self, race: Race) -> None:
        if race.started:
            log = await self._room.store.races.log(race.id, self._player_id)
            self._deal(race, [entry.move for entry in log])

    def _deal(self, race: Race, moves: list[str]) -> None:
        self._game, self._dealt = Game(race.game, race.deal, moves), True
        self._queue.open(race.id, self._player_id, gate_for(race, self._socket_id), len(moves))

    def own_seat(self, race: Race) -> Seat:
        """Refuses if the seat is gone, or has passed to another socket."""
        seat = race.seat_of(self._player_id)
        if seat.socket != self._socket_id:
            raise replaced()
        return seat

    def before_race_news(self, seat: Seat) -> None:
        if seat.status == "won":
            self._acknowledge_win()

    def after_race_news(self, race: Race, seat: Seat) -> None:
        self._playing = race.state == "running" and seat.status == "playing"
        if race.started and not self._dealt:
            self._deal(race, [])
            self.send_board()

    def send_board(self) -> None:
        """Only for when nothing is unacknowledged."""
        if self._game is not None:
            self._peer.send(board_message(self._player_id, self._game))

    def move(self, seq: int, move: str) -> Awaitable[None] | None:
        """The hot path. Returns something to await only if the move is not an ordinary one."""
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
        home = game.home
        if home == 52:
            return self._win(game)
        self._queue.append(game.moves[-1], home, game.reserve_count)
        self._boards.append(encode(board_message(self._player_id, game), self._peer.binary))
        return self._queue.drain() if len(self._boards) >= _MAX_UNACKNOWLEDGED else None

    def moves_stored(self, count: int) -> None:
        self._peer.write_soon(b"".join(self._boards[:count]))
        del self._boards[:count]

    def moves_failed(self, failure: Failure) -> None:
        dropped, self._boards, self._game = len(self._boards), [], None
        if failure == "replaced":
            return self._peer.dismiss(replaced())
        refusal = not_running() if failure == "closed" else Unavailable()
        for seq in range(self._queue.stored + 1, self._queue.stored + dropped + 1):
            self.turn_down(seq, refusal)
        return None

    def turn_down(self, seq: int, refusal: Refusal) -> None:
        self._peer.refuse(refusal, seq)
        if refusal.passing and (self._setback is None or seq < self._setback.seq):
            self._setback = _Setback(seq, refusal)

    async def drain(self) -> None:
        await self._queue.drain()

    async def game_in_play(self) -> Game:
        await self.drain()
        game = await self._stored_game()
        if game is None or not self._playing:
            raise not_running()
        return game

    async def _stored_game(self) -> Game | None:
        if self._game is None:
            race = await self._room.store.races.get(self._room.id)
            self._room.race_changed(race)
            if self._game is None:
                await self.resume(race)
        return self._game

    async def _examine(self, seq: int, move: str) -> None:
        await self.drain()
        if self._setback is not None and seq > self._setback.seq:
            return self._peer.refuse(self._setback.refusal, seq)
        self._setback = None
        game = await self._stored_game()
        repeated = game is not None and seq <= len(game.moves)
        if game is None or not (repeated or self._playing):
            raise not_running()
        if repeated and game.moves[seq - 1] == move:
            return self.send_board()
        if seq != len(game.moves) + 1:
            fault = Refusal("out_of_sync", f"The next move is number {len(game.moves) + 1}.")
        elif seq > MAX_MOVES:
            fault = Refusal("forbidden", f"A game can have at most {MAX_MOVES:,} moves.")
        else:
            try:
                game.play(move)
            except MoveError as error:
                fault = Refusal("illegal_move", str(error))
            else:
                pending = self._store(game)
                return await pending if pending else None
        self._peer.refuse(fault, seq)
        return self.send_board()

    async def _win(self, game: Game) -> None:
        """A win changes the race, so it is stored in one transaction with its results."""
        seq, move = len(game.moves), game.moves[-1]
        await self.drain()
        if self._game is None:
            return await self._examine(seq, move)

        def finish(edit: Edit) -> None:
            race, seat = edit.race, self.own_seat(edit.race)
            if race.state != "running" or race.starts_at is None or seat.status != "playing":
                raise not_running()
            if seat.move_count != seq - 1:
                raise Unavailable
            entry = Entry(edit.now - race.starts_at, move, game.home, 0)
            seat.count_move(seq, entry)
            seat.status, seat.time_ms = "won", entry.ms
            edit.append_moves(seat, [entry])

        self._game = None
        self._winning_board = encode(board_message(self._player_id, game), self._peer.binary)
        try:
            await self._room.store.races.update(self._room.id, finish)
            self._acknowledge_win()
        finally:
            self._winning_board = None
        self._game, self._queue.stored, self._playing = game, seq, False
        return None

    def _acknowledge_win(self) -> None:
        # The news of a win can overtake Redis's reply, and the board should come first.
        if self._winning_board is not None:
            self._peer.write(self._winning_board)
            self._winning_board = None
            MOVES.inc()
