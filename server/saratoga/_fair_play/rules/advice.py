"""How much a game owes to the engine's own hint and solver."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Literal

from saratoga._fair_play.rules.likeness import Choice, Likeness, likeness, weighed_choices
from saratoga._fair_play.rules.steps import Route, route_of, step_on
from saratoga._races.rules.seat import Finding
from saratoga._races.rules.spider import followed_game
from saratoga_engine import Game, Seen, hint, solve, solve_from

# The evidence that holds a game. More is asked where many lines are tried, and more again of
# agreeing step by step, since there each step starts afresh from the player's own position.
_ENOUGH = 20.0
_ENOUGH_AFTER_OWN_MOVES = 28.0
_ENOUGH_ON_THE_WAY = 42.0

# All work is bounded by counts, so that a verdict never depends on how busy the machine is.
_MOST_HINTS_FROM_THE_DEAL = 1_000
_OWN_CARD_MOVES = 20
_POSITIONS_AFTER_OWN_MOVES = 2_000
_MOST_FAILED_SEARCHES = 8
_MOST_HINTS_ON_THE_WAY = 60
# A hint replays the game so far. This many moves may be replayed for all of them together.
_MOST_REPLAYED = 30_000

# What a step costs if the hint would have made another, and how far behind its best a stretch of
# agreement may fall before it is taken to have ended.
_DISAGREED = 7.0
_FALLEN_BEHIND = 16.0


def advice_followed(
    route: Route, played: Sequence[Choice], log: Sequence[str], *, thorough: bool
) -> Finding | None:
    for reason, found, enough in _comparisons(route, played, log, thorough=thorough):
        if found.evidence >= enough:
            return Finding(reason, found.percent, found.compared)
    return None


def _comparisons(
    route: Route, played: Sequence[Choice], log: Sequence[str], *, thorough: bool
) -> Iterator[tuple[Literal["hint", "solver"], Likeness, float]]:
    """The cheapest come first."""
    yield "hint", likeness(played, _hints_line(route.game, route.deal)), _ENOUGH
    yield "solver", likeness(played, _solvers_line(route.game, route.deal)), _ENOUGH
    if thorough:
        for found in _solver_after_own_moves(route, played):
            yield "solver", found, _ENOUGH_AFTER_OWN_MOVES
        yield "hint", _hint_on_the_way(route, log), _ENOUGH_ON_THE_WAY


@lru_cache(maxsize=256)
def _hints_line(name: str, deal: int) -> list[Choice]:
    """The hint followed from the deal, to the win or to a dead end."""
    game = Game(name, deal)
    while len(game.moves) < _MOST_HINTS_FROM_THE_DEAL and (move := hint(game.seen()).move):
        game.play(move)
    return weighed_choices(route_of(name, deal, game.moves))


@lru_cache(maxsize=256)
def _solvers_line(name: str, deal: int) -> list[Choice]:
    """Every budget that finds a win finds this one, so it is also the line of every bot."""
    return weighed_choices(route_of(name, deal, solve(name, deal).moves))


def _solver_after_own_moves(route: Route, played: Sequence[Choice]) -> Iterator[Likeness]:
    """The rest of the game beside the solver's line from each of its early positions."""
    card_moves = [at for at, move in enumerate(route.moves) if move != "S"][:_OWN_CARD_MOVES]
    failed = 0
    for start in sorted({*card_moves, *(at + 1 for at in card_moves)} - {0}):
        line = _solvers_line_after(route.game, route.deal, tuple(route.moves[:start]))
        failed += not line
        if failed == _MOST_FAILED_SEARCHES:
            return
        yield likeness(played[sum(step.at < start for step in route.steps) :], line)


@lru_cache(maxsize=1_024)
def _solvers_line_after(name: str, deal: int, opening: tuple[str, ...]) -> list[Choice]:
    win = solve_from(Game(name, deal, opening), _POSITIONS_AFTER_OWN_MOVES).moves
    route = route_of(name, deal, [*opening, *win])
    return weighed_choices(route)[sum(step.at < len(opening) for step in route.steps) :]


def _hint_on_the_way(route: Route, log: Sequence[str]) -> Likeness:
    """The best stretch, through the middle of the game, of doing what the hint would have said.

    It finds one who asks as they go, whose own moves and undos change the hint's later answers.
    """
    weighed = zip(route.steps, weighed_choices(route), strict=False)
    steps = [(step, choice.worth) for step, choice in weighed if not step.is_routine]
    asked: list[tuple[Seen, str, float]] = []
    game = Game(route.game, route.deal)
    for step, worth in steps:
        for move in log[len(game.moves) : route.logged_at[step.at]]:
            game.play(move)
        seen = Seen(route.game, game.seen().cards, tuple(route.moves[: step.at]))
        asked.append((seen, step.name, worth))
    reach = min(_MOST_HINTS_ON_THE_WAY, _MOST_REPLAYED // (len(route.moves) + 1)) // 2
    middle = len(asked) // 2
    later = _stretch(route, asked[middle:][:reach])
    earlier = _stretch(route, asked[:middle][::-1][:reach])
    return Likeness(
        later.evidence + earlier.evidence,
        later.shared + earlier.shared,
        later.compared + earlier.compared,
    )


def _stretch(route: Route, asked: list[tuple[Seen, str, float]]) -> Likeness:
    best = Likeness(0, 0, 0)
    evidence, shared = 0.0, 0
    for compared, (seen, name, worth) in enumerate(asked, 1):
        move, game = hint(seen).move or "", followed_game(route.game, route.deal, seen.path)
        agreed = "-" in move and step_on(game, move).name == name
        evidence += worth if agreed else -_DISAGREED
        shared += agreed
        best = max(best, Likeness(evidence, shared, compared))
        if evidence < best.evidence - _FALLEN_BEHIND:
            break
    return best
