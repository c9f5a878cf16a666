"""What a worker process runs to check a result. Equal arguments give equal answers."""

from collections.abc import Sequence

from saratoga._fair_play.rules.advice import advice_followed
from saratoga._fair_play.rules.attempts import attempt_repeated, packed
from saratoga._fair_play.rules.foresight import foresight
from saratoga._fair_play.rules.likeness import plain_choices
from saratoga._fair_play.rules.rhythm import machine_rhythm
from saratoga._fair_play.rules.steps import route_of
from saratoga._races.rules.seat import Finding


def trace_of(game: str, deal: int, moves: Sequence[str]) -> bytes:
    """An attempt, won or not, for `examine`. Empty if it is too short to be worth keeping."""
    return packed(game, deal, moves)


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
        advice_followed(route, played, moves, thorough=thorough),
        attempt_repeated(played, earlier),
        foresight(game, deal, moves),
        machine_rhythm(moves, times_ms),
    ]
    return [finding for finding in findings if finding]
