"""The answers of the HTTP routes. docs/protocol.md says what each field means."""

from typing import Literal

from msgspec import Raw, Struct

from saratoga._base.errors import ErrorCode
from saratoga._domain.race import Verdict
from saratoga._protocol.views import Account, RaceView


class Done(Struct):
    pass


class Created(Struct):
    id: str


class Failure(Struct):
    code: ErrorCode
    message: str


class Working(Struct):
    """With status 202: ask again."""

    ahead: int  # Jobs that will be started before this one.


class Health(Struct):
    status: str


class Site(Struct):
    version: str
    games: list[str]
    now: int
    invite_origin: str | None
    retention_days: int
    spectator_delay_ms: int


class Activity(Struct):
    waiting: dict[str, int]
    played: dict[str, Literal["won", "playing", "lost"]]


class Identity(Account):
    token: str


class Recovery(Struct):
    player: Identity | None


class DeviceLink(Struct):
    code: str
    url: str
    qr: str  # A `data:` URL, since the code must be in no address that a server could log.
    expires_at: int


class Rating(Struct):
    rating: int
    matches: int


class Profile(Account):
    streak: int
    best_streak: int
    best_times: dict[str, int]
    ratings: dict[str, Rating]
    races: list[RaceView]
    unfinished: list[RaceView]


class RaceList(Struct):
    races: list[RaceView]


class PlayerLog(Struct):
    id: str
    name: str
    log: list[tuple[int, str]]


class Replay(Struct):
    game: str
    deal: int
    players: list[PlayerLog]


class Boards(Struct):
    boards: Raw  # A list of boards, encoded by a worker process.


class Solution(Boards):
    verdict: Verdict
    moves: list[str]


class ChartLine(Struct):
    id: str
    points: list[tuple[int, int]]
    percents: list[tuple[int, int]]


class Chart(Struct):
    players: list[ChartLine]


class Row(Struct):
    """What every table says of a player."""

    rank: int
    player: str
    name: str
    tag: str


class LeaderboardEntry(Row):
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
    home: int


class HistogramBar(Struct):
    from_ms: int
    to_ms: int | None
    count: int


class Leaderboard(Struct, kw_only=True):
    game: str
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


class RatingEntry(Row):
    rating: int
    matches: int


class Ratings(Struct):
    game: str
    entries: list[RatingEntry]
    you: RatingEntry | None


class SeriesRow(Row):
    bot: bool
    points: int
    wins: int
    rounds: list[int | None]
    ghost: bool = False


class Series(Struct):
    id: str
    game: str
    rounds: list[str]
    standings: list[SeriesRow]
