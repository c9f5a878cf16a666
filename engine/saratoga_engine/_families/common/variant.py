"""What the engine asks of a game."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from random import Random
from typing import Any, ClassVar, Generic

from saratoga_engine._core.cards import DECK, Card
from saratoga_engine._core.deals import shuffled
from saratoga_engine._core.notation import TURN
from saratoga_engine._core.views import Hint, Seen
from saratoga_engine._search.prover import Prover
from saratoga_engine._search.simple_play import SimplePlayer
from saratoga_engine._search.space import FamilyTable, SearchSpace, Step


class Variant(ABC, Generic[FamilyTable]):
    """One game. Each family has one subclass, and one instance of it for each of its games."""

    hides_cards: ClassVar[bool]
    deck: Sequence[Card] = DECK
    # Positions to expand when any deal will do. Most wins come early, so the next number is a
    # better bet than more search.
    supply_budget = 1_000
    simple_player = SimplePlayer(whim=3)

    def dealt(self, deal: int) -> list[Card]:
        """The cards of a deal number, in the order in which they are dealt."""
        return shuffled(deal)

    @abstractmethod
    def lay_out(self, cards: Sequence[Card]) -> FamilyTable: ...

    @abstractmethod
    def spaces(self, table: FamilyTable) -> Sequence[SearchSpace[FamilyTable, Any]]:
        """Where to search for a win of this table's deal, in turn.

        The last must leave out nothing that a win could need, so that exhausting it is a proof.
        """

    def prover(self, table: FamilyTable, budget: int) -> Prover[FamilyTable, Any]:
        return Prover(self.spaces(table), budget)

    def is_simply_won(self, table: FamilyTable, dice: Random) -> bool:
        """One try by the player that grades deals. The table is left as it is."""
        space = self.simple_space(table)
        return self.simple_player.wins(space, space.position_of(table), dice)

    def simple_space(self, table: FamilyTable) -> SearchSpace[FamilyTable, Any]:
        return self.spaces(table)[0]

    @abstractmethod
    def moves_of(self, table: FamilyTable, steps: list[Step], *, tidy: bool) -> list[str] | None:
        """A search's win as moves, or None if it is no win. `tidy` asks for one without detours.

        The table is a copy, to use up.
        """

    def routine_moves(self, table: FamilyTable) -> Collection[str]:
        """Moves that take no thought here, which a review does not hold up as the key to a win."""
        return ()

    @abstractmethod
    def advise(self, seen: Seen, table: FamilyTable) -> Hint:
        """The hint for a game that is not won and cannot finish. `table` comes from `replay`."""

    def replay(self, seen: Seen) -> Iterator[FamilyTable]:
        """The table at the deal and after each card move. It is one object, which ends up to date.

        Unseen cards fill the unseen places in a fixed order, which tells nothing of the real one.
        """
        stand_ins = (Counter(self.deck) - Counter(filter(None, seen.cards))).elements()
        table = self.lay_out([card or next(stand_ins) for card in seen.cards])
        yield table
        for move in seen.path:
            table.redo(move)
            if move != TURN:
                yield table
