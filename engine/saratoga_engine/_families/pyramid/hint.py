"""The hint for Pyramid.

The pyramid says which cards are in the stock, though not their order. So in the first pass the
hint takes a pair only if the rest could be cleared with the whole stock to hand. After that pass
nothing is left to guess, and it searches for the win.
"""

from saratoga_engine._core.cards import face
from saratoga_engine._core.notation import TURN
from saratoga_engine._core.phrases import phrase
from saratoga_engine._core.slot_table import ALL_SLOTS, SLOTS, places_in
from saratoga_engine._core.views import DEAD_END, Hint
from saratoga_engine._families.pyramid.pairing import ABOVE, uncovered
from saratoga_engine._families.pyramid.search import Layout, PyramidSpace, next_removal
from saratoga_engine._families.pyramid.table import COVERS, PyramidTable, Removal, written
from saratoga_engine._search.best_first import Search
from saratoga_engine._search.space import Step

# Positions to expand.
_ENDING_BUDGET = 3_000
_SALVAGE_BUDGET = 300


class _SalvageSpace(PyramidSpace):
    def _is_hopeful(self, cards: int) -> bool:
        return True

    def estimate(self, position: Layout) -> float:
        return (position[0] & ALL_SLOTS).bit_count() + position[1] / 1_000


def advise(table: PyramidTable) -> Hint:
    if king := next_removal(table, ()):
        return Hint(written(king), phrase("A King needs no partner"))
    # When only one card is unseen, the others say which it is.
    step = _first_pass_step(table) if table.unseen_stock > 1 else _planned_step(table)
    if cards := next_removal(table, step):
        return Hint(written(cards), _reason(table, cards))
    if not (step or table.unseen_stock):
        return DEAD_END
    if any(table.card_moves()):
        return Hint(TURN, phrase("Turn, and leave the pairs for later"))
    if table.unseen_stock:
        return Hint(TURN, phrase("Turn the stock to see more cards"))
    return Hint(TURN, phrase("Turn until the {card} comes up", card=face(table.dealt[step[1]])))


def _first_pass_step(table: PyramidTable) -> Step:
    """A pair that is in play now and does not block the pyramid, if there is one."""
    space = PyramidSpace(table)
    pairing, (cards, _) = space.pairing, space.position_of(table)
    pairs = [
        (slot, other)
        for slot in uncovered(cards & ALL_SLOTS)
        for other in map(table.dealt.index, table.in_play())
        if other > slot and pairing.partners[slot] >> other & 1
    ]
    pairs.sort(key=lambda pair: (pair[1] >= SLOTS, -sum(map(_weight, pair))))
    # With no win left, any pair will do: cards cleared decide the places in a race.
    if pairing.can_clear(cards):
        pairs = [pair for pair in pairs if pairing.can_clear(cards ^ (1 << pair[0] | 1 << pair[1]))]
    return pairs[0] if pairs else ()


def _weight(place: int) -> int:
    """How many slots wait for this card to leave."""
    return sum(above >> place & 1 for above in ABOVE)


def _planned_step(table: PyramidTable) -> Step:
    """The first step to a win or, if none is found, to clearing as much as can be."""
    space = PyramidSpace(table)
    here = space.position_of(table)
    goal = next(Search(space, here, _ENDING_BUDGET).goals(), None)
    if goal is None:
        salvage = Search(_SalvageSpace(table), here, _SALVAGE_BUDGET)
        goal = next(salvage.goals(), None) or salvage.closest
    return next(iter(goal.line()), ())


def _reason(table: PyramidTable, cards: Removal) -> str:
    taken = sum(1 << place for place in map(table.dealt.index, cards) if place < SLOTS)
    if not taken:
        return phrase("Uncovers the waste’s next card")
    left = table.filled ^ taken
    freed = [
        table.dealt[slot]
        for slot in places_in(left)
        if COVERS[slot] & taken and not COVERS[slot] & left
    ]
    if freed:
        return phrase("Frees the {card}", card=face(freed[0]))
    if taken.bit_count() == 2:
        return phrase("Clears two cards of the pyramid")
    return phrase("Clears a card of the pyramid")
