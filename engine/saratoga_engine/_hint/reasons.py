"""Says in a few words what a move is for."""

from collections.abc import Sequence

from saratoga_engine._canfield import CanfieldTable
from saratoga_engine._cards import DECK, Card, face
from saratoga_engine._search.lines import locate
from saratoga_engine._search.space import HOME, NUMBERINGS, Step
from saratoga_engine._table import Table


def for_turn(wanted: Card) -> str:
    return f"Turn until the {face(wanted)} comes up"


def for_plan(table: Table, plan: Sequence[Step]) -> str:
    """Why to play the plan's first step."""
    number, host = plan[0]
    card, _ = locate(table, plan[0])
    column = next((column for column in table.columns if card in column), [])
    if isinstance(table, CanfieldTable) and card in table.reserve:
        return "Plays a card from the reserve"
    if column[:1] == [card]:
        return "Empties a column"
    if host == HOME:
        return "Safe to send home" if _is_safe(table, card) else "Builds up a foundation"
    if column:
        return f"Frees the {face(column[column.index(card) - 1])}"
    guest = next((guest for guest, onto in plan if onto == number), None)
    if guest is not None:
        return f"Makes a place for the {face(NUMBERINGS[table.base].cards[guest])}"
    if card in table.foundations:
        return "Brings a card back to build on"
    return "Plays a card from the waste"


def _is_safe(table: Table, card: Card) -> bool:
    """Whether the lower cards that could lie on this one are all home, or it starts a suit."""
    numbering = NUMBERINGS[table.base]
    wanted = numbering.wanted(table.foundations)
    guests = [numbering.numbers[guest] for guest in DECK if card in table.hosts[guest]]
    return card[0] == table.base or all(guest < wanted[guest & 3] for guest in guests)
