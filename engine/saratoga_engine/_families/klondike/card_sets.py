"""Sets of cards as the bits of an integer.

Two cards of one rank and colour are twins, and are alike in a column. Twins have neighbouring
bits, and the pair that they may lie on is four bits higher.
"""

from collections.abc import Iterable
from functools import lru_cache

from saratoga_engine._core.cards import Card
from saratoga_engine._families.klondike.table import BUILDING
from saratoga_engine._search.numbering import NUMBERINGS
from saratoga_engine._search.safety import is_safe

NUMBERING = NUMBERINGS["A"]

ALL = (1 << 52) - 1
KINGS = 15 << 48
# A card's bit is moved this far up to make it a blank, which only takes up a column.
BLANKS = 52
# The first bit of every two, and the first two of every four.
_FIRST_TWINS, _FIRST_PAIRS = ALL // 3, ALL // 5

# The set that holds only the card with this number.
BIT = [1 << (card & ~3 | (0, 2, 3, 1)[card & 3] ^ (card >> 1 & 2)) for card in range(52)]
NUMBER = {bit: card for card, bit in enumerate(BIT)}


def set_of(cards: Iterable[Card]) -> int:
    return sum(BIT[NUMBERING.numbers[card]] for card in cards)


def twins_of(cards: int) -> int:
    return (cards & _FIRST_TWINS) << 1 | cards >> 1 & _FIRST_TWINS


def with_twins(cards: int) -> int:
    return ((cards | cards >> 1) & _FIRST_TWINS) * 3


def both_twins(cards: int) -> int:
    """The cards whose twin is among them too."""
    return (cards & cards >> 1 & _FIRST_TWINS) * 3


def next_in_suit(cards: int) -> int:
    return ((cards & _FIRST_PAIRS) << 6 | (cards & ~_FIRST_PAIRS) << 2) & ALL


def higher_in_suit(cards: int) -> int:
    higher = next_in_suit(cards)
    higher |= next_in_suit(higher)
    # Two ranks on, a suit has the same bit of its four again.
    higher |= higher << 8
    higher |= higher << 16
    return (higher | higher << 32) & ALL


def with_guests(cards: int, through: int) -> int:
    """The cards, those that could lie on any of them that is in `through`, and so on down."""
    while more := with_twins(cards & through) >> 4 & ~cards:
        cards |= more
    return cards


def with_hosts(cards: int, through: int) -> int:
    """The cards, those on which any of them that is in `through` could lie, and so on up."""
    while more := with_twins(cards & through) << 4 & ~cards:
        cards |= more
    return cards


def uncovered(face_up: int, built: int) -> int:
    """Both twins of each pair that has a card with nothing on it.

    `built` is those of the columns' face-up cards that lie on a face-up card.
    """
    covers = built << 4
    one = (face_up | face_up >> 1) & ~(covers | covers >> 1)
    two = face_up & face_up >> 1 & ~(covers & covers >> 1)
    return ((one | two) & _FIRST_TWINS) * 3


_SUITS = [sum(BIT[suit::4]) for suit in range(4)]


@lru_cache(maxsize=4096)
def at_the_foundations(home: int) -> tuple[int, int, int]:
    """The cards that are next to go home, those of them that are safe, and the unsafe top cards."""
    wanted = [4 * (home & cards).bit_count() + suit for suit, cards in enumerate(_SUITS)]
    coming = [card for card in wanted if card < 52]
    return (
        sum(BIT[card] for card in coming),
        sum(BIT[card] for card in coming if is_safe(BUILDING, card, wanted)),
        sum(BIT[card - 4] for card in wanted if not is_safe(BUILDING, card - 4, wanted)),
    )
