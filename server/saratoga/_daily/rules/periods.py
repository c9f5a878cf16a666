"""Weeks and months of daily deals, and the points that their tables give."""

import re
from calendar import monthrange
from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import date, timedelta
from typing import NamedTuple

PLACES_WITH_POINTS = 100
# Well inside `datetime`'s range, so that no arithmetic on a period overflows.
_YEARS = range(2000, 9000)


class PeriodStanding(NamedTuple):
    rank: int
    player: str
    points: int
    days: int


def days_of_month(month: str) -> list[str]:
    found = re.fullmatch(r"([0-9]{4})-(0[1-9]|1[0-2])", month)
    if not found or int(found[1]) not in _YEARS:
        raise ValueError("A month is written as YYYY-MM.")
    length = monthrange(int(found[1]), int(found[2]))[1]
    return [f"{month}-{day:02d}" for day in range(1, length + 1)]


def days_of_period(period: str) -> list[str]:
    """The days of a month, or of an ISO week, which starts on a Monday."""
    try:
        week = re.fullmatch(r"([0-9]{4})-[Ww]([0-9]{2})", period)
        if not week or int(week[1]) not in _YEARS:
            return days_of_month(period)
        monday = date.fromisocalendar(int(week[1]), int(week[2]), 1)
    except ValueError:
        raise ValueError("A period is a month, YYYY-MM, or a real week, YYYY-Www.") from None
    return [(monday + timedelta(days)).isoformat() for days in range(7)]


def period_standings(days: Iterable[Sequence[str]]) -> list[PeriodStanding]:
    """From each day's leading players, best first. Equal points share a rank."""
    points: Counter[str] = Counter()
    counted: Counter[str] = Counter()
    for leaders in days:
        for index, player in enumerate(leaders[:PLACES_WITH_POINTS]):
            points[player] += PLACES_WITH_POINTS - index
            counted[player] += 1
    rank_of: dict[int, int] = {}
    return [
        PeriodStanding(rank_of.setdefault(total, place), player, total, counted[player])
        for place, (player, total) in enumerate(points.most_common(), 1)
    ]
