"""What clients send and are told about clubs."""

from typing import Literal

from msgspec import UNSET, Struct, UnsetType

from saratoga._platform.wire import Created
from saratoga._players.wire import Account, Row
from saratoga._races.rules.places import TieBreak
from saratoga._tournaments.wire import ShownTerms, TournamentSummary
from saratoga_engine import Difficulty

Played = Literal["won", "playing", "lost"]


class CreatedClub(Created):
    invite: str


class ClubInvite(Struct):
    invite: str


class ClubInvitation(Struct):
    """What someone who holds the invite may know before joining."""

    id: str
    name: str
    game: str
    size: int
    generated_names: bool


class ClubMember(Struct):
    player: str
    name: str
    tag: str
    organiser: bool
    joined_at: int


class ClubToday(Struct):
    day: str
    game: str
    next_deal_at: int
    closes_at: int
    played: Played | None
    attempt: str | None  # The caller's race, once it has started.
    difficulty: Difficulty | None


class ClubSummary(Struct):
    id: str
    name: str
    game: str
    time_zone: str
    today: ClubToday


class ClubView(ClubSummary):
    members: list[ClubMember]
    invite: str | None  # For organisers only.
    generated_names: bool
    created_at: int
    now: int
    news: int  # As in the socket's `club` message. This answer has all that it counts.
    notice: str  # Plain text, perhaps of several lines. Empty if none is pinned.
    difficulty: Difficulty | None  # Of the days that nobody has begun.


class SeasonRow(Row):
    points: int
    played: int
    wins: int
    time_ms: int
    tie_break: TieBreak | None


class ClubSeason(Struct):
    month: str
    over: bool
    days: list[str]
    total: int
    standings: list[SeasonRow]
    you: SeasonRow | None


class PastSeason(Struct):
    month: str
    champions: list[Account]
    points: int


class PastSeasons(Struct):
    seasons: list[PastSeason]


class OwnClub(ClubSummary):
    next_event: TournamentSummary | None
    notice: str = ""


class ClubList(Struct):
    clubs: list[OwnClub]
    now: int


class WeeklyView(Struct):
    id: str
    name: str
    weekday: int  # 1 is Monday.
    time: str
    starts_at: int
    tournament: str
    terms: ShownTerms


class ClubTournaments(Struct):
    upcoming: list[TournamentSummary]
    weekly: list[WeeklyView]
    past: list[TournamentSummary]
    past_total: int


class ScreenToken(Struct):
    token: str


class NewClub(Struct):
    name: str
    game: str
    time_zone: str = "UTC"
    generated_names: bool = False
    difficulty: Difficulty | None = None


class ClubChanges(Struct):
    name: str | None = None
    game: str | None = None
    time_zone: str | None = None
    generated_names: bool | None = None
    notice: str | UnsetType | None = UNSET
    difficulty: Difficulty | UnsetType | None = UNSET


class JoinClub(Struct):
    invite: str = ""


class NameToCheck(JoinClub, kw_only=True):
    name: str


class NameCheck(Struct):
    taken: bool  # A member has that name, so the asker may be that member.


class MemberChanges(Struct):
    organiser: bool | UnsetType = UNSET
    name: str | UnsetType | None = UNSET  # Null, or nothing but spaces, brings back their own.
