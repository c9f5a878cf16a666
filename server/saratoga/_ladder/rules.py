"""What a level means, and how it moves: up after a win and down after a loss, by shrinking steps.

So it settles where the player wins half the time. A higher level's opponents are both quicker and
less often stuck, since no pace is slow enough for someone who seldom clears the board.
"""

from math import exp, log
from statistics import NormalDist, median
from typing import NamedTuple

from msgspec import Struct

from saratoga._history.rules import Totals
from saratoga._races.rules.bots import Form, Skill
from saratoga._races.rules.games import tempo_of
from saratoga._races.rules.places import is_draw, places
from saratoga._races.rules.race import Race, Rung

TOP = 50
_SLOWEST_MS, _FASTEST_MS = 720_000, 45_000
_FIRST_LEVEL, _LONGEST_STEP, _PLACED_STEP = 10, 10, 4
_NEAR = 1.15  # A recording may be so many times quicker or slower than the bot that it replaces.
_BOTH_TIMES = NormalDist(0, 0.35)  # The logarithm of the ratio between two equal players' times.


class Progress(Struct, frozen=True, omit_defaults=True):
    """A player's place on one game's ladder, as it is stored."""

    level: int
    step: int
    run: int = 0  # Races in a row that moved it up or, if negative, down.
    races: int = 0
    race: str | None = None  # The one race that may move it next.


def skill_at(level: int, game: str) -> Skill:
    height = (level - 1) / (TOP - 1)
    time_ms = tempo_of(game).length * _SLOWEST_MS * (_FASTEST_MS / _SLOWEST_MS) ** height
    return Skill(time_ms, clear_rate=1 - exp(-((level / 15) ** 1.3)), stuck_at=min(level, 12))


def time_limit_s(level: int, game: str) -> int:
    """By level and not by opponent, or it would tell how the opponent is going to do."""
    return max(tempo_of(game).race_s, 60 * round(2 * skill_at(level, game).time_ms / 60_000))


def recording_times(form: Form) -> tuple[float, float] | None:
    """Those of a person's win that may stand in for a bot in this form."""
    return None if form.stuck_at is not None else (form.time_ms / _NEAR, form.time_ms * _NEAR)


def first_progress(past: Totals, game: str) -> Progress:
    """Where the player's past games say that they would win half the time."""
    times = [ms for _, ms in past.recent] or ([past.total_ms // past.timed] if past.timed else [])
    played = past.played - past.unchecked
    if not times:
        return Progress(max(1, round(_FIRST_LEVEL / (1 + played / 5))), _LONGEST_STEP)
    own = Skill(median(times), clear_rate=(past.timed + 1) / (played + 2))
    level = min(range(1, TOP + 1), key=lambda each: abs(_chance(own, skill_at(each, game)) - 0.5))
    return Progress(level, _PLACED_STEP)


def _chance(own: Skill, rival: Skill) -> float:
    quicker = _BOTH_TIMES.cdf(log(rival.time_ms / own.time_ms))
    further = own.stuck_at / (own.stuck_at + rival.stuck_at)
    stuck = 1 - rival.clear_rate
    clears = own.clear_rate
    return clears * (stuck + rival.clear_rate * quicker) + (1 - clears) * stuck * further


class _Move(NamedTuple):
    level: int
    step: int
    run: int


def _move(progress: Progress, way: int) -> _Move:
    """A turn shortens the step. A run lengthens it again, for someone who has changed."""
    run = max(0, progress.run * way) + 1
    step = progress.step
    if progress.run * way < 0:
        step = max(1, round(step * 0.6))
    elif run > 2:
        step = min(_LONGEST_STEP, step + 1)
    stride = min(step, 1 + progress.level // 2)  # Low levels differ the most.
    return _Move(min(TOP, max(1, progress.level + way * stride)), step, run * way)


def rung_of(progress: Progress) -> Rung:
    return Rung(progress.level, _move(progress, 1).level, _move(progress, -1).level)


def level_after(race: Race) -> int:
    """For a ladder race that is over. A draw is one level up."""
    assert race.rung is not None
    if race.interrupted:
        return race.rung.level
    if is_draw(race):
        return min(TOP, race.rung.level + 1)
    return race.rung.if_won if _was_won(race) else race.rung.if_lost


def after(progress: Progress, race: Race) -> Progress:
    step, run = progress.step, progress.run
    if not (race.interrupted or is_draw(race)):
        _, step, run = _move(progress, 1 if _was_won(race) else -1)
    return Progress(level_after(race), step, run, progress.races + (not race.interrupted))


def _was_won(race: Race) -> bool:
    return places(race)[race.seats.index(race.people[0])] == 1
