"""The messages that a client may send."""

from typing import Annotated, Literal

import msgspec
from msgspec import UNSET, Meta, Struct, UnsetType

from saratoga._platform.decoding import decode
from saratoga._platform.errors import BadMessage
from saratoga._platform.limits import MAX_MESSAGE_BYTES
from saratoga._platform.wire import Ping
from saratoga._races.rules.race import MAX_SEATS, MAX_TIME_LIMIT_S, Pace

Seq = Annotated[int, Meta(ge=1, le=2**53)]
Seconds = Annotated[int, Meta(ge=1, le=MAX_TIME_LIMIT_S)]


class Join(Struct, tag="join"):
    token: str
    tab: Annotated[str, Meta(max_length=40)] | None = None
    takeover: bool = True
    patches: bool = False


class Watch(Struct, tag="watch"):
    token: str | None = None


class Ready(Struct, tag="ready"):
    pass


class Unready(Struct, tag="unready"):
    pass


class Move(Struct, tag="move"):
    seq: Seq
    move: str


class AskHint(Struct, tag="hint"):
    pass


class Resign(Struct, tag="resign"):
    pass


class Start(Struct, tag="start"):
    pass


class End(Struct, tag="end"):
    pass


class Kick(Struct, tag="kick"):
    player: str


class AddBot(Struct, tag="add_bot"):
    pace: Pace
    grow: bool = False


class Configure(Struct, tag="configure"):
    seats: Annotated[int, Meta(ge=2, le=MAX_SEATS)] | None = None
    public: bool | None = None
    grace_s: Seconds | UnsetType | None = UNSET


HostCommand = Start | Kick | AddBot | Configure
Message = Join | Watch | Ready | Unready | Move | AskHint | Resign | End | Ping | HostCommand


class PlainMove(Struct, forbid_unknown_fields=True, gc=False):
    """With no other field there is no nesting to measure, so it can be read in one step."""

    type: Literal["move"]
    seq: Seq
    move: str


_read_plain_json = msgspec.json.Decoder(PlainMove).decode
_read_plain_msgpack = msgspec.msgpack.Decoder(PlainMove).decode


def read_plain_move(data: bytes, binary: bool) -> PlainMove | None:
    """A short cut for nearly every message. None leaves it to `read_message`."""
    if len(data) > MAX_MESSAGE_BYTES:
        return None
    try:
        return _read_plain_msgpack(data) if binary else _read_plain_json(data)
    except (msgspec.DecodeError, RecursionError, ValueError):
        return None


def read_message(data: bytes, binary: bool) -> Message:
    if len(data) > MAX_MESSAGE_BYTES:
        raise BadMessage(f"A message can have at most {MAX_MESSAGE_BYTES} bytes.")
    message: Message = decode(data, Message, binary=binary)
    return message
