"""A tournament's settings. Add one to `NewTournament`, and it is also stored, shown and editable.

Stored terms are read through these types, so a new setting needs a default, and a bound may be
widened but never narrowed.
"""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from saratoga._platform.errors import BadMessage
from saratoga._races.rules.race import MAX_TIME_LIMIT_S, known_game
from saratoga_engine import Difficulty

MAX_ROUNDS = 20
MAX_TEAM_NAME_LENGTH = 24
_Seconds = Annotated[int, Meta(ge=1, le=MAX_TIME_LIMIT_S)]


class NewTournament(Struct, kw_only=True):
    name: str
    games: Annotated[list[str], Meta(min_length=1, max_length=MAX_ROUNDS)]
    format: Literal["points", "knockout", "relaxed"] = "points"
    rounds: Annotated[int, Meta(ge=1, le=MAX_ROUNDS)] = 5
    time_limit_s: _Seconds | None = None
    grace_s: _Seconds | None = 120
    pause_s: Annotated[int, Meta(ge=0, le=600)] = 30
    spectator_delay_s: Annotated[float, Meta(ge=0, le=3600)] | None = None
    starts_at: int | None = None
    public: bool = False
    generated_names: bool = False
    club: str | None = None
    hints: bool = False
    handicaps: bool = False
    teams: Annotated[list[str], Meta(min_length=2, max_length=16)] | None = None
    team_choice: bool = True
    scores_only: bool | None = None
    difficulty: Difficulty | None = None


class Terms(NewTournament, kw_only=True):
    """The settings as they are stored, with the server's own limit and delay if none was given."""

    time_limit_s: int
    spectator_delay_s: float

    def __post_init__(self) -> None:
        if self.scores_only is None:  # A club's screen is in the room with its players.
            self.scores_only = self.club is not None


def check_terms(wish: NewTournament) -> None:
    for game in wish.games:
        known_game(game, BadMessage)
    if wish.club is not None and wish.public:
        raise BadMessage("A club's tournament cannot be public.")
    if wish.hints and wish.format != "relaxed":
        raise BadMessage("Hints can be allowed only in the relaxed format.")
    if wish.handicaps and wish.club is None:
        raise BadMessage("Handicaps come from a club's past times, so only a club can use them.")
    if wish.handicaps and wish.format == "relaxed":
        raise BadMessage("Time does not count in the relaxed format, so it has no handicaps.")
