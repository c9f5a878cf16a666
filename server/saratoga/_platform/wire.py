"""The answers and socket messages that every feature uses."""

from msgspec import UNSET, Struct, UnsetType

from saratoga._platform.errors import ErrorCode, Refusal, SignedOut


class Done(Struct):
    pass


class Created(Struct):
    id: str


class Failure(Struct):
    code: ErrorCode
    message: str
    signed_out: bool | UnsetType = UNSET


def failure(refusal: Refusal) -> Failure:
    return Failure(refusal.code, refusal.message, isinstance(refusal, SignedOut) or UNSET)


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
    signed_out: bool | UnsetType = UNSET


def error_message(refusal: Refusal, seq: int | None = None) -> RefusalView:
    number, signed_out = UNSET if seq is None else seq, failure(refusal).signed_out
    return RefusalView(refusal.code, refusal.message, number, signed_out=signed_out)
