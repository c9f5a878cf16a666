"""The ways in which the server says no."""

from enum import StrEnum
from typing import ClassVar

from saratoga_engine import phrase


class ErrorCode(StrEnum):
    BAD_MESSAGE = "bad_message"
    BAD_TOKEN = "bad_token"
    FORBIDDEN = "forbidden"
    NOT_FOUND = "not_found"
    NO_SUCH_RACE = "no_such_race"
    RACE_FULL = "race_full"
    NOT_RUNNING = "not_running"
    ILLEGAL_MOVE = "illegal_move"
    OUT_OF_SYNC = "out_of_sync"
    REPLACED = "replaced"
    RATE_LIMITED = "rate_limited"
    UNAVAILABLE = "unavailable"


class Refusal(Exception):
    """A request that is turned down, with a protocol code and words fit for a player.

    The message is a literal, or a `phrase` if it has values, so that it can be translated.
    """

    code: ClassVar[ErrorCode]
    usual_message: ClassVar[str] = ""

    def __init__(self, message: str = "", retry_after_s: int = 1) -> None:
        self.words = phrase(message or self.usual_message)
        self.message = str(self.words)
        self.retry_after_s = retry_after_s
        super().__init__(self.words)

    def __str__(self) -> str:
        return self.message

    @property
    def temporary(self) -> bool:
        """Whether the same request may succeed a little later."""
        return self.code in (ErrorCode.UNAVAILABLE, ErrorCode.RATE_LIMITED)


class BadMessage(Refusal):
    code = ErrorCode.BAD_MESSAGE


class BadToken(Refusal):
    code = ErrorCode.BAD_TOKEN
    usual_message = "This server does not know that token."


class SignedOut(BadToken):
    """The token names an account that exists, but is not one of its tokens."""

    usual_message = "That token has been signed out, or is mistyped."


class Forbidden(Refusal):
    code = ErrorCode.FORBIDDEN


class NotFound(Refusal):
    code = ErrorCode.NOT_FOUND


class NoSuchRace(Refusal):
    code = ErrorCode.NO_SUCH_RACE
    usual_message = "There is no such race. It may have expired."


class RaceFull(Refusal):
    code = ErrorCode.RACE_FULL


class NotRunning(Refusal):
    code = ErrorCode.NOT_RUNNING
    usual_message = "Your game is not running."


class IllegalMove(Refusal):
    code = ErrorCode.ILLEGAL_MOVE


class OutOfSync(Refusal):
    code = ErrorCode.OUT_OF_SYNC


class Replaced(Refusal):
    code = ErrorCode.REPLACED
    usual_message = "You opened this race somewhere else, and are playing there now."


class RateLimited(Refusal):
    code = ErrorCode.RATE_LIMITED


class Unavailable(Refusal):
    """Nothing is wrong with the request, and it is safe to send again."""

    code = ErrorCode.UNAVAILABLE
    usual_message = "The server cannot save just now. Trying again is safe."


class NeedsNewerServer(Unavailable):
    """During a rolling upgrade, a later release has stored something that this one cannot judge."""

    usual_message = "This server is being upgraded. Try again in a moment."


class OperatorError(Exception):
    """A problem for whoever ran the command to fix, told in one line."""
