"""Outgoing messages as whole WebSocket frames."""

import msgspec
from msgspec import Struct

# Each opcode with its final-fragment bit.
TEXT, BINARY, CLOSE, PING, PONG = 0x81, 0x82, 0x88, 0x89, 0x8A

# When more moves than this come at once, opponents and spectators are sent only the latest ones.
MAX_BURST = 128

_ENCODERS = msgspec.json.Encoder().encode_into, msgspec.msgpack.Encoder().encode_into
_payload = bytearray()  # Reused, since a fresh one would be moved several times as it grew.


def _header(opcode: int, size: int) -> bytes:
    if size < 126:
        return bytes((opcode, size))
    if size < 65536:
        return bytes((opcode, 126)) + size.to_bytes(2)
    return bytes((opcode, 127)) + size.to_bytes(8)


# Ready made for any message up to the size of a board.
_HEADERS = [[_header(opcode, size) for size in range(640)] for opcode in (TEXT, BINARY)]


def frame_of(opcode: int, payload: bytes | bytearray) -> bytes:
    return _header(opcode, len(payload)) + payload


def encode(message: Struct, binary: bool) -> bytes:
    _ENCODERS[binary](message, _payload)
    try:
        return _HEADERS[binary][len(_payload)] + _payload
    except IndexError:
        return frame_of(BINARY if binary else TEXT, _payload)


class Broadcast(dict[bool, bytes]):
    """Messages for many, encoded once for each encoding that is asked for."""

    __slots__ = ("_messages",)

    def __init__(self, *messages: Struct) -> None:
        self._messages = messages

    def __missing__(self, binary: bool) -> bytes:
        frames = self[binary] = b"".join([encode(message, binary) for message in self._messages])
        return frames
