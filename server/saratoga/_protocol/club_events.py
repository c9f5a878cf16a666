"""The answers that join clubs and tournaments."""

from msgspec import Struct

from saratoga._domain.tournament import Terms
from saratoga._protocol.clubs import ClubSummary
from saratoga._protocol.tournaments import TournamentSummary


class OwnClub(ClubSummary):
    next_event: TournamentSummary | None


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
    terms: Terms


class ClubTournaments(Struct):
    upcoming: list[TournamentSummary]
    weekly: list[WeeklyView]
    past: list[TournamentSummary]
    past_total: int


class ScreenToken(Struct):
    token: str
