"""The messages that the server sends, as whole WebSocket frames."""

from typing import Any

import msgspec

from saratoga._base.errors import Refusal
from saratoga._domain.public import race_view
from saratoga._domain.race import Race, Seat
from saratoga_engine import Game

# Each opcode with its final-fragment bit.
TEXT, BINARY, CLOSE, PING, PONG = 0x81, 0x82, 0x88, 0x89, 0x8A

# Of more moves than this at once, onlookers are shown only the last.
MAX_BURST = 128

Outgoing = dict[str, Any]

_as_json = msgspec.json.Encoder().encode
_as_msgpack = msgspec.msgpack.Encoder().encode


def frame_of(opcode: int, payload: bytes) -> bytes:
    size = len(payload)
    if size < 126:
        return (opcode << 8 | size).to_bytes(2) + payload
    if size < 65536:
        return (opcode << 24 | 126 << 16 | size).to_bytes(4) + payload
    return bytes((opcode, 127)) + size.to_bytes(8) + payload


def encode(message: Outgoing, binary: bool) -> bytes:
    return frame_of(BINARY, _as_msgpack(message)) if binary else frame_of(TEXT, _as_json(message))


class Broadcast(dict[bool, bytes]):
    """Messages for many, encoded once for each encoding that is asked for."""

    __slots__ = ("_messages",)

    def __init__(self, *messages: Outgoing) -> None:
        self._messages = messages

    def __missing__(self, binary: bool) -> bytes:
        frames = self[binary] = b"".join([encode(message, binary) for message in self._messages])
        return frames


def race_message(race: Race, now: int) -> Outgoing:
    return {"type": "race", "race": race_view(race, now), "now": now}


def board_message(player_id: str, game: Game) -> Outgoing:
    return {"type": "board", "player": player_id, "seq": len(game.moves), "board": game.view()}


def progress_message(seat: Seat) -> Outgoing:
    return {
        "type": "progress",
        "player": seat.id,
        "seq": seat.move_count,
        "home": seat.home,
        "reserve_count": seat.reserve_count,
    }


def error_message(refusal: Refusal, seq: int | None = None) -> Outgoing:
    message: Outgoing = {"type": "error", "code": refusal.code, "message": refusal.message}
    return message if seq is None else message | {"seq": seq}
