"""Games in which every card is face up, so that the hint may simply search for a win."""

from abc import abstractmethod
from collections.abc import Hashable, Mapping, Sequence
from functools import lru_cache
from typing import Any

from saratoga_engine._core.views import Hint, Seen
from saratoga_engine._families.common.foundation_games import BuiltTable, FoundationVariant
from saratoga_engine._families.common.reasons import explained
from saratoga_engine._search.best_first import Search
from saratoga_engine._search.lines import play_step, tidied
from saratoga_engine._search.simple_play import SimplePlayer
from saratoga_engine._search.space import SearchSpace, Step

# Positions to expand once the player has left the solver's winning line.
_BUDGET = 1_500


class OpenVariant(FoundationVariant[BuiltTable]):
    hides_cards = False
    # Positions for the hint to expand from the deal. It may not be below the
    # `supply_budget`, or the hint could lose a deal that was picked as won.
    opening_budget: int
    simple_player = SimplePlayer(whim=4, undoes=True)

    @abstractmethod
    def space(self) -> SearchSpace[BuiltTable, Any]: ...

    def spaces(self, table: BuiltTable) -> Sequence[SearchSpace[BuiltTable, Any]]:
        return [self.space()]

    def advise(self, seen: Seen, table: BuiltTable) -> Hint:
        return explained(table, self._plan(seen))

    def _plan(self, seen: Seen) -> Sequence[Step]:
        """The steps to play from here: none if nothing useful was found."""
        space = self.space()
        trodden = set()
        for table in self.replay(seen):
            trodden.add(key := space.key(space.position_of(table)))
        if known_win := wins_from_the_deal(self, Seen(seen.game, seen.cards, ())).get(key):
            return known_win
        search = Search(space, space.position_of(table), _BUDGET, trodden)
        goal = next(search.goals(), None)
        if goal is None:
            return search.closest.line()
        line = goal.line()
        tidy = tidied(table, line)
        play_step(table, tidy[0])
        # Tidying knows nothing of where the player has been, so it could lead back there.
        return line if space.key(space.position_of(table)) in trodden else tidy


@lru_cache(maxsize=64)
def wins_from_the_deal(
    variant: OpenVariant[Any], opening: Seen
) -> Mapping[Hashable, Sequence[Step]]:
    """For each position on the solver's line, the rest of that line.

    A fresh search after each move could lose sight of a win that an earlier one had found.
    """
    (table,) = variant.replay(opening)
    space = variant.space()
    goal = next(Search(space, space.position_of(table), variant.opening_budget).goals(), None)
    line = tidied(table, goal.line()) if goal else []
    rest: dict[Hashable, Sequence[Step]] = {}
    for played, step in enumerate(line):
        rest[space.key(space.position_of(table))] = line[played:]
        play_step(table, step)
    return rest
