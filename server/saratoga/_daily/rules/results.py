"""How a daily attempt ended. It outlives the race that it came from."""

import re
from typing import Literal

from msgspec import Struct

from saratoga._platform.days import day_number
from saratoga._races.rules.race import CARDS, Race, Seat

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
    home: int = CARDS
    rulings: int = 0
    club: str | None = None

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
        )

    @property
    def board(self) -> str:
        return board_name(self.club or self.game, self.day)

    @property
    def counts_as_win(self) -> bool:
        return self.time_ms is not None and self.review == "listed"


def streaks(days_won: int, today: str) -> tuple[int, int]:
    """The current and the longest run of days won, given a bit for each day number.

    Today does not break a run, as it may still be won.
    """
    days, count = f"{days_won:b}"[::-1], day_number(today) + 1
    so_far = days.ljust(count, "0")[:count].removesuffix("0")
    return len(so_far) - len(so_far.rstrip("1")), max(map(len, re.findall("1+", days)), default=0)
