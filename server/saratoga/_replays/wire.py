"""What clients send and are told about replays, reviews and ghosts."""

from typing import Annotated

from msgspec import Meta, Struct

from saratoga._players.wire import Row
from saratoga._races.rules.race import Verdict
from saratoga_engine import Board


class PlayerLog(Struct):
    id: str
    name: str
    log: list[tuple[int, str]]


class Replay(Struct):
    game: str
    deal: int
    players: list[PlayerLog]


class Boards(Struct):
    boards: list[Board]


class Solution(Boards):
    verdict: Verdict
    moves: list[str]


class ChartLine(Struct):
    id: str
    points: list[tuple[int, int]]
    percents: list[tuple[int, int]]


class Chart(Struct):
    goal: int
    players: list[ChartLine]


class Review(Struct):
    line: list[str]
    winnable_until: int | None
    win: list[str]
    lost_from: int | None
    better: str | None
    mistake: bool | None
    key_move: str | None = None


class GhostEntry(Row):
    time_ms: int | None
    home: int
    beat: bool


class GhostTable(Struct):
    goal: int
    total: int
    entries: list[GhostEntry]


class GhostLink(Struct):
    race: str
    game: str
    total: int


class GhostLinks(Struct):
    links: list[GhostLink]


class TryAgain(Struct):
    player: str
    move_count: Annotated[int, Meta(ge=0)]
