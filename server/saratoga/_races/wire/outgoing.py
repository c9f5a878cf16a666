"""The messages that the server sends on a race's socket."""

from typing import Any

from msgspec import Struct
from msgspec.structs import asdict

from saratoga._platform.wire import PongMessage, RefusalView
from saratoga._races.rules.seat import Seat
from saratoga._races.wire.views import RaceView
from saratoga_engine import Board, Game


class RaceMessage(Struct, tag="race"):
    race: RaceView
    now: int


class PatchMessage(Struct, tag="patch"):
    """The fields that have changed since the last `race` or `patch`."""

    race: dict[str, Any]
    players: dict[str, dict[str, Any]]  # By id. A newcomer comes whole, and sits last.
    now: int


class BoardMessage(Struct, tag="board", gc=False):
    player: str
    seq: int
    board: Board
    percent: int


class ProgressMessage(Struct, tag="progress", gc=False):
    player: str
    seq: int
    home: int
    goal: int
    reserve_count: int
    percent: int


class HintMessage(Struct, tag="hint"):
    seq: int
    move: str | None
    reason: str
    key: str
    values: dict[str, str | int]


class AudienceMessage(Struct, tag="audience"):
    count: int


class ReactionMessage(Struct, tag="reaction"):
    player: str
    reaction: str


ServerMessage = (
    RaceMessage
    | PatchMessage
    | BoardMessage
    | ProgressMessage
    | HintMessage
    | AudienceMessage
    | ReactionMessage
    | PongMessage
    | RefusalView
)


def board_message(player_id: str, game: Game) -> BoardMessage:
    return BoardMessage(player_id, len(game.moves), game.view(), game.percent)


def progress_message(seat: Seat, goal: int) -> ProgressMessage:
    counts = seat.home, goal, seat.reserve_count, seat.percent
    return ProgressMessage(seat.id, seat.move_count, *counts)


def patch_message(old: RaceView, new: RaceView, now: int) -> PatchMessage | RaceMessage:
    """A whole `race` if somebody has left, which a patch cannot say."""
    known = {player.id: player for player in old.players}
    if list(known) != [player.id for player in new.players[: len(known)]]:
        return RaceMessage(new, now)
    changed = _changes(old, new)
    changed.pop("players", None)
    players = {
        player.id: _changes(known[player.id], player) if player.id in known else asdict(player)
        for player in new.players
        if player != known.get(player.id)
    }
    return PatchMessage(changed, players, now)


def _changes(old: Struct, new: Struct) -> dict[str, Any]:
    return {name: value for name, value in asdict(new).items() if value != getattr(old, name)}
