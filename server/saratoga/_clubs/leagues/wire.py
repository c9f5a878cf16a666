"""What clients send and are told about leagues."""

from typing import Annotated

from msgspec import UNSET, Meta, Struct, UnsetType

from saratoga._clubs.leagues.rules import MAX_BEST
from saratoga._players.wire import Row

_Best = Annotated[int, Meta(ge=1, le=MAX_BEST)] | None


class NewLeague(Struct):
    name: str
    first_day: str
    last_day: str
    best: _Best = None


class LeagueChanges(Struct):
    name: str | UnsetType = UNSET
    first_day: str | UnsetType = UNSET
    last_day: str | UnsetType = UNSET
    best: _Best | UnsetType = UNSET


class LeagueSummary(Struct):
    id: str
    name: str
    first_day: str
    last_day: str
    best: int | None
    over: bool


class LeagueList(Struct):
    leagues: list[LeagueSummary]


class LeagueRow(Row):
    points: int
    played: int


class LeagueView(LeagueSummary):
    tournaments: int  # Those that count so far.
    running: int  # Those that will count when they end.
    total: int
    standings: list[LeagueRow]
    you: LeagueRow | None


class LeagueResult(Struct):
    tournament: str
    name: str
    day: str
    points: int | None  # None if they did not play.
    counted: bool


class LeagueResults(Struct):
    """How one player's total is made up, oldest first."""

    points: int
    results: list[LeagueResult]
