"""Spider as a graph. A step is a column, a target and a count of cards, or `DEAL`."""

from collections.abc import Hashable, Iterator, Sequence
from functools import reduce
from typing import TypeAlias

from saratoga_engine._core.notation import TURN
from saratoga_engine._families.spider.columns import (
    DOWN,
    UNSEEN,
    Column,
    Transfer,
    Weights,
    numbered,
)
from saratoga_engine._families.spider.table import COLUMNS, SpiderTable, written
from saratoga_engine._search.space import Child, SearchSpace, Step

# The columns, and the stock's size.
Position: TypeAlias = tuple[tuple[Column, ...], int]
# The same as plain data, which any space can read.
Layout: TypeAlias = tuple[tuple[bytes, ...], int]
DEAL: Step = ()
# About what a card adds to the cost of its column when it is dealt.
_STOCK_CARD = 14


def layout_of(table: SpiderTable, unseen: Sequence[int] = (0,) * COLUMNS) -> Layout:
    """`unseen` says how many cards to blank out at the bottom of each column."""
    return tuple(
        bytes([UNSEEN + DOWN] * blank + [card + DOWN for card in numbered(down[blank:])])
        + numbered(up)
        for down, up, blank in zip(table.face_down, table.columns, unseen, strict=True)
    ), len(table.stock)


def move_of(table: SpiderTable, step: Step) -> str:
    if step == DEAL:
        return TURN
    source, target, count = step
    return written(table.columns[source][-count], source, target)


def moved(position: Position, source: int, target: int, transfer: Transfer) -> Position:
    columns = list(position[0])
    _, _, columns[source], columns[target] = transfer
    return tuple(columns), position[1]


def cost_of(position: Position) -> float:
    return sum([column.cost for column in position[0]])


def card_count(position: Position) -> int:
    return sum([len(column.cards) for column in position[0]])


def can_deal(position: Position) -> bool:
    columns, stock = position
    return bool(stock) and (all(column.run for column in columns) or card_count(position) < COLUMNS)


class SpiderSpace(SearchSpace[SpiderTable, Position]):
    """Every legal move, but for those that only reorder the columns once the stock is empty."""

    def __init__(self, weights: Weights, stock: bytes) -> None:
        self.weights = weights
        self.crowding = weights.same_cost
        self.empty = Column(weights)
        self._stock = [bytes([card]) for card in stock]

    def position_of(self, table: SpiderTable) -> Position:
        return self.read(layout_of(table))

    def read(self, layout: Layout) -> Position:
        piles = ([bytes([card]) for card in pile] for pile in layout[0])
        return tuple(reduce(Column.plus, pile, self.empty) for pile in piles), layout[1]

    def key(self, position: Position) -> Hashable:
        return position

    def children(self, position: Position) -> Iterator[Child[Position]]:
        columns, stock = position
        spaces = [place for place, column in enumerate(columns) if not column.run]
        for source, pile in enumerate(columns):
            if not pile.fits:
                continue
            transfers = [
                (target, pile.transfers.get(column) or pile.onto(column))
                for target, column in enumerate(columns)
                if pile.fits & column.top
            ]
            most = len(pile.run) - (not stock and pile.run == pile.cards)
            for target in spaces if stock else spaces[:1]:
                transfers += [(target, pile.transfer(self.empty, n + 1)) for n in range(most)]
            for target, transfer in transfers:
                step = source, target, transfer[1]
                yield (step,), moved(position, source, target, transfer), self.weights.move
        if can_deal(position):
            yield (DEAL,), self.dealt(position), 0

    def dealt(self, position: Position) -> Position:
        columns, stock = position
        row = reversed(self._stock[stock - COLUMNS : stock])
        return tuple(map(Column.plus, columns, row)), stock - COLUMNS

    def estimate(self, position: Position) -> float:
        return cost_of(position) + _STOCK_CARD * position[1]

    def region(self, position: Position) -> Hashable:
        return position[1], int(cost_of(position))

    def is_goal(self, position: Position) -> bool:
        return not position[1] and position[0].count(self.empty) == COLUMNS
