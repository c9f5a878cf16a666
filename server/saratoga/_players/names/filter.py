"""Which names are refused. A refusal never repeats the word, as it may be shown on a projector."""

import json
import re
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path

from saratoga._platform.errors import BadMessage, OperatorError
from saratoga._platform.settings import Settings
from saratoga._players.names.lexicon import Exceptions, Match
from saratoga._players.names.links import links_in
from saratoga._players.names.obscenities import Obscenities
from saratoga._players.names.posing import Posing
from saratoga._players.names.spelling import Spelling, run_together
from saratoga._players.rules import MAX_NAME_LENGTH, clean_name, is_longer, visible_line
from saratoga_engine import Phrase, phrase

_RUDE = phrase("That name seems to contain a word that is not allowed here. Please choose another.")
_RUDE_REASON = phrase(
    "That reason seems to contain a word that is not allowed here. Please reword it."
)
_LINK = phrase(
    "A name cannot contain a link or a web address. If it is not one, try it without the dot."
)
_POSING = phrase("That name could be taken for this site or its staff. Please choose another.")

Finder = Callable[[Spelling], Iterable[Match]]
_obscenities = cache(Obscenities)


def read_words(path: str | Path | None) -> tuple[str, ...]:
    """An operator's file: words or phrases on lines or between commas, with # comments."""
    if path is None:
        return ()
    try:
        data = Path(path).read_bytes()
        text = data.decode(json.detect_encoding(data))  # UTF-8 or UTF-16, with or without a BOM.
    except OSError as error:
        raise OperatorError(f"Cannot read the list of words {path}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise OperatorError(f"Save the list of words {path} as plain text in UTF-8.") from None
    lines = (re.sub(r"(^|\s)#.*", "", line) for line in text.splitlines())
    return tuple(word for line in lines for word in re.split("[,;\t]", line) if run_together(word))


class NameFilter:
    """Each method gives the name to store. One that is already the `current` one is let be."""

    def __init__(self, settings: Settings) -> None:
        self._refused = read_words(settings.refuse_words)
        self._allowed = Exceptions(read_words(settings.allow_words))
        self._posing = Posing(settings.public_url)
        self._enforced = not settings.no_limits

    def of_player(self, typed: str, current: str | None = None) -> str:
        return self._checked(clean_name(typed), current, self._posing.as_player)

    def of_event(self, typed: str, limit: int, current: str | None = None) -> str:
        """For a club or a tournament."""
        return self._checked(clean_name(typed, limit), current, self._posing.as_event)

    def by_moderator(self, typed: str, limit: int = MAX_NAME_LENGTH) -> str:
        """A moderator may name the site's own staff and events."""
        return self._checked(clean_name(typed, limit), None, lambda name: ())

    def of_reason(self, typed: str, limit: int = 200) -> str:
        """The line with which an organiser explains a ruling to the players."""
        if not (reason := visible_line(typed)):
            raise BadMessage("Give a reason. The players will see it.")
        if is_longer(reason, limit):
            raise BadMessage(phrase("A reason can have at most {limit} characters.", limit=limit))
        return self._passed(reason, {_RUDE_REASON: self._rude})

    def _checked(self, name: str, current: str | None, posing: Finder) -> str:
        checks = {_RUDE: self._rude, _LINK: links_in, _POSING: posing}
        return name if name == current else self._passed(name, checks)

    def _rude(self, spelling: Spelling) -> Iterable[Match]:
        # The lists are loaded at the first name, since most commands never see one.
        return _obscenities(self._refused).find(spelling)

    def _passed(self, text: str, checks: dict[Phrase, Finder]) -> str:
        if not self._enforced:
            return text
        spelling = Spelling(text)
        allowed = self._allowed.find(spelling)
        for message, find in checks.items():
            if any(not any(word.covers(match) for word in allowed) for match in find(spelling)):
                raise BadMessage(message)
        return text
