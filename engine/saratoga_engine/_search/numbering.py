"""How the searches of the games with foundations number cards, and write their steps.

A step is a card and where it goes: onto another card, HOME, to a SPACE or to an EMPTY_CELL. Naming
no pile lets a search ignore their order. A step from the stock includes the turns that bring its
card up.
"""

from collections.abc import Sequence

from saratoga_engine._core.cards import RANKS, SUITS, Card

# A search numbers a card 4 * height + suit, where the base rank has height 0. So the next card
# of a foundation is 4 more, and a pile fits in `bytes`. Flipping one of the suit's two bits
# changes its colour, and flipping both gives the other suit of the same colour.
HOME, SPACE, EMPTY_CELL = 52, 53, 54


class Numbering:
    """Translates between cards and a search's numbers, for one base rank."""

    def __init__(self, base: str) -> None:
        first = RANKS.index(base)
        self.cards = [rank + suit for rank in RANKS[first:] + RANKS[:first] for suit in SUITS]
        self.numbers = {card: number for number, card in enumerate(self.cards)}

    def pile(self, cards: Sequence[Card]) -> bytes:
        return bytes(map(self.numbers.__getitem__, cards))

    def wanted(self, foundations: Sequence[Card | None]) -> tuple[int, ...]:
        """The next card for each foundation: 52 or more when it is full."""
        return tuple(self.numbers[top] + 4 if top else suit for suit, top in enumerate(foundations))


NUMBERINGS = {base: Numbering(base) for base in RANKS}


def with_next(wanted: tuple[int, ...], card: int) -> tuple[int, ...]:
    """The foundations' next cards, with `card` now the one for its suit."""
    suit = card & 3
    return (*wanted[:suit], card, *wanted[suit + 1 :])
