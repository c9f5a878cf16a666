"""The game of Pyramid."""

from collections.abc import Collection, Sequence

from saratoga_engine._core.cards import KINGS, Card
from saratoga_engine._core.notation import TURN
from saratoga_engine._core.views import Hint, Seen
from saratoga_engine._families.common.variant import Variant
from saratoga_engine._families.pyramid.hint import advise
from saratoga_engine._families.pyramid.search import CarelessSpace, PyramidSpace, next_removal
from saratoga_engine._families.pyramid.table import PyramidTable, written
from saratoga_engine._search.simple_play import SimplePlayer
from saratoga_engine._search.space import Step


class Pyramid(Variant[PyramidTable]):
    hides_cards = True
    simple_player = SimplePlayer(whim=1)

    def lay_out(self, cards: Sequence[Card]) -> PyramidTable:
        return PyramidTable(cards)

    def spaces(self, table: PyramidTable) -> Sequence[PyramidSpace]:
        return [PyramidSpace(table)]

    def simple_space(self, table: PyramidTable) -> CarelessSpace:
        return CarelessSpace(table)

    def moves_of(self, table: PyramidTable, steps: list[Step], *, tidy: bool) -> list[str]:
        moves, made = [], 0
        while table.filled:
            cards = next_removal(table, steps[made] if made < len(steps) else ())
            made += len(cards) == 2
            moves.append(written(cards) if cards else TURN)
            table.redo(moves[-1])
        return moves

    def routine_moves(self, table: PyramidTable) -> Collection[str]:
        return [written([king]) for king in KINGS]

    def advise(self, seen: Seen, table: PyramidTable) -> Hint:
        return advise(table)


VARIANTS = {"pyramid": Pyramid()}
