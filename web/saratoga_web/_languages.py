"""The site's languages, and their catalogues in `locales/`."""

import re
from dataclasses import dataclass

import polib


@dataclass(frozen=True)
class Language:
    tag: str
    name: str
    """What its speakers call it."""
    locale: str
    """For `Intl`."""
    right_to_left: bool = False


ENGLISH = Language("en", "English", "en-GB")
LANGUAGES = (
    ENGLISH,
    Language("de", "Deutsch", "de"),
    Language("es", "Español", "es"),
    Language("fr", "Français", "fr"),
    Language("pt", "Português", "pt-BR"),
    Language("ja", "日本語", "ja"),
    Language("ar", "العربية", "ar-u-nu-latn", right_to_left=True),  # The cards' own digits.
)
PSEUDO = Language("en-XA", "Pseudo-language", "en-XA")
"""English with every message in brackets, which shows up text that is in no catalogue."""

TEMPLATE = "locales/messages.pot"
SENT_BY_SERVER = "server"
"""The context of refusals and hints' reasons, which a page words from their `key`."""


def catalogue_path(language: Language) -> str:
    return TEMPLATE if language == PSEUDO else f"locales/{language.tag}.po"


def unwrapped(text: str) -> str:
    """A message as the catalogues have it, however it is wrapped in its source."""
    return re.sub(r"\s*\n\s*", " ", text)


class Catalogue:
    """One language's messages. A missing or fuzzy one stays in English."""

    def __init__(self, language: Language, po: str = "") -> None:
        self.language = language
        entries = [entry for entry in polib.pofile(po) if not entry.obsolete] if po else []
        self._known: dict[tuple[str | None, str], str] = {
            (entry.msgctxt, entry.msgid): entry.msgstr for entry in entries if entry.translated()
        }
        self.sent_by_server = [e.msgid for e in entries if e.msgctxt == SENT_BY_SERVER]

    def message(self, english: str, context: str | None = None) -> str:
        """With its placeholders unfilled."""
        if self.language == PSEUDO:
            return f"⟦{english}⟧"
        return self._known.get((context, english), english)

    def say(self, english: str, /, **values: object) -> str:
        """For what the server writes itself. It fills only plain `{name}` placeholders."""
        if self.language.right_to_left:
            values = {name: f"\u2068{value}\u2069" for name, value in values.items()}
        return self.message(english).format(**values)
