"""What the engine asks of a game."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import Any, ClassVar, Generic

from saratoga_engine._core.cards import DECK, Card
from saratoga_engine._core.deals import shuffled
from saratoga_engine._core.notation import TURN
from saratoga_engine._core.views import Hint, Seen
from saratoga_engine._search.space import FamilyTable, SearchSpace


class Variant(ABC, Generic[FamilyTable]):
    """One game. Each family has one subclass, and one instance of it for each of its games."""

    hides_cards: ClassVar[bool]

    def dealt(self, deal: int) -> list[Card]:
        """The 52 cards of a deal number, in the order in which they are dealt."""
        return shuffled(deal)

    @abstractmethod
    def lay_out(self, cards: Sequence[Card]) -> FamilyTable: ...

    @abstractmethod
    def spaces(self, table: FamilyTable) -> Sequence[SearchSpace[FamilyTable, Any]]:
        """Where to search for a win of this table's deal, in turn.

        The last must leave out nothing that a win could need, so that exhausting it is a proof.
        """

    @abstractmethod
    def advise(self, seen: Seen, table: FamilyTable) -> Hint:
        """The hint for a game that is not won and cannot finish. `table` comes from `replay`."""

    def replay(self, seen: Seen) -> Iterator[FamilyTable]:
        """The table at the deal and after each card move. It is one object, which ends up to date.

        Unseen cards fill the unseen places in a fixed order, which tells nothing of the real one.
        """
        shown = set(seen.cards)
        stand_ins = (card for card in DECK if card not in shown)
        table = self.lay_out([card or next(stand_ins) for card in seen.cards])
        yield table
        for move in seen.path:
            table.redo(move)
            if move != TURN:
                yield table
