"""Plans for the Canister family, where every card is face up."""

from collections.abc import Hashable, Mapping, Sequence
from functools import lru_cache

from saratoga_engine._hint.memory import replay
from saratoga_engine._search.best_first import Search
from saratoga_engine._search.canister import CanisterSpace, layout_of
from saratoga_engine._search.lines import play_step, tidied
from saratoga_engine._search.space import Step
from saratoga_engine._table import Table
from saratoga_engine._variants import Canister, variant_named
from saratoga_engine._views import Seen

# Positions to expand from the deal, by whether runs move: if so, each has more children. Neither
# may be below the solver's SUPPLY_BUDGET, or the hint could lose a deal that was picked as won.
_OPENING_BUDGET = {True: 2_000, False: 4_000}
_BUDGET = 1_500


def plan(seen: Seen) -> Sequence[Step]:
    """The steps to play from here: none if nothing useful was found."""
    trodden = set()
    for table in replay(seen):
        trodden.add(_key(table))
    if known_win := _wins_from_the_deal(Seen(seen.game, seen.cards, ())).get(_key(table)):
        return known_win
    search = Search(CanisterSpace(_variant(seen)), layout_of(table), _BUDGET, trodden)
    goal = next(search.goals(), None)
    if goal is None:
        return search.closest.line()
    line = goal.line()
    tidy = tidied(table, line)
    play_step(table, tidy[0])
    # Tidying knows nothing of where the player has been, so it could lead back there.
    return line if _key(table) in trodden else tidy


@lru_cache(maxsize=64)
def _wins_from_the_deal(opening: Seen) -> Mapping[Hashable, Sequence[Step]]:
    """For each position on the solver's line, the rest of that line.

    A fresh search after each move could lose sight of a win that an earlier one had found.
    """
    (table,) = replay(opening)
    variant = _variant(opening)
    search = Search(CanisterSpace(variant), layout_of(table), _OPENING_BUDGET[variant.moves_runs])
    goal = next(search.goals(), None)
    line = tidied(table, goal.line()) if goal else []
    rest: dict[Hashable, Sequence[Step]] = {}
    for played, step in enumerate(line):
        rest[_key(table)] = line[played:]
        play_step(table, step)
    return rest


def _key(table: Table) -> Hashable:
    return layout_of(table)[0]


def _variant(seen: Seen) -> Canister:
    variant = variant_named(seen.game)
    assert isinstance(variant, Canister)
    return variant
