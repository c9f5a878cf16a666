"""Pyramid as a graph. A step is a pair, with the fewest turns that bring it into play.

Cards and sets of them are numbered as in `pairing`, without the Kings.
"""

from collections.abc import Hashable, Iterator
from typing import TypeAlias

from saratoga_engine._core.cards import KINGS
from saratoga_engine._core.slot_table import ALL_SLOTS, SLOTS, places_in
from saratoga_engine._families.pyramid.pairing import ABOVE, Pairing, uncovered
from saratoga_engine._families.pyramid.table import REDEALS, PyramidTable, Removal, removal
from saratoga_engine._search.space import Child, SearchSpace, Step
from saratoga_engine._search.thrift import ThriftyKeys

# The cards that are left, and the time: `_PASS` for each redeal made, plus the place of the stock's
# top card, or 52 if it is empty.
Layout: TypeAlias = tuple[int, int]
_PASS = 64
_END = _PASS * (REDEALS + 1)


def _time_at(cards: int, time: int) -> int:
    """The time once the stock has moved on to a card that is still there."""
    ahead = (cards | 1 << 52) >> time % _PASS
    return time + (ahead & -ahead).bit_length() - 1


def next_removal(table: PyramidTable, step: Step) -> Removal:
    """A King that is in play, or else the step's pair if it is. With neither, turn the stock."""
    in_play = table.in_play()
    pair = removal(*(table.dealt[place] for place in step))
    kings = [card for card in in_play if card in KINGS]
    return tuple(kings[:1]) or (pair if set(pair) <= set(in_play) else ())


class PyramidSpace(SearchSpace[PyramidTable, Layout]):
    crowding = 0.3

    def __init__(self, table: PyramidTable) -> None:
        self._places = {card: place for place, card in enumerate(table.dealt) if card not in KINGS}
        self.pairing = Pairing(table.dealt)

    def position_of(self, table: PyramidTable) -> Layout:
        left = [table.dealt[slot] for slot in places_in(table.filled)] + table.stock + table.waste
        cards = sum(1 << self._places[card] for card in left if card not in KINGS)
        top = table.dealt.index(table.stock[-1]) if table.stock else 52
        return cards, _time_at(cards, _PASS * (REDEALS - table.redeals) + top)

    def key(self, position: Layout) -> Hashable:
        return position

    def key_set(self) -> set[Hashable]:
        return ThriftyKeys()

    def children(self, position: Layout) -> Iterator[Child[Layout]]:
        cards = position[0]
        for card, other, time in self._pairs(position):
            left = cards ^ (1 << card | 1 << other)
            if self._is_hopeful(left):
                yield ((card, other),), (left, _time_at(left, time)), 0

    def _pairs(self, position: Layout) -> Iterator[tuple[int, int, int]]:
        """Each pair that turning alone brings into play, with the first time at which it does."""
        cards, now = position
        partners = self.pairing.partners
        top = now % _PASS
        talon = cards & ~ALL_SLOTS
        waste_top = (talon & (1 << top) - 1).bit_length() - 1
        this_pass = now - top
        next_pass = this_pass + _PASS
        for slot in uncovered(cards & ALL_SLOTS):
            for other in places_in(partners[slot] & cards):
                if other < SLOTS:
                    if other > slot and not cards & ABOVE[other]:
                        yield slot, other, now
                elif other >= waste_top:
                    yield slot, other, max(now, this_pass + other)
                elif next_pass < _END:
                    yield slot, other, next_pass + other
        before = 0
        for place in places_in(talon):
            if before and partners[before] >> place & 1:
                if place >= top:
                    yield before, place, this_pass + place
                elif next_pass < _END:
                    yield before, place, next_pass + place
            before = place

    def _is_hopeful(self, cards: int) -> bool:
        return self.pairing.can_clear(cards)

    def estimate(self, position: Layout) -> float:
        cards, time = position
        passes, top = divmod(time, _PASS)
        return (cards & ALL_SLOTS).bit_count() + 0.3 * (24 * passes + top)

    def region(self, position: Layout) -> Hashable:
        return position[0] & ALL_SLOTS

    def is_goal(self, position: Layout) -> bool:
        return not position[0] & ALL_SLOTS


class CarelessSpace(PyramidSpace):
    """Also the pairs after which some card has no partner left."""

    def _is_hopeful(self, cards: int) -> bool:
        return True
