"""A member's pace, and the handicap that follows from it.

A round is won by somebody's good day, so it is good days that are made level. That also allows for
clearing less often, and leaves nothing to gain by dawdling. Times are kept as logarithms, so that
a deal's length and a member's pace add up.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from math import ceil, exp, log
from statistics import fmean, median
from typing import NamedTuple

from saratoga._races.rules.games import goal_of
from saratoga._tournaments.rules.tournament import Outcome, Round, Tournament

CLUB_ROUNDS = 60
_OWN_ROUNDS = 20
_BEST_SHARE = 0.25
_LEAST_PERCENT = 20
_STEP_PERCENT = 30  # For each round played, so that one slow game earns little.
_PASSES = 3


class RoundTimes(NamedTuple):
    starts_at: int
    cleared: dict[str, float]
    unfinished: dict[str, float]  # What they might have taken.


class Pace(NamedTuple):
    slowness: float
    rounds: int


def timed_rounds(tournament: Tournament) -> list[Round]:
    """Those in which people hurried, and that still count."""
    rounds = [] if tournament.is_relaxed else tournament.scored_rounds
    return [round_ for round_ in rounds if not tournament.is_void(round_.id)]


def times_of(round_: Round, outcomes: Iterable[Outcome]) -> RoundTimes:
    """A game that was not cleared takes the round's length, and up to as much again for the cards
    that were left. A countdown after the first win may be all that a slow member has ever known.
    """
    times, length_ms = RoundTimes(round_.starts_at, {}, {}), round_.ends_at - round_.starts_at
    for each in outcomes:
        if each.placed and each.time_ms is not None:
            times.cleared[each.id] = log(max(1, each.time_ms))
        elif each.placed:
            share_home = each.home / goal_of(round_.game)
            times.unfinished[each.id] = log(max(1, length_ms) * (2 - share_home))
    return times


def paces(rounds: Iterable[RoundTimes]) -> dict[str, Pace]:
    """A deal's length depends on who cleared it, and their paces on the deals' lengths, so the two
    are worked out in turns. A deal that nobody cleared has no known length.
    """
    recent = sorted((each for each in rounds if each.cleared), key=lambda each: each.starts_at)
    found: dict[str, Pace] = {}
    for _ in range(_PASSES):
        slowness = defaultdict(float, {id_: pace.slowness for id_, pace in found.items()})
        relative: defaultdict[str, list[float]] = defaultdict(list)
        for _, cleared, unfinished in recent[-CLUB_ROUNDS:]:
            length = median(time - slowness[id_] for id_, time in cleared.items())
            for id_, time in (cleared | unfinished).items():
                relative[id_].append(time - length)
        found = {id_: _pace(times[-_OWN_ROUNDS:]) for id_, times in relative.items()}
    return found


def _pace(times: Sequence[float]) -> Pace:
    return Pace(fmean(sorted(times)[: ceil(len(times) * _BEST_SHARE)]), len(times))


def percents(known: Mapping[str, Pace], player_ids: Iterable[str]) -> dict[str, int]:
    """100 for the fastest of these players, and for anyone with no times."""
    found = dict.fromkeys(player_ids, 100)
    timed = {id_: known[id_] for id_ in found if id_ in known}
    fastest = min((pace.slowness for pace in timed.values()), default=0)
    for id_, (slowness, rounds) in timed.items():
        level = round(100 * exp(fastest - slowness))
        found[id_] = max(level, 100 - _STEP_PERCENT * rounds, _LEAST_PERCENT)
    return found
