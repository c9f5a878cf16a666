"""A game: a deal and the moves played on it."""

from collections.abc import Iterable
from math import floor
from typing import Any

from saratoga_engine._core.errors import NotationError, refusal
from saratoga_engine._core.notation import FINISH, TURN, UNDO
from saratoga_engine._core.table import Table
from saratoga_engine._core.views import Board, Seen
from saratoga_engine._families.catalog import variant_named


class Game:
    """One player's game of `name` on deal number `deal`, after `moves`.

    Raises ValueError for an unknown game or a number out of range, and MoveError for a bad move.
    """

    __slots__ = ("_dealt", "_table", "deal", "goal", "moves", "name")

    def __init__(self, name: str, deal: int, moves: Iterable[str] = ()) -> None:
        self.name = name
        self.deal = deal
        self.moves: list[str] = []
        variant = variant_named(name)
        self._dealt = variant.dealt(deal)
        self._table: Table[Any] = variant.lay_out(self._dealt)
        # The `home` of a win.
        self.goal: int = self._table.goal
        for move in moves:
            self.play(move)

    @property
    def home(self) -> int:
        """The number of cards on the foundations or, in a game with slots, of slots cleared."""
        return self._table.home

    @property
    def percent(self) -> int:
        """How far on the game looks to its player, from 0 at the deal to 100 only for a win."""
        table = self._table
        if table.home == self.goal:
            return 100
        percent = floor(table.progress() * 100)
        return 0 if percent < 0 else 99 if percent > 99 else percent

    @property
    def reserve_count(self) -> int:
        return len(self._table.reserve)

    @property
    def won(self) -> bool:
        return self._table.home == self.goal

    def play(self, move: str) -> None:
        """Play a move, or raise NotationError or IllegalMoveError and change nothing."""
        table = self._table
        card_move = table.notation.get(move)
        if card_move is None and move not in (TURN, UNDO, FINISH):
            shown = repr(move[:12]) + ("…" if len(move) > 12 else "")
            raise NotationError(f"{shown} is not a move. Write {table.example_moves}")
        if table.home == self.goal:
            raise refusal("won")
        if card_move:
            move, meaning = card_move
            table.move(meaning)
        elif move == TURN:
            table.turn()
        elif move == UNDO:
            table.undo()
        else:
            table.finish()
        self.moves.append(move)

    def view(self, *, copy: bool = True) -> Board:
        """What the player sees now, as fresh plain data that later moves leave alone.

        Without `copy` it shares the game's own lists: only read it, and before the next move.
        """
        board = self._table.view()
        if copy:
            board["columns"] = list(map(list.copy, board["columns"]))
            board["foundations"] = board["foundations"].copy()
        return board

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
