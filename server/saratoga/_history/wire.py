"""What clients are told about a player's profile and past games."""

from msgspec import Struct

from saratoga._daily.wire import CalendarDay, DayResult
from saratoga._matches.wire import Rating
from saratoga._players.wire import Account
from saratoga._races.rules.seat import Status
from saratoga._races.wire.views import RaceView


class Profile(Account):
    streak: int
    best_streak: int
    established: bool
    moderator: bool
    name_locked: bool
    best_times: dict[str, int]
    ratings: dict[str, Rating]
    races: list[RaceView]
    unfinished: list[RaceView]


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
    established: bool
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
    goal: int
    move_count: int
    assisted: bool
    paused: bool
    offline: bool
    held: bool
    struck: bool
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
    paused: bool
    offline: bool
    log: list[tuple[int, str]] | None


class Calendar(Struct):
    game: str
    goal: int
    month: str
    days: list[CalendarDay]
    now: int
    unranked: dict[str, DayResult]
    playing: dict[str, str]


class GamesFile(Struct):
    """The download of a player's games, which is streamed and so never built."""

    saratoga_games: int
    player: Account
    games: list[ExportedGame]
