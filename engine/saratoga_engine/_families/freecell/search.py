"""FreeCell as a search space. Nothing that could matter to a win is left out."""

from collections.abc import Hashable, Iterator
from typing import TypeAlias

from saratoga_engine._families.freecell.table import BUILDING, FreeCellTable, longest_run
from saratoga_engine._search.numbering import EMPTY_CELL, HOME, NUMBERINGS, SPACE, with_next
from saratoga_engine._search.safety import is_safe
from saratoga_engine._search.space import Child, SearchSpace, Step

# The columns in sorted order, the cells' cards in order, and the next card of each foundation.
Layout: TypeAlias = tuple[tuple[bytes, ...], bytes, tuple[int, ...]]

_NUMBERING = NUMBERINGS["A"]
_HOSTS = [_NUMBERING.pile(sorted(BUILDING.hosts[card])) for card in _NUMBERING.cards]

# What each feature of a position adds to the estimate.
_CARD = 1.0
_OUT_OF_SEQUENCE = 1.0
_ON_LOWER_CARDS, _PER_RANK_BURIED = 1.0, 0.1
_EMPTY = -4.0
_CELLS_TAKEN = (0.0, 2.0, 4.0, 6.5, 9.5)

_MOVE_PRICE = 0.4


class _ColumnCosts(dict[bytes, float]):
    """Caches each column's part of the estimate, as a move changes only two columns."""

    def __missing__(self, column: bytes) -> float:
        rest, card = column[:-1], column[-1]
        cost = _CARD
        if rest:
            cost += self[rest]
            if rest[-1] not in _HOSTS[card]:
                cost += _OUT_OF_SEQUENCE
            if (lowest := min(rest) >> 2) < card >> 2:
                cost += _ON_LOWER_CARDS + _PER_RANK_BURIED * (12 - lowest)
        self[column] = cost
        return cost


class FreeCellSpace(SearchSpace[FreeCellTable, Layout]):
    crowding = 1.0
    trial_runs = ((1.0, 1_000), (3.0, 700), (2.0, 500), (0.4, 500), (5.0, 1_000))

    def __init__(self) -> None:
        self._costs = _ColumnCosts({b"": _EMPTY})

    def position_of(self, table: FreeCellTable) -> Layout:
        return (
            tuple(sorted(map(_NUMBERING.pile, table.columns))),
            bytes(sorted(b"".join(map(_NUMBERING.pile, table.cells)))),
            _NUMBERING.wanted(table.foundations),
        )

    def key(self, position: Layout) -> Hashable:
        return position[:2]

    def estimate(self, position: Layout) -> float:
        return sum(map(self._costs.__getitem__, position[0])) + _CELLS_TAKEN[len(position[1])]

    def region(self, position: Layout) -> Hashable:
        return b"".join([column[:3] for column in position[0]])

    def is_goal(self, position: Layout) -> bool:
        return not (position[0][-1] or position[1])

    def children(self, position: Layout) -> Iterator[Child[Layout]]:
        columns, cells, wanted = position
        tops = {column[-1]: index for index, column in enumerate(columns) if column}
        for card in wanted:
            if card in tops or (card < 52 and card in cells):
                after = list(columns)
                if card in tops:
                    after[tops[card]] = after[tops[card]][:-1]
                yield _settled((card, HOME), after, _less(cells, card), with_next(wanted, card + 4))
                if is_safe(BUILDING, card, wanted):
                    return
        sources = list(tops.values())
        spaces = 8 - len(sources)
        targets = bytes([SPACE] if spaces else [])
        tops[SPACE] = 0
        for card in cells:
            for host in _HOSTS[card] + targets:
                if host in tops:
                    after = list(columns)
                    after[tops[host]] += bytes((card,))
                    after.sort()
                    yield ((card, host),), (tuple(after), _less(cells, card), wanted), _MOVE_PRICE
        for source in sources:
            column = columns[source]
            for place in range(len(column) - 1, -1, -1):
                card = column[place]
                # Moving a whole column to a space would change nothing.
                for host in _HOSTS[card] + targets if place else _HOSTS[card]:
                    if host in tops and len(column) - place <= longest_run(
                        4 - len(cells), spaces - (host == SPACE)
                    ):
                        after = list(columns)
                        after[source] = column[:place]
                        after[tops[host]] += column[place:]
                        yield _uncovering((card, host), after, source, cells, wanted)
                if column[place - 1] not in _HOSTS[card]:
                    break
            if len(cells) < 4:
                after = list(columns)
                after[source] = column[:-1]
                parked = bytes(sorted(cells + column[-1:]))
                yield _uncovering((column[-1], EMPTY_CELL), after, source, parked, wanted)


def _less(cells: bytes, card: int) -> bytes:
    return cells.replace(bytes((card,)), b"")


def _uncovering(
    step: Step, columns: list[bytes], source: int, cells: bytes, wanted: tuple[int, ...]
) -> Child[Layout]:
    """The position after a step off column `source`."""
    if columns[source] and columns[source][-1] in wanted:
        return _settled(step, columns, cells, wanted)
    columns.sort()
    return (step,), (tuple(columns), cells, wanted), _MOVE_PRICE


def _settled(
    step: Step, columns: list[bytes], cells: bytes, wanted: tuple[int, ...]
) -> Child[Layout]:
    """Follow a step by sending home every card that is safe."""
    steps = [step]
    moved = True
    while moved:
        moved = False
        for index, column in enumerate(columns):
            if column and (card := column[-1]) in wanted and is_safe(BUILDING, card, wanted):
                columns[index] = column[:-1]
                wanted = with_next(wanted, card + 4)
                steps.append((card, HOME))
                moved = True
        for card in cells:
            if card in wanted and is_safe(BUILDING, card, wanted):
                cells = _less(cells, card)
                wanted = with_next(wanted, card + 4)
                steps.append((card, HOME))
                moved = True
    columns.sort()
    return tuple(steps), (tuple(columns), cells, wanted), _MOVE_PRICE
