"""A tournament's settings. Add one to `NewTournament`, and it is also stored, shown and editable.

Stored terms are read through these types, so a new setting needs a default, and a bound may be
widened but never narrowed.
"""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from saratoga._races.rules.race import MAX_TIME_LIMIT_S

MAX_ROUNDS = 20
_Seconds = Annotated[int, Meta(ge=1, le=MAX_TIME_LIMIT_S)]


class NewTournament(Struct, kw_only=True):
    name: str
    games: Annotated[list[str], Meta(min_length=1, max_length=MAX_ROUNDS)]
    format: Literal["points", "knockout"] = "points"
    rounds: Annotated[int, Meta(ge=1, le=MAX_ROUNDS)] = 5
    time_limit_s: _Seconds = 600
    grace_s: _Seconds | None = 120
    pause_s: Annotated[int, Meta(ge=0, le=600)] = 30
    spectator_delay_s: Annotated[float, Meta(ge=0, le=3600)] | None = None
    starts_at: int | None = None
    public: bool = False
    generated_names: bool = False
    club: str | None = None


class Terms(NewTournament, kw_only=True):
    """The settings as they are stored, with the server's own delay if none was asked for."""

    spectator_delay_s: float
