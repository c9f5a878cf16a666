"""The hint for TriPeaks.

It lists every chain of face-up cards that could be taken now, stopping anywhere, and judges what
each would leave. Late in a game it also plays the best few out, over many orders of the unseen
cards. Every move uses up a card, so it cannot loop.
"""

from collections.abc import Iterator

from saratoga_engine._core.cards import RANK, face
from saratoga_engine._core.notation import TURN
from saratoga_engine._core.phrases import phrase
from saratoga_engine._core.slot_table import places_in
from saratoga_engine._core.views import DEAD_END, Hint, Seen
from saratoga_engine._families.tripeaks.prospects import Chain, outcomes, worth
from saratoga_engine._families.tripeaks.search import TriPeaksSpace
from saratoga_engine._families.tripeaks.table import (
    BENEATH,
    TriPeaksTable,
    are_neighbours,
    uncovered,
    uncovered_by,
    written,
)
from saratoga_engine._search.best_first import Search

# Positions to expand once nothing is left to guess.
_ENDING_BUDGET = 5_000
# Playing out pays only when this few cards are left in the slots, or in the stock.
_FEW_SLOTS, _LITTLE_STOCK = 16, 8
_CHAINS_PLAYED_OUT = 5


def advise(seen: Seen, table: TriPeaksTable) -> Hint:
    playable = next(table.card_moves(), None)
    if not playable:
        return Hint(TURN, phrase("Nothing fits, so turn the stock")) if table.stock else DEAD_END
    slots = _certain_win(table)
    if slots is None:
        slots = _best_chain(seen, table).slots
    if not slots or not are_neighbours(RANK[table.dealt[slots[0]]], RANK[table.waste[-1]]):
        return Hint(TURN, phrase("Turn, and save the {card} for later", card=face(playable[:2])))
    return Hint(written(table.dealt[slots[0]]), _reason(table, slots))


def _certain_win(table: TriPeaksTable) -> tuple[int, ...] | None:
    """The first slot of a win. When only one card is unseen, the others say which it is."""
    if table.unseen_in_play > 1:
        return None
    space = TriPeaksSpace(table)
    goal = next(Search(space, space.position_of(table), _ENDING_BUDGET).goals(), None)
    return goal.line()[0] if goal else None


def _best_chain(seen: Seen, table: TriPeaksTable) -> Chain:
    face_up = uncovered(table.filled)
    start = Chain((), table.filled, RANK[table.waste[-1]])
    # Chains that take the same cards and end on the same rank are alike.
    alike = {chain[1:]: chain for chain in _chains(table, start, face_up)}
    worths = {chain: worth(table, chain) for chain in alike.values() if chain.slots or table.stock}
    best = sorted(worths, key=worths.__getitem__, reverse=True)[:_CHAINS_PLAYED_OUT]
    is_late = table.filled.bit_count() <= _FEW_SLOTS or len(table.stock) <= _LITTLE_STOCK
    # After an undo, the player knows some of the cards that are face down.
    remembers = table.unseen_in_play < (table.filled ^ face_up).bit_count() + len(table.stock)
    if len({chain.slots[:1] for chain in best}) == 1 or not (is_late or remembers):
        return best[0]
    results = outcomes(seen, table, best)
    if not any(result.wins for result in results.values()):
        # Cards cleared decide the places in a race that nobody wins.
        return min(best, key=lambda chain: results[chain].cards_left)
    return max(best, key=lambda chain: results[chain].worth + worths[chain] / 2)


def _chains(table: TriPeaksTable, chain: Chain, face_up: int) -> Iterator[Chain]:
    yield chain
    for slot in places_in(face_up & chain.filled):
        if are_neighbours(rank := RANK[table.dealt[slot]], chain.top):
            longer = Chain((*chain.slots, slot), chain.filled ^ 1 << slot, rank)
            yield from _chains(table, longer, face_up)


def _reason(table: TriPeaksTable, slots: tuple[int, ...]) -> str:
    if not BENEATH[slots[0]]:
        return phrase("Clears a peak")
    if len(slots) > 1:
        return phrase("The {card} can follow it", card=face(table.dealt[slots[1]]))
    if uncovered_by(slots[0], table.filled ^ 1 << slots[0]):
        return phrase("Turns up a card")
    return phrase("Clears a card without a turn")
