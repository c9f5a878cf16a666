"""Spider as a graph. A step is a column, a target and a count of cards, or `DEAL`."""

from collections.abc import Hashable, Iterator
from functools import lru_cache
from itertools import pairwise
from typing import TypeAlias

from saratoga_engine._core.cards import RANK, SUIT, Card
from saratoga_engine._families.spider.table import COLUMNS, SpiderTable
from saratoga_engine._search.space import Child, SearchSpace, Step

# The columns, and the stock's size. A card is 16 * suit + rank, plus `_DOWN` if it is face down.
Layout: TypeAlias = tuple[tuple[bytes, ...], int]
DEAL: Step = ()
_DOWN = 128


def _numbers(cards: list[Card], plus: int = 0) -> bytes:
    return bytes(16 * SUIT[card] + RANK[card] + plus for card in cards)


@lru_cache(maxsize=8_192)
def _run_length(column: bytes) -> int:
    length = min(1, len(column))
    while length < len(column) and column[-length - 1] == column[-length] + 1:
        length += 1
    return length


def _settled(column: bytes) -> bytes:
    if _run_length(column) == 13:
        column = column[:-13]
    return column[:-1] + bytes([column[-1] - _DOWN]) if column and column[-1] >= _DOWN else column


@lru_cache(maxsize=8_192)
def _disorder(column: bytes) -> int:
    return 2 * bool(column) + sum(
        5 if under >= _DOWN else 0 if under == card + 1 else 2 if (under - card) % 16 == 1 else 4
        for under, card in pairwise(column)
    )


class SpiderSpace(SearchSpace[SpiderTable, Layout]):
    crowding = 2.0

    def __init__(self, table: SpiderTable) -> None:
        self._stock = _numbers(table.stock)

    def position_of(self, table: SpiderTable) -> Layout:
        piles = zip(table.face_down, table.columns, strict=True)
        return tuple(_numbers(down, _DOWN) + _numbers(up) for down, up in piles), len(table.stock)

    def key(self, position: Layout) -> Hashable:
        return position

    def children(self, position: Layout) -> Iterator[Child[Layout]]:
        columns, stock = position
        for source, pile in enumerate(columns):
            if not pile:
                continue
            length = _run_length(pile)
            for target, column in enumerate(columns):
                counts = [column[-1] % 16 - pile[-1] % 16] if column else range(1, length + 1)
                for count in counts:
                    if 0 < count <= length:
                        after = list(columns)
                        after[source] = _settled(pile[:-count])
                        after[target] = _settled(column + pile[-count:])
                        yield ((source, target, count),), (tuple(after), stock), 0.5
        if stock and (all(columns) or sum(map(len, columns)) < COLUMNS):
            row = zip(columns, reversed(self._stock[stock - COLUMNS : stock]), strict=True)
            dealt = tuple(_settled(column + bytes([card])) for column, card in row)
            yield (DEAL,), (dealt, stock - COLUMNS), 0

    def estimate(self, position: Layout) -> float:
        return sum(map(_disorder, position[0])) + 3.7 * position[1]

    def region(self, position: Layout) -> Hashable:
        return position[1], sum(map(_disorder, position[0]))

    def is_goal(self, position: Layout) -> bool:
        return not (position[1] or any(position[0]))
