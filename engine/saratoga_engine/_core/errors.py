"""Why a move was refused."""


class MoveError(ValueError):
    """A move that was not played. The message is fit to show to the player."""


class NotationError(MoveError):
    """The text is not a move in any position."""


class IllegalMoveError(MoveError):
    """The rules forbid the move in this position."""
