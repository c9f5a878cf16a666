"""What the server says of itself."""

from typing import Literal

from msgspec import Struct

from saratoga._tournaments.arena.wire import Glance


class Health(Struct):
    status: str


class Site(Struct):
    version: str
    games: list[str]
    now: int
    invite_origin: str | None
    retention_days: int
    spectator_delay_ms: int
    arena: bool


class Activity(Struct):
    waiting: dict[str, int]
    played: dict[str, Literal["won", "playing", "lost"]]
    arena: Glance | None  # None if it is off.
