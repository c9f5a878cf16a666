"""What clients are told about daily deals and their tables."""

from msgspec import Struct

from saratoga._players.wire import Row


class LeaderboardEntry(Row):
    established: bool
    time_ms: int
    move_count: int
    assisted: bool
    race: str


class OwnEntry(LeaderboardEntry):
    percentile: int


class UnfinishedEntry(Struct):
    player: str
    name: str
    tag: str
    established: bool
    home: int


class HistogramBar(Struct):
    from_ms: int
    to_ms: int | None
    count: int


class Leaderboard(Struct, kw_only=True):
    game: str
    goal: int
    day: str
    deal: int | None
    total: int
    entries: list[LeaderboardEntry]
    unfinished: list[UnfinishedEntry]
    unfinished_total: int
    you: OwnEntry | None
    your_unfinished: UnfinishedEntry | None
    attempt: str | None
    histogram: list[HistogramBar]
    now: int
    next_deal_at: int
    closes_at: int


class DayResult(Struct):
    time_ms: int | None
    home: int


class CalendarDay(Struct):
    day: str
    closed: bool
    result: DayResult | None


class PeriodRow(Row):
    established: bool
    points: int
    days: int
    tied: bool


class PeriodTable(Struct):
    game: str
    first_day: str
    last_day: str
    total: int
    standings: list[PeriodRow]
    you: PeriodRow | None
    now: int
