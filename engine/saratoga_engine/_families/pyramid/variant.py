"""The game of Pyramid."""

from collections.abc import Collection, Sequence

from saratoga_engine._core.cards import KINGS, Card
from saratoga_engine._core.notation import TURN
from saratoga_engine._core.views import Hint, Seen
from saratoga_engine._families.common.variant import Variant
from saratoga_engine._families.pyramid.hint import advise
from saratoga_engine._families.pyramid.search import PyramidSpace
from saratoga_engine._families.pyramid.table import PyramidTable, removal, written
from saratoga_engine._search.space import Step


class Pyramid(Variant[PyramidTable]):
    hides_cards = True

    def lay_out(self, cards: Sequence[Card]) -> PyramidTable:
        return PyramidTable(cards)

    def spaces(self, table: PyramidTable) -> Sequence[PyramidSpace]:
        return [PyramidSpace(table)]

    def moves_of(self, table: PyramidTable, steps: list[Step], *, tidy: bool) -> list[str]:
        pairs = [removal(*(table.dealt[place] for place in step)) for step in reversed(steps)]
        moves = []
        while table.filled:
            in_play = table.in_play()
            if king := next((card for card in in_play if card in KINGS), None):
                move = written([king])
            elif set(pairs[-1]) <= set(in_play):
                move = written(pairs.pop())
            else:
                move = TURN
            table.redo(move)
            moves.append(move)
        return moves

    def routine_moves(self, table: PyramidTable) -> Collection[str]:
        return [written([king]) for king in KINGS]

    def advise(self, seen: Seen, table: PyramidTable) -> Hint:
        return advise(table)


VARIANTS = {"pyramid": Pyramid()}
