"""What a worker process runs to check a result. Equal arguments give equal answers."""

from collections.abc import Iterator, Sequence

from saratoga._fair_play.rules import advice, attempts
from saratoga._fair_play.rules.likeness import Choice, Likeness, likeness, plain_choices
from saratoga._fair_play.rules.rhythm import machine_rhythm
from saratoga._fair_play.rules.steps import Route, route_of
from saratoga._races.rules.race import Finding

_ENOUGH = 20.0


def trace_of(game: str, deal: int, moves: Sequence[str]) -> bytes:
    """An attempt, won or not, for `examine`. Empty if it is too short to be worth keeping."""
    return attempts.packed(game, deal, moves)


def examine(
    game: str,
    deal: int,
    moves: Sequence[str],
    times_ms: Sequence[int],
    earlier: Sequence[tuple[str | None, bytes]] = (),
    thorough: bool = True,
) -> list[Finding]:
    """What speaks against an unassisted game, won or not.

    `earlier` has the race and the trace of related accounts' attempts at the same deal. Unless it
    is `thorough`, the check makes no search but those that all games of the deal share.
    """
    route = route_of(game, deal, moves)
    played = plain_choices(route)
    findings = [
        next(_advice_followed(route, played, moves, thorough), None),
        _attempt_repeated(played, earlier),
        machine_rhythm(moves, times_ms),
    ]
    return [finding for finding in findings if finding]


def _advice_followed(
    route: Route, played: list[Choice], log: Sequence[str], thorough: bool
) -> Iterator[Finding]:
    """The cheapest comparisons come first."""
    if (found := likeness(played, advice.hints_line(route.game, route.deal))).evidence >= _ENOUGH:
        yield Finding("hint", *_figures(found))
    if (found := likeness(played, advice.solvers_line(route.game, route.deal))).evidence >= _ENOUGH:
        yield Finding("solver", *_figures(found))
    if thorough:
        for found in advice.solver_after_own_moves(route, played):
            if found.evidence >= _ENOUGH + 10:
                yield Finding("solver", *_figures(found))
        if (found := advice.hint_on_the_way(route, log)).evidence >= _ENOUGH:
            yield Finding("hint", *_figures(found))


def _attempt_repeated(
    played: list[Choice], earlier: Sequence[tuple[str | None, bytes]]
) -> Finding | None:
    for race, trace in earlier:
        found = likeness(played, attempts.unpacked(trace))
        if found.evidence >= _ENOUGH + 8 and found.doubt < 15:
            return Finding("attempt", *_figures(found), race)
    return None


def _figures(found: Likeness) -> tuple[int, int]:
    return round(100 * found.shared / found.compared), found.compared
