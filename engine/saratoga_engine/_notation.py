"""How moves are written."""

from saratoga_engine._cards import DECK, Card

TURN = "S"
UNDO = "U"
FINISH = "FINISH"

# A card move's target is a column, counted from 0, or this.
FOUNDATION = 8


def written(card: Card, target: int) -> str:
    return f"{card}-{'F' if target == FOUNDATION else target + 1}"


# Each entry repeats its own text, so that all games' logs share one string for a move.
CARD_MOVES: dict[str, tuple[str, Card, int]] = {
    (text := written(card, target)): (text, card, target)
    for card in DECK
    for target in range(FOUNDATION + 1)
}
