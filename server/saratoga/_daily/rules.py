"""How a daily attempt ended, and the points that days give in the table of a week or a month."""

import re
from calendar import monthrange
from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import date, timedelta
from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from saratoga._platform.days import HOUR_MS, day_number
from saratoga._races.rules.race import Race
from saratoga._races.rules.seat import Seat
from saratoga_engine import phrase

Review = Literal["listed", "held", "struck"]


def board_name(scope: str, day: str) -> str:
    """Names a day's leaderboard. The scope is a game, or the id of a club."""
    return f"{scope}:{day}"


class DailyResult(Struct, omit_defaults=True):
    race: str
    game: str
    day: str
    player: str
    time_ms: int | None  # None without a win.
    move_count: int
    finished_at: int
    assisted: bool
    review: Review
    home: int = 52  # Left out of what is stored, so it cannot follow the game.
    rulings: int = 0
    club: str | None = None
    # The rest is for a club's results, which can be handed to another player.
    started_at: int | None = None
    played_by: str | None = None  # Whose seat it was, if not `player`'s.
    moved_from: str | None = None  # Its last holder, whose row may still be on the leaderboard.
    second: bool = False  # Its holder began another attempt at that deal first.

    @classmethod
    def of(cls, race: Race, seat: Seat) -> "DailyResult":
        assert race.day is not None and race.starts_at is not None and seat.ended_ms is not None
        held: Review = "struck" if seat.rulings else "held"
        return cls(
            race.id,
            race.game,
            race.day,
            seat.id,
            seat.time_ms,
            seat.move_count,
            race.starts_at + seat.ended_ms,
            seat.assisted,
            held if seat.held else "listed",
            seat.home,
            seat.rulings,
            race.club,
            race.starts_at if race.club else None,
        )

    def handed_to(self, holder: str) -> "DailyResult":
        if holder == self.player:
            return self
        seat = self.played_by or self.player
        played_by = None if seat == holder else seat
        return replace(self, player=holder, played_by=played_by, moved_from=self.player)

    @property
    def earliest_start(self) -> int:
        """An older loss has no start. Its earliest is taken, so that no later win replaces it."""
        return self.started_at or self.finished_at - (self.time_ms or HOUR_MS)

    @property
    def board(self) -> str:
        return board_name(self.club or self.game, self.day)

    @property
    def version(self) -> tuple[int, bool]:
        """Grows with each later account of the same attempt: listed, held, and then ruled on."""
        return self.rulings, self.review == "held"

    @property
    def counts_as_win(self) -> bool:
        return self.time_ms is not None and self.review == "listed"


def first_counts(attempts: Iterable[DailyResult]) -> list[DailyResult]:
    """One person's attempts at a deal. Any but the first was made having seen the cards."""
    ordered = sorted(attempts, key=lambda attempt: (attempt.earliest_start, attempt.race))
    return [replace(attempt, second=index > 0) for index, attempt in enumerate(ordered)]


def streaks(days_won: int, today: str) -> tuple[int, int]:
    """The current and the longest run of days won, given a bit for each day number.

    Today does not break a run, as it may still be won.
    """
    days, count = f"{days_won:b}"[::-1], day_number(today) + 1
    so_far = days.ljust(count, "0")[:count].removesuffix("0")
    return len(so_far) - len(so_far.rstrip("1")), max(map(len, re.findall("1+", days)), default=0)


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
        raise ValueError(phrase("A month is written as YYYY-MM."))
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
        raise ValueError(
            phrase("A period is a month, YYYY-MM, or a real week, YYYY-Www.")
        ) from None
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
