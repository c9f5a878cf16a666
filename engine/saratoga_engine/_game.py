"""A game: a deal and the moves played on it."""

from collections.abc import Iterable, Sequence

from saratoga_engine._canfield import CanfieldTable
from saratoga_engine._canister import CanisterTable
from saratoga_engine._cards import Card
from saratoga_engine._deals import shuffled
from saratoga_engine._errors import IllegalMoveError, NotationError
from saratoga_engine._notation import CARD_MOVES, FINISH, TURN, UNDO
from saratoga_engine._table import Table
from saratoga_engine._variants import Canfield, variant_named
from saratoga_engine._views import Board, Seen


def lay_out(name: str, cards: Sequence[Card]) -> Table:
    variant = variant_named(name)
    if isinstance(variant, Canfield):
        return CanfieldTable(variant, cards)
    return CanisterTable(variant, cards)


class Game:
    """One player's game of `name` on deal number `deal`, after `moves`.

    Raises ValueError for an unknown game or a number out of range, and MoveError for a bad move.
    """

    __slots__ = ("_dealt", "_table", "deal", "moves", "name")

    def __init__(self, name: str, deal: int, moves: Iterable[str] = ()) -> None:
        self.name = name
        self.deal = deal
        self.moves: list[str] = []
        self._dealt = shuffled(deal)
        self._table = lay_out(name, self._dealt)
        for move in moves:
            self.play(move)

    @property
    def home(self) -> int:
        """The number of cards on the foundations."""
        return self._table.home

    @property
    def reserve_count(self) -> int:
        return self._table.reserve_count

    @property
    def won(self) -> bool:
        return self._table.home == 52

    def play(self, move: str) -> None:
        """Play a move, or raise NotationError or IllegalMoveError and change nothing."""
        table = self._table
        card_move = CARD_MOVES.get(move)
        if card_move is None and move not in (TURN, UNDO, FINISH):
            shown = repr(move[:12]) + ("…" if len(move) > 12 else "")
            raise NotationError(f"{shown} is not a move. Write 7H-F, 7H-3, S, U or FINISH")
        if table.home == 52:
            raise IllegalMoveError("The game is already won")
        if card_move:
            move, card, target = card_move
            table.move(card, target)
        elif move == TURN:
            table.turn()
        elif move == UNDO:
            table.undo()
        else:
            table.finish()
        self.moves.append(move)

    def view(self) -> Board:
        """What the player sees now, as fresh plain data that later moves leave alone."""
        return self._table.view()

    def legal_moves(self) -> list[str]:
        """Every legal card move, and S. The view says whether U and FINISH are legal."""
        if self.won:
            return []
        turns = [TURN] if self._table.can_turn() else []
        return [*turns, *self._table.card_moves()]

    def seen(self) -> Seen:
        """What the player has been shown so far, for `hint`."""
        path: list[str] = []
        for move in self.moves:
            if move == UNDO:
                path.pop()
            else:
                path.append(move)
        return Seen(self.name, self._table.shown(self._dealt), tuple(path))
