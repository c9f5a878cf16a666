"""The answers and socket messages that every feature uses."""

from msgspec import UNSET, Struct, UnsetType

from saratoga._platform.errors import ErrorCode, Refusal


class Done(Struct):
    pass


class Created(Struct):
    id: str


class Failure(Struct):
    code: ErrorCode
    message: str


class Working(Struct):
    """With status 202: ask again."""

    ahead: int  # Jobs that will be started before this one.


class Ping(Struct, tag="ping"):
    pass


class PongMessage(Struct, tag="pong"):
    now: int


class RefusalView(Struct, tag="error"):
    code: ErrorCode
    message: str
    seq: int | UnsetType = UNSET
    removed: bool | UnsetType = UNSET


def error_message(refusal: Refusal, seq: int | None = None) -> RefusalView:
    return RefusalView(refusal.code, refusal.message, UNSET if seq is None else seq)
