"""The answers and socket messages that every feature uses."""

from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import asdict

from saratoga._platform.errors import ErrorCode, Refusal, SignedOut


class Done(Struct):
    pass


class Created(Struct):
    id: str


class Failure(Struct):
    code: ErrorCode
    message: str
    key: str
    values: dict[str, str | int]
    signed_out: bool | UnsetType = UNSET


def failure(refusal: Refusal) -> Failure:
    words, signed_out = refusal.words, isinstance(refusal, SignedOut) or UNSET
    return Failure(refusal.code, refusal.message, words.key, words.values, signed_out)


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
    key: str
    values: dict[str, str | int]
    seq: int | UnsetType = UNSET
    removed: bool | UnsetType = UNSET
    signed_out: bool | UnsetType = UNSET


def error_message(refusal: Refusal, seq: int | None = None) -> RefusalView:
    return RefusalView(**asdict(failure(refusal)), seq=UNSET if seq is None else seq)
