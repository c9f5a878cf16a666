"""How a move is written in the games with foundations: a card and its target."""

from collections.abc import Mapping
from typing import TypeAlias

from saratoga_engine._core.cards import DECK, Card

# A card move's target is a column, counted from 0, or FOUNDATION, or CELL plus a cell's index.
# The numbers between are for the undo trail, in which a suit's foundation is FOUNDATION + suit.
FOUNDATION = 8
CELL = 12

_LABELS = dict(enumerate("12345678F")) | dict(enumerate("ABCD", start=CELL))

CardMove: TypeAlias = tuple[Card, int]
CardMoves: TypeAlias = Mapping[str, tuple[str, CardMove]]


def written(card: Card, target: int) -> str:
    return f"{card}-{_LABELS[target]}"


CARD_MOVES: CardMoves = {
    (text := written(card, target)): (text, (card, target)) for card in DECK for target in _LABELS
}
MOVES_WITHOUT_CELLS: CardMoves = {
    text: move for text, move in CARD_MOVES.items() if move[1][1] < CELL
}
