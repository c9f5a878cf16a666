"""Safe cards: those that can go home at once without ever costing a win."""

from collections.abc import Sequence

from saratoga_engine._core.building import Building
from saratoga_engine._core.cards import Card
from saratoga_engine._core.foundation_table import FoundationTable
from saratoga_engine._core.targets import FOUNDATION, written
from saratoga_engine._search.numbering import NUMBERINGS


def is_safe(building: Building, card: int, wanted: Sequence[int]) -> bool:
    """Whether no column can ever have a use for this card, if it is next to go home."""
    height, suit = card >> 2, card & 3
    if building.goes_round:
        # The last rank builds on the base.
        height = height or 13
    elif height < 2:
        # Only an Ace could lie on it, and an Ace can always go home instead.
        return True
    if building.any_suit:
        return min(wanted) >> 2 >= height
    if wanted[suit ^ 1] >> 2 < height or wanted[suit ^ 2] >> 2 < height:
        return False
    # The cards that could lie on it are home, but one might come back to take a lower card.
    return not building.recalls or wanted[suit ^ 3] >> 2 >= height - 1


def safe_cards(table: FoundationTable) -> list[Card]:
    """The cards that can go home now and are safe."""
    numbering = NUMBERINGS[table.base]
    wanted = numbering.wanted(table.foundations)
    return [
        card
        for card in table.loose_cards()
        if (number := numbering.numbers[card]) in wanted and is_safe(table.building, number, wanted)
    ]


def safe_moves(table: FoundationTable) -> list[str]:
    return [written(card, FOUNDATION) for card in safe_cards(table)]
