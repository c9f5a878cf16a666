"""What leaves a game. None of it holds a card that the player has not been shown."""

from dataclasses import dataclass, field
from typing import NotRequired, TypedDict

from saratoga_engine._core.phrases import phrase


class Board(TypedDict):
    """What is on the table now. Piles list their top card last."""

    columns: list[list[str]]
    foundations: list[str | None]
    base: str
    reserve_count: int
    reserve_top: str | None
    stock_count: int
    waste_count: int
    waste: list[str]
    can_undo: bool
    can_finish: bool
    # Klondike and Spider: how many face-down cards lie under each column's face-up ones.
    face_down: NotRequired[list[int]]
    # FreeCell only.
    cells: NotRequired[list[str | None]]
    # TriPeaks and Pyramid: 28 places, in rows from the top. "?" is a face-down card.
    slots: NotRequired[list[str | None]]
    # Pyramid only: the stock's face-up card, and how often the waste may still be turned over.
    stock_top: NotRequired[str | None]
    redeals: NotRequired[int]
    # Spider only: the suit of each run that has gone home, in order.
    completed: NotRequired[list[str]]


@dataclass(frozen=True, slots=True)
class Seen:
    """All that a player with a perfect memory knows: the hint's only input.

    `cards` is the deal in order, with None for each card not yet shown. `path` is the moves
    from the deal to the present position, without those that were undone.
    """

    game: str
    cards: tuple[str | None, ...]
    path: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Hint:
    """A legal move, or None at a dead end, and why, in a few words for the player.

    `reason` is English. `key` and `values` are those of its `phrase`, for a page to translate.
    """

    move: str | None
    reason: str
    key: str = field(init=False, repr=False, compare=False)
    values: dict[str, str | int] = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        words = phrase(self.reason)
        # Some encoders refuse a subclass of str.
        object.__setattr__(self, "reason", str(words))
        object.__setattr__(self, "key", words.key)
        object.__setattr__(self, "values", words.values)


DEAD_END = Hint(None, phrase("No useful move is left"))
