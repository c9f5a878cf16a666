"""The messages that a client may send."""

from collections.abc import Callable
from typing import Annotated

from msgspec import UNSET, Meta, Struct, UnsetType

from saratoga._platform.decoding import decoder
from saratoga._platform.wire import Ping
from saratoga._races.rules.race import MAX_SEATS, MAX_TIME_LIMIT_S
from saratoga._races.rules.reactions import Reaction
from saratoga._races.rules.seat import Pace

Seq = Annotated[int, Meta(ge=1, le=2**53)]
Instant = Annotated[int, Meta(ge=0, le=2**53)]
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


class Move(Struct, tag="move", gc=False):
    seq: Seq
    move: str


class AskHint(Struct, tag="hint"):
    pass


class Resign(Struct, tag="resign"):
    pass


class Pause(Struct, tag="pause"):
    since: Instant | None = None


class Resume(Struct, tag="resume"):
    since: Instant | None = None


class React(Struct, tag="react"):
    reaction: Reaction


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
SeatCommand = Ready | Unready | AskHint | Pause | Resume | Resign | End | React
Message = Join | Watch | Move | Ping | SeatCommand | HostCommand

read_message: Callable[[bytes, bool], Message] = decoder(Message)
