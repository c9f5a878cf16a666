"""The answers of the clubs' routes."""

from typing import Literal

from msgspec import Struct

from saratoga._domain.tie_breaks import TieBreak
from saratoga._protocol.answers import Created, Row
from saratoga._protocol.views import Account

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


class ClubSummary(Struct):
    id: str
    name: str
    game: str
    time_zone: str
    today: ClubToday


class ClubView(ClubSummary):
    members: list[ClubMember]
    invite: str | None  # For organisers only.
    created_at: int
    now: int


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
