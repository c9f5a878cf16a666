"""Why a move was refused."""

import json
from importlib.resources import files

# The site's `js/rules/refusals.json` is a link to this file, so the page uses the same words.
_REFUSALS = json.loads((files("saratoga_engine") / "refusals.json").read_bytes())


class MoveError(ValueError):
    """A move that was not played. The message is fit to show to the player."""


class NotationError(MoveError):
    """The text is not a move in any position."""


class IllegalMoveError(MoveError):
    """The rules forbid the move in this position."""


def refusal(reason: str, **details: object) -> IllegalMoveError:
    """The error for a key of `refusals.json`, whose placeholders `details` fills."""
    return IllegalMoveError(_REFUSALS[reason].format(**details))
