"""A club's month. Each day is scored as a round is, among those who played it."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from msgspec import Struct

from saratoga._platform.days import HOUR_MS
from saratoga._platform.errors import BadMessage
from saratoga._races.rules.places import TieBreak, shared_ranks, tie_breaks

_MONTH = re.compile(r"(\d{4})-(\d\d)")  # In the digits of any script.


class Attempt(NamedTuple):
    player: str
    time_ms: int | None  # None without a win.
    assisted: bool
    cards_left: int
    second: bool = False  # It scores nothing, but those who beat it keep their point.


class DayScore(NamedTuple):
    points: int
    first: bool
    spare_ms: int  # An hour less the win's time. 0 without a win, or if it took over an hour.


@dataclass(slots=True)
class SeasonTotal:
    player: str = ""
    rank: int = 0
    points: int = 0
    played: int = 0
    wins: int = 0
    time_ms: int = 0
    tie_break: TieBreak | None = None


class Title(Struct):
    """Who won a season. Stored."""

    players: list[str]
    points: int


def parse_month(text: str) -> str:
    found = _MONTH.fullmatch(text)
    if not (found and 1 <= int(found[2]) <= 12):
        raise BadMessage("A season is a month, written as YYYY-MM.")
    return f"{int(found[1]):04}-{int(found[2]):02}"


def month_of(day: str) -> str:
    return day[:7]


def _merit(attempt: Attempt) -> tuple[int, int]:
    """Lowest first. As on the leaderboard, a win with a hint follows every win without."""
    if attempt.time_ms is None:
        return 2, attempt.cards_left
    return attempt.assisted, attempt.time_ms


def score_day(attempts: Sequence[Attempt]) -> dict[str, DayScore]:
    """A point for each player beaten, and one for clearing the board."""
    ordered, scores = sorted(map(_merit, attempts)), {}
    for attempt in (attempt for attempt in attempts if not attempt.second):
        beaten = len(ordered) - bisect_right(ordered, _merit(attempt))
        points = beaten + (attempt.time_ms is not None)
        spare_ms = 0 if attempt.time_ms is None else max(0, HOUR_MS - attempt.time_ms)
        first = points > 0 and beaten == len(ordered) - 1
        scores[attempt.player] = DayScore(points, first, spare_ms)
    return scores


def season_totals(days: Sequence[dict[str, DayScore]]) -> list[SeasonTotal]:
    """Best first. Ties go to more days won, then less time, a day without a win being an hour."""
    whole_ms = HOUR_MS * sum(map(bool, days))
    totals = defaultdict[str, SeasonTotal](lambda: SeasonTotal(time_ms=whole_ms))
    for scores in days:
        for player_id, (points, first, spare_ms) in scores.items():
            total = totals[player_id]
            total.points += points
            total.played += 1
            total.wins += first
            total.time_ms -= spare_ms
    merits = [(-total.points, -total.wins, total.time_ms) for total in totals.values()]
    placings = zip(shared_ranks(merits), tie_breaks(merits), strict=True)
    for (player_id, total), (rank, tie_break) in zip(totals.items(), placings, strict=True):
        total.player, total.rank, total.tie_break = player_id, rank, tie_break
    return sorted(totals.values(), key=lambda total: (total.rank, total.player))


def title_of(totals: Sequence[SeasonTotal]) -> Title:
    """A month in which nobody scored has no champion."""
    best = [total for total in totals if total.rank == 1 and total.points]
    return Title([total.player for total in best], best[0].points if best else 0)
