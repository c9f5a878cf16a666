"""The bodies and answers of the routes about races."""

from typing import Annotated

from msgspec import Meta, Struct

from saratoga._players.wire import Row
from saratoga._races.rules.race import MAX_SEATS
from saratoga._races.rules.seat import Pace
from saratoga._races.wire.incoming import Seconds
from saratoga._races.wire.views import RaceView
from saratoga_engine import MAX_DEAL, Difficulty


class RaceList(Struct):
    races: list[RaceView]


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


class NewRace(Struct):
    game: str
    deal: Annotated[int, Meta(ge=1, le=MAX_DEAL)] | None = None
    seats: Annotated[int, Meta(ge=1, le=MAX_SEATS)] = 2
    hints: bool | None = None
    time_limit_s: Seconds | None = None
    grace_s: Seconds | None = None
    public: bool = False
    bot: Pace | None = None
    difficulty: Difficulty | None = None


class GradedDeals(Struct):
    easy: list[int]
    medium: list[int]
    hard: list[int]


class NewGhostRace(Struct):
    player: str
