"""Why a move was refused."""

import json
from importlib.resources import files

from saratoga_engine._core.phrases import Phrase, phrase

# The site's `js/rules/refusals.json` is a link to this file, so the page uses the same words.
_REFUSALS = json.loads((files("saratoga_engine") / "refusals.json").read_bytes())


class MoveError(ValueError):
    """A move that was not played. The message is fit to show to the player."""

    @property
    def words(self) -> Phrase:
        """The message, with the `key` and `values` by which a page translates it."""
        return phrase(self.args[0])


class NotationError(MoveError):
    """The text is not a move in any position."""


class IllegalMoveError(MoveError):
    """The rules forbid the move in this position."""


def refusal(reason: str, **details: str | int) -> IllegalMoveError:
    """The error for a key of `refusals.json`, whose placeholders `details` fills."""
    sentence = phrase(_REFUSALS[reason], **details)
    # An exception's message has no full stop.
    words = Phrase(sentence.removesuffix("."))
    words.key, words.values = sentence.key, sentence.values
    return IllegalMoveError(words)
