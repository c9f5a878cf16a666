"""Finds wins, with every card known."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

from saratoga_engine._canfield import CanfieldTable
from saratoga_engine._deals import shuffled
from saratoga_engine._game import Game, lay_out
from saratoga_engine._search import canfield, canister
from saratoga_engine._search.best_first import Search
from saratoga_engine._search.lines import tidied, winning_moves
from saratoga_engine._search.space import SearchSpace, Step
from saratoga_engine._table import Table
from saratoga_engine._variants import Canister, variant_named

DEFAULT_BUDGET = 75_000
# Most wins come early, so when any deal will do, the next number is a better bet than more search.
SUPPLY_BUDGET = 1_000

Verdict: TypeAlias = Literal["won", "lost", "unknown"]


@dataclass(frozen=True, slots=True)
class Solution:
    """`lost` is proved, `unknown` means that the budget ran out, and only `won` has moves."""

    verdict: Verdict
    moves: list[str]


def solve(game: str, deal: int, budget: int | None = None) -> Solution:
    """Search a deal, expanding at most `budget` positions.

    A larger budget only continues the same search, so it gives the same win.
    """
    if budget is None:
        budget = DEFAULT_BUDGET
    elif budget < 0:
        raise ValueError("A budget is a number of positions, so it cannot be negative")
    table = lay_out(game, shuffled(deal))
    verdict, steps = _search(game, table, budget)
    if verdict != "won":
        return Solution(verdict, [])
    moves = winning_moves(table, tidied(table, steps))
    if moves is None or not Game(game, deal, moves).won:
        raise AssertionError(f"The solver's line for {game} {deal} does not win")
    return Solution("won", moves)


def find_winnable(game: str, numbers: Iterable[int]) -> int | None:
    """The first of `numbers` that a short search wins. Later ones are left unread."""
    variant_named(game)
    return next((deal for deal in numbers if solve(game, deal, SUPPLY_BUDGET).moves), None)


def _search(game: str, table: Table, budget: int) -> tuple[Verdict, list[Step]]:
    variant = variant_named(game)
    spaces: list[SearchSpace[Any]]
    start: canister.Layout | canfield.Layout
    if isinstance(variant, Canister):
        spaces, start = [canister.CanisterSpace(variant)], canister.layout_of(table)
    else:
        assert isinstance(table, CanfieldTable)
        spaces = [canfield.CanfieldSpace(variant.draw, hasty=hasty) for hasty in (True, False)]
        start = canfield.layout_of(table)
    # The last space leaves out nothing, so exhausting it is a proof.
    for space in spaces:
        search = Search(space, start, budget)
        if goal := next(search.goals(), None):
            return "won", goal.line()
        if not search.exhausted:
            return "unknown", []
        budget = search.budget
    return "lost", []
