"""The ways in which the server says no."""


class Refusal(Exception):
    """A request that is turned down, with a protocol code and words fit for a player."""

    def __init__(self, code: str, message: str, retry_after_s: int = 1) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.retry_after_s = retry_after_s

    @property
    def passing(self) -> bool:
        """Whether the same request may succeed a little later."""
        return self.code in ("unavailable", "rate_limited")


class Unavailable(Refusal):
    """Nothing is wrong with the request, and it is safe to send again."""

    def __init__(self, message: str = "The server cannot save just now. Trying again is safe."):
        super().__init__("unavailable", message)


class NoSuchRace(Refusal):
    def __init__(self) -> None:
        super().__init__("no_such_race", "There is no such race. It may have expired.")


class OperatorError(Exception):
    """A problem for whoever ran the command to fix, told in one line."""
