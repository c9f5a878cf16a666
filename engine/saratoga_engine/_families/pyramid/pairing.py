"""Whether a pyramid could be cleared if the whole stock were always in play.

That is needed for a win, and nearly enough for one. It does not depend on the stock's order.

A card is known by its place in the deal, and a set of them is a number with one bit for each.
Kings are left out: one that is in play can always leave at once, and is never of any use.
"""

from collections.abc import Hashable, Iterator, Sequence
from functools import lru_cache

from saratoga_engine._core.cards import KINGS, RANK, Card
from saratoga_engine._core.slot_table import ALL_SLOTS, SLOTS, places_in
from saratoga_engine._families.pyramid.table import COVERS


def _all_above(slot: int) -> int:
    above = COVERS[slot]
    for cover in places_in(COVERS[slot]):
        above |= _all_above(cover)
    return above


# For each place, the slots that must be cleared before its card is in play.
ABOVE = [_all_above(slot) for slot in range(SLOTS)] + [0] * (52 - SLOTS)


@lru_cache(maxsize=4_096)
def uncovered(filled: int) -> tuple[int, ...]:
    return tuple(slot for slot in places_in(filled) if not filled & ABOVE[slot])


class Pairing:
    def __init__(self, dealt: Sequence[Card]) -> None:
        of_rank = [0] * 13
        for place, card in enumerate(dealt):
            of_rank[RANK[card]] |= 1 << place
        # For each place, the cards that make 13 with it.
        self.partners = [0 if card in KINGS else of_rank[11 - RANK[card]] for card in dealt]
        self._rank_pairs = [of_rank[rank] | of_rank[11 - rank] for rank in range(6)]
        self._pairs_off: dict[int, bool] = {0: True}
        self._clears: dict[Hashable, bool] = {}

    def can_clear(self, cards: int) -> bool:
        if not cards & ALL_SLOTS:
            return True
        groups = [cards & ranks for ranks in self._rank_pairs]
        key = cards & ALL_SLOTS, *map(int.bit_count, groups)
        if key not in self._clears:
            self._clears[key] = all(map(self._can_pair_off, groups)) and any(
                self.can_clear(cards ^ pair) for pair in self._pairs(cards)
            )
        return self._clears[key]

    def _pairs(self, cards: int) -> Iterator[int]:
        free = uncovered(cards & ALL_SLOTS)
        for slot in free:
            partners = self.partners[slot] & cards
            for other in free:
                if other > slot and partners >> other & 1:
                    yield 1 << slot | 1 << other
            # Any one of the stock's will do.
            if partners > ALL_SLOTS:
                yield 1 << slot | 1 << partners.bit_length() - 1

    def _can_pair_off(self, cards: int) -> bool:
        """Whether cards of two ranks that add up to 13 form pairs, none with one over the other."""
        if cards not in self._pairs_off:
            card = next(places_in(cards))
            self._pairs_off[cards] = any(
                self._can_pair_off(cards ^ (1 << card | 1 << other))
                for other in places_in(cards & self.partners[card] & ~ABOVE[card])
            )
        return self._pairs_off[cards]
