"""What the server says of itself."""

from typing import Literal

from msgspec import Struct

from saratoga._tournaments.arena.wire import Glance


class Health(Struct):
    status: str


class TimeLimits(Struct):
    """Those of a race and of a tournament's round, unless others are asked for."""

    race_s: int
    round_s: int


class Site(Struct):
    version: str
    games: list[str]
    now: int
    invite_origin: str | None
    retention_days: int
    spectator_delay_ms: int
    arena: bool
    time_limits: dict[str, TimeLimits]  # By game.


class Activity(Struct):
    waiting: dict[str, int]
    played: dict[str, Literal["won", "playing", "lost"]]
    arena: Glance | None  # None if it is off.
