"""Finds wins, with every card known."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from saratoga_engine._core.table import Table
from saratoga_engine._families.catalog import variant_named
from saratoga_engine._game import Game
from saratoga_engine._search.prover import Verdict
from saratoga_engine._search.space import Step

DEFAULT_BUDGET = 75_000


@dataclass(frozen=True, slots=True)
class Solution:
    """`lost` is proved, `unknown` means that the budget ran out, and only `won` has moves."""

    verdict: Verdict
    moves: list[str]


def solve(game: str, deal: int, budget: int | None = None) -> Solution:
    """Search a deal, expanding at most `budget` positions.

    A larger budget only continues the same search, so it gives the same win.
    """
    return solve_from(Game(game, deal), budget)


def solve_from(game: Game, budget: int | None = None) -> Solution:
    """As `solve`, from the game's present position and without undo. The game is left unchanged."""
    if budget is None:
        budget = DEFAULT_BUDGET
    elif budget < 0:
        raise ValueError("A budget is a number of positions, so it cannot be negative")
    if game.won:
        return Solution("won", [])
    verdict, steps = _search(game, budget)
    return Solution(verdict, checked_win(game, steps) if verdict == "won" else [])


def _search(game: Game, budget: int) -> tuple[Verdict, list[Step]]:
    table = table_of(game)
    if table.can_finish():
        return "won", []
    prover = variant_named(game.name).prover(table, budget)
    verdict = prover.verdict(prover.position_of(table), budget)
    return verdict, prover.win(table) if verdict == "won" else []


def find_winnable(game: str, numbers: Iterable[int]) -> int | None:
    """The first of `numbers` that a short search wins. Later ones are left unread."""
    variant_named(game)
    return next((deal for deal in numbers if _is_soon_won(Game(game, deal))), None)


def _is_soon_won(game: Game) -> bool:
    """As `solve` would say, without the cost of tidying the line."""
    verdict, steps = _search(game, variant_named(game.name).supply_budget)
    return verdict == "won" and bool(checked_win(game, steps, tidy=False))


def table_of(game: Game) -> Table[Any]:
    """A copy of the game's table, hidden cards and all."""
    variant = variant_named(game.name)
    table: Table[Any] = variant.lay_out(variant.dealt(game.deal))
    for move in game.moves:
        table.redo(move)
    return table


def checked_win(game: Game, steps: list[Step], *, tidy: bool = True) -> list[str]:
    """A search's win as moves, once the rules have accepted it. `tidy` removes its detours."""
    moves = variant_named(game.name).moves_of(table_of(game), steps, tidy=tidy)
    if moves is None or not Game(game.name, game.deal, [*game.moves, *moves]).won:
        raise AssertionError(f"The solver's line for {game.name} {game.deal} does not win")
    return moves
