"""The bodies of HTTP requests."""

from typing import Annotated

from msgspec import Meta, Struct

from saratoga._domain.race import MAX_SEATS, Pace
from saratoga._protocol.incoming import Seconds
from saratoga_engine import MAX_DEAL


class NewPlayer(Struct):
    name: str
    bot: bool = False


class NewName(Struct):
    name: str


class DeviceCode(Struct):
    code: str


class NewRace(Struct):
    game: str
    deal: Annotated[int, Meta(ge=1, le=MAX_DEAL)] | None = None
    seats: Annotated[int, Meta(ge=1, le=MAX_SEATS)] = 2
    hints: bool | None = None
    time_limit_s: Seconds | None = None
    grace_s: Seconds | None = None
    public: bool = False
    bot: Pace | None = None


class NewGhostRace(Struct):
    player: str
