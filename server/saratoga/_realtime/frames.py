"""Outgoing messages as whole WebSocket frames."""

import msgspec
from msgspec import Struct

# Each opcode with its final-fragment bit.
TEXT, BINARY, CLOSE, PING, PONG = 0x81, 0x82, 0x88, 0x89, 0x8A

# Of more moves than this at once, onlookers are shown only the last.
MAX_BURST = 128

_as_json = msgspec.json.Encoder().encode
_as_msgpack = msgspec.msgpack.Encoder().encode


def frame_of(opcode: int, payload: bytes) -> bytes:
    size = len(payload)
    if size < 126:
        return (opcode << 8 | size).to_bytes(2) + payload
    if size < 65536:
        return (opcode << 24 | 126 << 16 | size).to_bytes(4) + payload
    return bytes((opcode, 127)) + size.to_bytes(8) + payload


def encode(message: Struct, binary: bool) -> bytes:
    return frame_of(BINARY, _as_msgpack(message)) if binary else frame_of(TEXT, _as_json(message))


class Broadcast(dict[bool, bytes]):
    """Messages for many, encoded once for each encoding that is asked for."""

    __slots__ = ("_messages",)

    def __init__(self, *messages: Struct) -> None:
        self._messages = messages

    def __missing__(self, binary: bool) -> bytes:
        frames = self[binary] = b"".join([encode(message, binary) for message in self._messages])
        return frames
