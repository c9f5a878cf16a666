"""Tells Spider's equal cards apart, by the place where each was dealt."""

from collections.abc import Iterable
from functools import cache

from saratoga_engine import Game, family_of

_COLUMNS, _DEALT_TO_COLUMNS = 10, 54
PLACES = tuple(f"{place:03}" for place in range(104))

_Piles = tuple[tuple[str, ...], ...]


@cache
def is_spider(game: str) -> bool:
    return family_of(game) == "spider"


def followed_game(name: str, deal: int, moves: Iterable[str] = ()) -> Game:
    return (SpiderGame if is_spider(name) else Game)(name, deal, moves)


def columns_of(move: str) -> tuple[int, int]:
    """A card move's source and target, from 0."""
    source, target = move[3:].split("-")
    return int(source) - 1, int(target) - 1


class SpiderGame(Game):
    """Follows the places from the heights of the columns, so it looks at no hidden card."""

    def __init__(self, name: str, deal: int, moves: Iterable[str] = ()) -> None:
        dealt = tuple(PLACES[first:_DEALT_TO_COLUMNS:_COLUMNS] for first in range(_COLUMNS))
        self._trail: list[_Piles] = [dealt]
        super().__init__(name, deal, moves)

    @property
    def piles(self) -> _Piles:
        """Each column's places, face-down cards included."""
        return self._trail[-1]

    @property
    def stock(self) -> tuple[str, ...]:
        return PLACES[len(PLACES) - self.view(copy=False)["stock_count"] :]

    def play(self, move: str) -> None:
        super().play(move)
        if move == "U":
            self._trail.pop()
            return
        board, piles = self.view(copy=False), list(self.piles)
        columns = zip(board["face_down"], board["columns"], strict=True)
        heights = [down + len(up) for down, up in columns]
        if move == "S":
            first = len(PLACES) - board["stock_count"] - _COLUMNS
            piles = [(*pile, PLACES[first + index]) for index, pile in enumerate(piles)]
        else:
            source, target = columns_of(move)
            piles[target] += piles[source][heights[source] :]
        # Cutting them to size takes the moved cards off their source, and a finished run home.
        self._trail.append(tuple(pile[:high] for pile, high in zip(piles, heights, strict=True)))
