"""What clients send about tournaments."""

from typing import Annotated

from msgspec import UNSET, Meta, Struct, UnsetType

from saratoga._domain.tournament import MAX_ROUNDS, Format
from saratoga._protocol.incoming import Ping, Seconds

Games = Annotated[list[str], Meta(min_length=1, max_length=MAX_ROUNDS)]
Rounds = Annotated[int, Meta(ge=1, le=MAX_ROUNDS)]
Pause = Annotated[int, Meta(ge=0, le=600)]
Delay = Annotated[float, Meta(ge=0, le=3600)]


class NewTournament(Struct):
    name: str
    games: Games
    format: Format = "points"
    rounds: Rounds = 5
    time_limit_s: Seconds = 600
    grace_s: Seconds | None = 120
    pause_s: Pause = 30
    spectator_delay_s: Delay | None = None
    starts_at: int | None = None
    public: bool = False
    club: str | None = None


class TournamentChanges(Struct):
    name: str | UnsetType = UNSET
    games: Games | UnsetType = UNSET
    format: Format | UnsetType = UNSET
    rounds: Rounds | UnsetType = UNSET
    time_limit_s: Seconds | UnsetType = UNSET
    grace_s: Seconds | UnsetType | None = UNSET
    pause_s: Pause | UnsetType = UNSET
    spectator_delay_s: Delay | UnsetType | None = UNSET
    starts_at: int | UnsetType | None = UNSET
    public: bool | UnsetType = UNSET


class NewOrganiser(Struct):
    player: str


class Follow(Struct, tag="watch"):
    token: str | None = None
    live: bool = False


FollowerMessage = Follow | Ping
