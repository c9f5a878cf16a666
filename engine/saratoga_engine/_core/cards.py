"""Cards, written as in the notation ("7H"), and the tables that relate them."""

from collections.abc import Mapping
from typing import TypeAlias

Card: TypeAlias = str

RANKS = "A23456789TJQK"
SUITS = "CDHS"
DECK: tuple[Card, ...] = tuple(rank + suit for suit in SUITS for rank in RANKS)

RANK = {card: RANKS.index(card[0]) for card in DECK}
SUIT = {card: SUITS.index(card[1]) for card in DECK}
RED = frozenset(card for card in DECK if card[1] in "DH")
KINGS = frozenset(card for card in DECK if card[0] == "K")

# For each base rank, the card that must top a foundation before another goes on it.
HOME_AFTER: Mapping[str, Mapping[Card, Card | None]] = {
    base: {
        card: None if card[0] == base else DECK[SUIT[card] * 13 + (RANK[card] - 1) % 13]
        for card in DECK
    }
    for base in RANKS
}


def face(card: Card) -> str:
    """The card as a player reads it: 7♥, 10♠."""
    return card[0].replace("T", "10") + "♣♦♥♠"[SUIT[card]]
