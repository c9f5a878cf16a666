"""Rebuilds a game from what its player has seen."""

from collections.abc import Iterator

from saratoga_engine._cards import DECK
from saratoga_engine._game import lay_out
from saratoga_engine._notation import CARD_MOVES, FINISH, TURN
from saratoga_engine._table import Table
from saratoga_engine._views import Seen


def replay(seen: Seen) -> Iterator[Table]:
    """The table at the deal and after each card move. It is one object, which ends up to date.

    The unseen cards fill the unseen places in a fixed order, which tells nothing of the real one.
    """
    shown = set(seen.cards)
    stand_ins = (card for card in DECK if card not in shown)
    table = lay_out(seen.game, [card or next(stand_ins) for card in seen.cards])
    yield table
    for move in seen.path:
        if move == TURN:
            table.turn()
        elif move == FINISH:
            table.finish()
        else:
            _, card, target = CARD_MOVES[move]
            table.move(card, target)
            yield table
