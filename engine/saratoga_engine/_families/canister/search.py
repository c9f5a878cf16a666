"""The Canister family as a search space. Nothing that could matter to a win is left out."""

from collections.abc import Hashable, Iterator
from functools import partial
from typing import TypeAlias

from saratoga_engine._families.canister.table import CanisterTable, Rules
from saratoga_engine._search.numbering import HOME, NUMBERINGS, SPACE, with_next
from saratoga_engine._search.safety import is_safe
from saratoga_engine._search.space import Child, SearchSpace, Step

# The columns in sorted order, and the next card of each foundation.
Layout: TypeAlias = tuple[tuple[bytes, ...], tuple[int, ...]]

_NUMBERING = NUMBERINGS["A"]

# What each feature of a column adds to the estimate.
_CARD = 2.0
_OUT_OF_SEQUENCE = 2.0
_ON_LOWER_CARDS, _PER_LOWER_CARD = 0.5, 0.2
_EMPTY = -4.0

_MOVE_PRICE = 0.5
# Taking a card back from a foundation is seldom needed, and multiplies the positions.
_RECALL_PRICE = 12.0


class _ColumnCosts(dict[bytes, float]):
    """Caches each column's part of the estimate, as a move changes only two columns."""

    def __init__(self, hosts: list[bytes]) -> None:
        self._hosts = hosts
        self[b""] = _EMPTY

    def __missing__(self, column: bytes) -> float:
        rest, card = column[:-1], column[-1]
        cost = _CARD
        if rest:
            cost += self[rest]
            if rest[-1] not in self._hosts[card]:
                cost += _OUT_OF_SEQUENCE
            if lower := sum(under >> 2 < card >> 2 for under in rest):
                cost += _ON_LOWER_CARDS + _PER_LOWER_CARD * lower
        self[column] = cost
        return cost


class CanisterSpace(SearchSpace[CanisterTable, Layout]):
    crowding = 0.5

    def __init__(self, rules: Rules) -> None:
        self._hosts = [
            _NUMBERING.pile(sorted(rules.building.hosts[card]))
            + bytes([SPACE] if card in rules.space_takes else [])
            for card in _NUMBERING.cards
        ]
        self._moves_runs = rules.moves_runs
        self._is_safe = partial(is_safe, rules.building)
        self._costs = _ColumnCosts(self._hosts)

    def position_of(self, table: CanisterTable) -> Layout:
        columns = tuple(sorted(map(_NUMBERING.pile, table.columns)))
        return columns, _NUMBERING.wanted(table.foundations)

    def key(self, position: Layout) -> Hashable:
        return position[0]

    def estimate(self, position: Layout) -> float:
        return sum(map(self._costs.__getitem__, position[0]))

    def region(self, position: Layout) -> Hashable:
        return bytes([column[0] for column in position[0] if column])

    def is_goal(self, position: Layout) -> bool:
        return not position[0][-1]

    def _settle(self, step: Step, columns: list[bytes], wanted: tuple[int, ...]) -> Child[Layout]:
        """Follow a step by sending home every card that is safe."""
        steps = [step]
        moved = True
        while moved:
            moved = False
            for index, column in enumerate(columns):
                if column and (card := column[-1]) in wanted and self._is_safe(card, wanted):
                    columns[index] = column[:-1]
                    wanted = with_next(wanted, card + 4)
                    steps.append((card, HOME))
                    moved = True
        columns.sort()
        return tuple(steps), (tuple(columns), wanted), _MOVE_PRICE

    def children(self, position: Layout) -> Iterator[Child[Layout]]:
        columns, wanted = position
        tops = {column[-1]: index for index, column in enumerate(columns) if column}
        for card in wanted:
            if card in tops:
                after = list(columns)
                after[tops[card]] = after[tops[card]][:-1]
                yield self._settle((card, HOME), after, with_next(wanted, card + 4))
                if self._is_safe(card, wanted):
                    return
        sources = list(tops.values())
        if not columns[0]:
            tops[SPACE] = 0
        for source in sources:
            column = columns[source]
            for place in range(len(column) - 1, -1, -1):
                card = column[place]
                for host in self._hosts[card]:
                    # Moving a whole column to a space would change nothing.
                    if host not in tops or (host == SPACE and not place):
                        continue
                    after = list(columns)
                    after[source] = column[:place]
                    after[tops[host]] += column[place:]
                    if place and column[place - 1] in wanted:
                        yield self._settle((card, host), after, wanted)
                    else:
                        after.sort()
                        yield ((card, host),), (tuple(after), wanted), _MOVE_PRICE
                if not (self._moves_runs and column[place - 1] in self._hosts[card]):
                    break
        yield from self._recalls(position, tops)

    def _recalls(self, position: Layout, tops: dict[int, int]) -> Iterator[Child[Layout]]:
        columns, wanted = position
        for next_card in wanted:
            card = next_card - 4
            if self._is_safe(card, wanted):
                continue
            for host in self._hosts[card]:
                if host in tops:
                    after = list(columns)
                    after[tops[host]] += bytes((card,))
                    after.sort()
                    yield ((card, host),), (tuple(after), with_next(wanted, card)), _RECALL_PRICE
