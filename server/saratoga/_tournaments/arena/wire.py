"""What clients are told about the arena. Nobody who could still enter a round learns its heats."""

from msgspec import Struct

from saratoga._platform.wire import PongMessage, RefusalView
from saratoga._tournaments.wire import LiveMessage


class Glance(Struct):
    game: str
    players: int


class ArenaRow(Struct, gc=False):
    rank: int
    player: str
    name: str
    tag: str
    points: int


class ArenaResult(ArenaRow):
    """One person's round."""

    race: str
    time_ms: int | None
    home: int
    goal: int
    held: bool


class LastRound(Struct):
    round: int
    game: str
    ended_at: int
    players: int
    interrupted: bool  # By an outage, so it gave no points.
    results: list[ArenaResult]


class ArenaState(Struct):
    """The round under way or counting down. With nobody there, the one that would be dealt."""

    game: str
    round: int
    starts_at: int | None
    closes_at: int | None  # A latecomer who would start after this plays the next round.
    ends_at: int | None
    players: int
    next_game: str
    round_s: float


class ArenaTable(Struct):
    day: str
    total: int
    standings: list[ArenaRow]
    last: LastRound | None


class ArenaAnswer(ArenaState):
    now: int
    day: str
    total: int
    standings: list[ArenaRow]
    last: LastRound | None
    you: ArenaRow | None
    result: ArenaResult | None
    race: str | None


class ArenaMessage(ArenaState, tag="arena"):
    now: int


class ArenaTableMessage(ArenaTable, tag="table"):
    pass


class ArenaYouMessage(Struct, tag="you"):
    you: ArenaRow | None
    result: ArenaResult | None


ArenaServerMessage = (
    ArenaMessage | ArenaTableMessage | ArenaYouMessage | LiveMessage | PongMessage | RefusalView
)
