"""Turns a plan into a hint, which says in a few words what its move is for."""

from collections.abc import Sequence

from saratoga_engine._core.cards import Card, face
from saratoga_engine._core.foundation_table import FoundationTable
from saratoga_engine._core.notation import TURN
from saratoga_engine._core.phrases import phrase
from saratoga_engine._core.targets import written
from saratoga_engine._core.views import DEAD_END, Hint
from saratoga_engine._search.lines import locate
from saratoga_engine._search.numbering import HOME, NUMBERINGS
from saratoga_engine._search.safety import safe_cards
from saratoga_engine._search.space import Step


def explained(table: FoundationTable, plan: Sequence[Step]) -> Hint:
    """The first move of the plan. An empty plan is a dead end."""
    if not plan:
        return DEAD_END
    card, target = locate(table, plan[0])
    if table.needs_turns(card):
        return Hint(TURN, phrase("Turn until the {card} comes up", card=face(card)))
    return Hint(written(card, target), _reason(table, card, plan))


def _reason(table: FoundationTable, card: Card, plan: Sequence[Step]) -> str:
    number, host = plan[0]
    column = next((column for column in table.columns if card in column), [])
    if column[:1] == [card]:
        return phrase("Empties a column")
    if host == HOME:
        if card in safe_cards(table):
            return phrase("Safe to send home")
        return (
            phrase("Starts a foundation")
            if card[0] == table.base
            else phrase("Builds up a foundation")
        )
    if column:
        # Translators: a hint's reason, whose subject is the move. card is a face such as 7♥.
        return phrase("Frees the {card}", card=face(column[column.index(card) - 1]))
    guest = next((guest for guest, onto in plan if onto == number), None)
    if guest is not None:
        return phrase(
            "Makes a place for the {card}", card=face(NUMBERINGS[table.base].cards[guest])
        )
    if card in table.foundations:
        return phrase("Brings a card back to build on")
    return phrase("Plays a card from the waste") if table.can_turn() else phrase("Empties a cell")
