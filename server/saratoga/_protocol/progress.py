"""The answers about reviews, histories and the daily calendar. See docs/progress.md."""

from msgspec import Struct

from saratoga._domain.race import Status
from saratoga._protocol.answers import Rating, Row
from saratoga._protocol.views import Account, RaceView


class Review(Struct):
    line: list[str]
    winnable_until: int | None
    win: list[str]
    lost_from: int | None
    better: str | None
    mistake: bool | None
    key_move: str | None = None


class GameStats(Struct):
    played: int
    won: int
    best_ms: int | None
    best_new_ms: int | None
    best_repeated_ms: int | None
    average_ms: int | None
    recent_ms: list[int]
    ratings: list[tuple[int, int]]


class HeadToHead(Struct):
    won: int
    drawn: int
    lost: int


class PublicProfile(Account):
    ratings: dict[str, Rating]
    stats: dict[str, GameStats]
    races: list[RaceView]
    head_to_head: HeadToHead | None


class Opponent(Struct):
    id: str | None  # None for a ghost, a bot of the server's or a deleted account.
    name: str
    tag: str
    bot: bool
    ghost: bool


class PastRace(Struct, kw_only=True):
    id: str
    game: str
    kind: str
    day: str | None
    started_at: int
    seats: int
    status: Status
    place: int | None
    draw: bool
    time_ms: int | None
    home: int
    move_count: int
    assisted: bool
    held: bool
    repeated: bool
    kept: bool
    deal: int | None
    club: bool
    opponents: list[Opponent]


class RaceHistory(Struct):
    races: list[PastRace]
    next_offset: int | None


class ExportedGame(Struct):
    race: str
    game: str
    deal: int
    started_at: int
    status: Status
    time_ms: int | None
    log: list[tuple[int, str]] | None


class GhostEntry(Row):
    time_ms: int | None
    home: int
    beat: bool


class GhostTable(Struct):
    total: int
    entries: list[GhostEntry]


class GhostLink(Struct):
    race: str
    game: str
    total: int


class GhostLinks(Struct):
    links: list[GhostLink]


class DayResult(Struct):
    time_ms: int | None
    home: int


class CalendarDay(Struct):
    day: str
    closed: bool
    result: DayResult | None


class Calendar(Struct):
    game: str
    month: str
    days: list[CalendarDay]
    now: int
    unranked: dict[str, DayResult]
    playing: dict[str, str]


class PeriodRow(Row):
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
