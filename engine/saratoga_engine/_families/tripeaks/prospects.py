"""How good a chain of TriPeaks cards is, judged without knowing where the unseen cards lie."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from hashlib import sha256
from math import tanh
from typing import NamedTuple

from saratoga_engine._core.cards import RANK
from saratoga_engine._core.deals import drawn
from saratoga_engine._core.slot_table import places_in
from saratoga_engine._core.views import Seen
from saratoga_engine._families.tripeaks.table import (
    COVERS,
    TriPeaksTable,
    uncovered,
    uncovered_by,
)

# What each feature is worth, roughly in percentage points of the chance to win. They come from a
# regression on pairs of chains that were played out on the same shuffle.
# A card in each row, from the peaks down. One with plenty of neighbours is worth keeping, as a
# link in a later chain.
_KEPT = [9.5] * 3 + [8.0] * 6 + [6.5] * 9 + [5.0] * 10
# A face-up card, divided by one more than the number of cards that it could follow.
_STRANDED = -46.0
_TURNED_UP = 4.9
_HALF_UNCOVERED = 1.2
# Each two neighbouring ranks that are face up.
_LINK = 2.0
# The chance that something fits the next card of the stock.
_NEXT_FITS = 10.0
# A chain after which no move is left.
_ENDED = -500.0

# One for each order of the unseen cards that is played out.
_DIGESTS = [sha256(b"%d" % sample).digest() for sample in range(250)]


class Chain(NamedTuple):
    """Slots to take in order, and then the filled slots and the waste's rank."""

    slots: tuple[int, ...]
    filled: int
    top: int


@dataclass(slots=True)
class Outcome:
    """How a chain fared over all the orders. `worth` is on the scale of the features."""

    wins: int = 0
    cards_left: int = 0
    worth: float = 0


def worth(table: TriPeaksTable, chain: Chain) -> float:
    """The sum of the features of what the chain leaves."""
    if not chain.filled:
        return -_ENDED
    face_up, face_down = [0] * 13, [0] * 13
    total, turned_up = 0.0, 0
    for card in table.stock:
        face_down[RANK[card]] += 1
    for slot in places_in(chain.filled):
        total += _KEPT[slot]
        if not table.filled & COVERS[slot]:
            face_up[RANK[table.dealt[slot]]] += 1
            continue
        # Only counted by rank, which is the same wherever the unseen cards lie.
        face_down[RANK[table.dealt[slot]]] += 1
        covers = (chain.filled & COVERS[slot]).bit_count()
        turned_up += covers == 0
        total += _HALF_UNCOVERED * (covers == 1)
    if not (table.stock or turned_up):
        return _ENDED + len(chain.slots)
    for rank in range(13):
        below, above = rank - 1, (rank + 1) % 13
        beside = face_up[below] + face_up[above]
        total += _STRANDED * face_up[rank] / (1 + beside + face_down[below] + face_down[above])
        total += _LINK * bool(face_up[rank] and face_up[above])
        total += _NEXT_FITS * bool(beside) * face_down[rank] / sum(face_down)
    return total + _TURNED_UP * turned_up


def outcomes(seen: Seen, table: TriPeaksTable, chains: Sequence[Chain]) -> dict[Chain, Outcome]:
    """Each chain played out, over the same orders of the unseen cards."""
    results = {chain: Outcome() for chain in chains}
    face_up, filled = uncovered(table.filled), list(places_in(table.filled))
    frees = [uncovered(chain.filled) for chain in chains]
    for ranks in _orders(seen, table):
        fitting = [0] * 13
        for slot in filled:
            fitting[ranks[slot] - 1] |= 1 << slot
            fitting[ranks[slot] - 12] |= 1 << slot
        for chain, free in zip(chains, frees, strict=True):
            stock = ranks[: -len(table.stock) - 1 : -1]
            # A chain that turns up no card stops for a turn.
            top = stock.pop() if stock and not free & ~face_up else chain.top
            left = _play_out(chain.filled, free, top, ranks, fitting, stock).bit_count()
            result = results[chain]
            result.wins += not left
            result.cards_left += left
            # Near misses and wins with stock to spare say more than wins alone would.
            score = -50 * tanh(left / 5) if left else 30 + 50 * tanh((len(stock) + 1) / 4)
            result.worth += score / len(_DIGESTS)
    return results


def _orders(seen: Seen, table: TriPeaksTable) -> Iterator[list[int]]:
    """The deal's ranks, with the unseen cards shuffled. It is one list, changed each time."""
    ranks = [RANK[card] for card in table.dealt]
    places = [place for place, card in enumerate(seen.cards) if card is None]
    unseen = [table.dealt[place] for place in places]
    for digest in _DIGESTS:
        for place, card in zip(places, drawn(unseen, digest), strict=True):
            ranks[place] = RANK[card]
        yield ranks


def _play_out(
    filled: int, free: int, top: int, ranks: list[int], fitting: list[int], stock: list[int]
) -> int:
    """The slots left by always taking the lowest card that fits. It uses up `stock`."""
    while filled:
        if fits := free & fitting[top]:
            slot = fits.bit_length() - 1
            filled ^= 1 << slot
            free = free ^ 1 << slot | uncovered_by(slot, filled)
            top = ranks[slot]
        elif stock:
            top = stock.pop()
        else:
            break
    return filled
