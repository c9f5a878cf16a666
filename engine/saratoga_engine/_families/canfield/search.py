"""Canfield as a search space."""

from collections.abc import Collection, Hashable, Iterator
from typing import NamedTuple, TypeAlias

from saratoga_engine._families.canfield.table import BUILDING, CanfieldTable
from saratoga_engine._search.numbering import HOME, NUMBERINGS, SPACE, with_next
from saratoga_engine._search.safety import is_safe
from saratoga_engine._search.space import Child, SearchSpace
from saratoga_engine._search.talon import shift, turns_to

# A move's source is a column's index, or this.
_RESERVE = 4

# What a reserve card adds to the estimate. Any other card that is not home adds 1.
_RESERVE_CARD = 3

# The two cards that may lie on each card.
GUESTS = [bytes((host - 4) % 52 ^ flip for flip in (1, 2)) for host in range(52)]

# A card that some pile would take, with the step's host and that pile's index.
Opening: TypeAlias = tuple[int, int, int]


class Layout(NamedTuple):
    columns: tuple[bytes, ...]  # in sorted order
    reserve: bytes
    talon: bytes  # the waste from its bottom, then the stock from its top
    turned: int  # how much of the talon is waste
    wanted: tuple[int, ...]  # the next card of each foundation


def layout_of(table: CanfieldTable) -> Layout:
    numbering = NUMBERINGS[table.base]
    return Layout(
        columns=tuple(sorted(map(numbering.pile, table.columns))),
        reserve=numbering.pile(table.reserve),
        talon=numbering.pile(table.waste + table.stock[::-1]),
        turned=len(table.waste),
        wanted=numbering.wanted(table.foundations),
    )


class CanfieldSpace(SearchSpace[CanfieldTable, Layout]):
    """A safe card on a column or the reserve goes home with no other move tried.

    With `hasty`, so does a card of the base rank. That is nearly always right, but such a card
    can take one of the last rank, so only a search without it proves a loss.
    """

    crowding = 2.0
    step_price = 0.0
    # Turns are most of a line's moves, so pricing them keeps lines short.
    turn_price = 0.2

    def __init__(self, draw: int, *, hasty: bool) -> None:
        self._draw = draw
        self._hasty = hasty

    def position_of(self, table: CanfieldTable) -> Layout:
        return layout_of(table)

    def key(self, position: Layout) -> Hashable:
        columns, reserve, talon, turned, _ = position
        return columns, len(reserve), talon, shift(turned, len(talon), self._draw)

    def estimate(self, position: Layout) -> float:
        columns, reserve, talon, _, _ = position
        return _RESERVE_CARD * len(reserve) + len(talon) + sum(map(len, columns))

    def region(self, position: Layout) -> Hashable:
        return len(position.reserve), len(position.talon)

    def is_goal(self, position: Layout) -> bool:
        return not (position.columns[-1] or position.talon)

    def children(self, position: Layout) -> Iterator[Child[Layout]]:
        columns, reserve, talon, turned, wanted = position
        for source, pile in enumerate((*columns, reserve)):
            if (
                pile
                and (card := pile[-1]) in wanted
                and ((card < 4 and self._hasty) or is_safe(BUILDING, card, wanted))
            ):
                yield self._moved(position, source, len(pile) - 1, HOME, 0)
                return
        openings = [(card, HOME, 0) for card in wanted if card < 52]
        for target, column in enumerate(columns):
            if column:
                for card in GUESTS[column[-1]]:
                    openings.append((card, column[-1], target))
        free = {}
        for source, column in enumerate(columns):
            if column:
                free[column[0]] = source, 0
                free[column[-1]] = source, len(column) - 1
        if reserve:
            free[reserve[-1]] = _RESERVE, len(reserve) - 1
        elif not columns[0]:
            openings += [(card, SPACE, 0) for card, (_, place) in free.items() if place]
            openings += [(card, SPACE, 0) for card in talon]
        for card, host, target in self._worth_trying(position, openings, free):
            if card in free:
                source, place = free[card]
                if source == _RESERVE or (
                    place == len(columns[source]) - 1 if host == HOME else source != target
                ):
                    yield self._moved(position, source, place, host, target)
            elif (place := talon.find(card)) >= 0:
                turns = self._turns_to(place, turned, len(talon))
                if turns is None:
                    continue
                rest = talon[:place] + talon[place + 1 :]
                if host == HOME:
                    child = Layout(columns, reserve, rest, place, with_next(wanted, card + 4))
                else:
                    after = list(columns)
                    after[target] += talon[place : place + 1]
                    after.sort()
                    child = Layout(tuple(after), reserve, rest, place, wanted)
                yield ((card, host),), child, self.step_price + self.turn_price * turns

    def _worth_trying(
        self, position: Layout, openings: list[Opening], free: Collection[int]
    ) -> list[Opening]:
        """`free` is the cards that can leave the columns and the reserve."""
        return openings

    def _turns_to(self, place: int, turned: int, size: int) -> int | None:
        return turns_to(place, turned, size, self._draw)

    def _moved(
        self, position: Layout, source: int, place: int, host: int, target: int
    ) -> Child[Layout]:
        """Move a column or the reserve, from `place` up."""
        columns, reserve, talon, turned, wanted = position
        piles = [*columns, reserve]
        cards = piles[source][place:]
        piles[source] = piles[source][:place]
        if host == HOME:
            wanted = with_next(wanted, cards[0] + 4)
        else:
            piles[target] += cards
        reserve = piles.pop()
        if source != _RESERVE and not place:
            piles[source], reserve = reserve[-1:], reserve[:-1]
        piles.sort()
        return (
            ((cards[0], host),),
            Layout(tuple(piles), reserve, talon, turned, wanted),
            self.step_price,
        )
