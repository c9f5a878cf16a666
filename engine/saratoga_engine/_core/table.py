"""What every family's rules must supply. A family chooses its own piles, moves and goal."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from struct import Struct
from typing import Any, ClassVar, Generic, TypeVar

from saratoga_engine._core.cards import Card
from saratoga_engine._core.errors import refusal
from saratoga_engine._core.notation import FINISH, TURN, UNDO
from saratoga_engine._core.views import Board

# A card move, once it has been read.
Move = TypeVar("Move")

# A move as the trail keeps it: three small numbers, such as source, target and count. Bytes, as a
# server has thousands of games.
_STEP = Struct("3B")
step, _read_step = _STEP.pack, _STEP.unpack_from


class Table(ABC, Generic[Move]):
    """The cards of one game. A method that raises has changed nothing."""

    __slots__ = ("home", "trail")

    # The `home` of a win.
    goal: ClassVar[int]
    # For the text of each card move: that text again, so that all logs share one string, and the
    # `Move` that it stands for.
    notation: ClassVar[Mapping[str, tuple[str, Any]]]
    example_moves: ClassVar[str]
    # For the families that have none.
    reserve: Sequence[Card] = ()
    stock: Sequence[Card] = ()
    waste: Sequence[Card] = ()

    def __init__(self) -> None:
        self.home = 0
        self.trail = bytearray()

    @abstractmethod
    def move(self, move: Move, /) -> None:
        """Play a card move, and add one step to the trail."""

    @abstractmethod
    def card_moves(self) -> Iterator[str]:
        """Every legal one, each in one spelling."""

    @abstractmethod
    def progress(self) -> float:
        """About what share of a win's card moves has been made: 0 at the deal.

        It may look only at what the player sees, and must cost no more than a move does.
        """

    @abstractmethod
    def _take_back(self, source: int, target: int, count: int, /) -> None:
        """Undo the trail's last step, which is still on it."""

    @property
    def unseen_in_play(self) -> int:
        """How many cards have never been face up, leaving out a stock that is free to turn."""
        return 0

    def shown(self, dealt: Sequence[Card]) -> tuple[Card | None, ...]:
        """The deal, with None for each card that has never been face up."""
        return tuple(dealt)

    def can_turn(self) -> bool:
        return False

    def turn(self) -> None:
        """Play S, and add one step to the trail."""
        raise refusal("nothing_to_turn")

    def can_finish(self) -> bool:
        return False

    def finish(self) -> None:
        raise refusal("no_finish")

    def view(self) -> Board:
        """The fields that every board has. Its columns and foundations may be the table's own."""
        return {
            "columns": [],
            "foundations": [None] * 4,
            "base": "A",
            "reserve_count": 0,
            "reserve_top": None,
            "stock_count": len(self.stock),
            "waste_count": len(self.waste),
            "waste": [*self.waste[-1:]],
            "can_undo": bool(self.trail) and self.home < self.goal,
            "can_finish": False,
        }

    def redo(self, move: str) -> None:
        """Play a move that a game has accepted before."""
        if move == TURN:
            self.turn()
        elif move == UNDO:
            self.undo()
        elif move == FINISH:
            self.finish()
        else:
            self.move(self.notation[move][1])

    def undo(self) -> None:
        if not self.trail:
            raise refusal("nothing_to_undo")
        source, target, count = _read_step(self.trail, -3)
        self._take_back(source, target, count)
        del self.trail[-3:]

    @property
    def depth(self) -> int:
        """How many moves there are to undo."""
        return len(self.trail) // 3

    def rewind(self, depth: int) -> None:
        for _ in range(self.depth - depth):
            self.undo()
