"""The game of TriPeaks."""

from collections.abc import Sequence

from saratoga_engine._core.cards import RANK, Card
from saratoga_engine._core.notation import TURN
from saratoga_engine._core.views import Hint, Seen
from saratoga_engine._families.common.variant import Variant
from saratoga_engine._families.tripeaks.hint import advise
from saratoga_engine._families.tripeaks.search import TriPeaksSpace
from saratoga_engine._families.tripeaks.table import TriPeaksTable, are_neighbours, written
from saratoga_engine._search.simple_play import SimplePlayer
from saratoga_engine._search.space import Step


class TriPeaks(Variant[TriPeaksTable]):
    hides_cards = True
    simple_player = SimplePlayer(whim=1)

    def lay_out(self, cards: Sequence[Card]) -> TriPeaksTable:
        return TriPeaksTable(cards)

    def spaces(self, table: TriPeaksTable) -> Sequence[TriPeaksSpace]:
        return [TriPeaksSpace(table)]

    def moves_of(self, table: TriPeaksTable, steps: list[Step], *, tidy: bool) -> list[str]:
        moves = []
        for (slot,) in steps:
            card = table.dealt[slot]
            while not are_neighbours(RANK[card], RANK[table.waste[-1]]):
                table.turn()
                moves.append(TURN)
            table.move(card)
            moves.append(written(card))
        return moves

    def advise(self, seen: Seen, table: TriPeaksTable) -> Hint:
        return advise(seen, table)


VARIANTS = {"tripeaks": TriPeaks()}
