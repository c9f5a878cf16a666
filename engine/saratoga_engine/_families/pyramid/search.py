"""Pyramid as a graph. A step is a pair, with the fewest turns that bring it into play.

A card is known by its place in the deal, and a set of them is a number with one bit for each.
Kings are left out: one that is in play can always leave at once, and is never of any use.
"""

from collections.abc import Hashable, Iterator
from functools import lru_cache
from typing import TypeAlias

from saratoga_engine._core.cards import KINGS, RANK
from saratoga_engine._core.slot_table import ALL_SLOTS, SLOTS, slots_in
from saratoga_engine._families.pyramid.table import COVERS, REDEALS, PyramidTable
from saratoga_engine._search.space import Child, SearchSpace
from saratoga_engine._search.thrift import ThriftyKeys

# The cards that are left, and the time: `PASS` for each redeal made, plus the place of the stock's
# top card, or 52 if it is empty.
Layout: TypeAlias = tuple[int, int]
PASS = 64
_END = PASS * (REDEALS + 1)


def _all_above(slot: int) -> int:
    above = COVERS[slot]
    for cover in slots_in(COVERS[slot]):
        above |= _all_above(cover)
    return above


# For each place, the slots that must be cleared before its card is in play.
ABOVE = [_all_above(slot) for slot in range(SLOTS)] + [0] * 24


def places_in(cards: int) -> Iterator[int]:
    while cards:
        lowest = cards & -cards
        yield lowest.bit_length() - 1
        cards ^= lowest


@lru_cache(maxsize=2_048)
def uncovered(filled: int) -> tuple[int, ...]:
    return tuple(slot for slot in places_in(filled) if not filled & ABOVE[slot])


def time_at(cards: int, time: int) -> int:
    """The time once the stock has moved on to a card that is still there."""
    ahead = (cards | 1 << 52) >> time % PASS
    return time + (ahead & -ahead).bit_length() - 1


class PyramidSpace(SearchSpace[PyramidTable, Layout]):
    crowding = 0.3

    def __init__(self, table: PyramidTable) -> None:
        self._places = {card: place for place, card in enumerate(table.dealt) if card not in KINGS}
        of_rank = [0] * 13
        for card, place in self._places.items():
            of_rank[RANK[card]] |= 1 << place
        self._partners = [0 if card in KINGS else of_rank[11 - RANK[card]] for card in table.dealt]
        self._pairable: dict[int, bool] = {0: True}

    def position_of(self, table: PyramidTable) -> Layout:
        left = [table.dealt[slot] for slot in slots_in(table.filled)] + table.stock + table.waste
        cards = sum(1 << self._places[card] for card in left if card not in KINGS)
        top = table.dealt.index(table.stock[-1]) if table.stock else 52
        return cards, time_at(cards, PASS * (REDEALS - table.redeals) + top)

    def key(self, position: Layout) -> Hashable:
        return position

    def key_set(self) -> set[Hashable]:
        return ThriftyKeys()

    def children(self, position: Layout) -> Iterator[Child[Layout]]:
        cards = position[0]
        for card, other, time in self.pairs(position):
            left = cards ^ (1 << card | 1 << other)
            if self.can_pair_off(left & (self._partners[card] | self._partners[other])):
                yield ((card, other),), (left, time_at(left, time)), 0

    def pairs(self, position: Layout) -> Iterator[tuple[int, int, int]]:
        """Each pair that turning alone brings into play, with the first time at which it does."""
        cards, now = position
        partners = self._partners
        top = now % PASS
        talon = cards & ~ALL_SLOTS
        waste_top = (talon & (1 << top) - 1).bit_length() - 1
        this_pass = now - top
        next_pass = this_pass + PASS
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

    def can_pair_off(self, cards: int) -> bool:
        """Whether cards of two ranks that add up to 13 form pairs, none with one over the other."""
        if cards not in self._pairable:
            card = next(places_in(cards))
            self._pairable[cards] = any(
                self.can_pair_off(cards ^ (1 << card | 1 << other))
                for other in places_in(cards & self._partners[card] & ~ABOVE[card])
            )
        return self._pairable[cards]

    def estimate(self, position: Layout) -> float:
        cards, time = position
        return (cards & ALL_SLOTS).bit_count() + 0.3 * (time - time // PASS * 40)

    def region(self, position: Layout) -> Hashable:
        return position[0] & ALL_SLOTS

    def is_goal(self, position: Layout) -> bool:
        return not position[0] & ALL_SLOTS
