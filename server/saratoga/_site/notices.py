"""The pages about the site itself, written in Markdown. An operator's own files replace them."""

import re
from pathlib import Path

from markdown_it import MarkdownIt

from saratoga._platform.errors import OperatorError
from saratoga._platform.settings import Settings
from saratoga._site.previews import Preview
from saratoga_web import LANGUAGES, Catalogue, prose

NOTICES = ("about", "privacy", "terms")
_CONTACT_LINK = re.compile(r"\[([^][]*)\]\(\{\{contact\}\}\)")
_MARKDOWN = MarkdownIt().enable("table")


class Notices:
    def __init__(self, settings: Settings) -> None:
        """Raises OperatorError if the operator's files cannot be read."""
        self._settings = settings
        self._own = _operators_texts(settings.pages_dir) if settings.pages_dir else {}
        self._made: dict[tuple[str, Catalogue], Preview] = {}

    def page(self, name: str, words: Catalogue) -> Preview:
        if (name, words) not in self._made:
            # An operator's terms are never swapped for a translation of ours.
            own = self._own.get(f"{name}.{words.language.tag}") or self._own.get(name)
            text = self._with_facts(own or prose(name, words.message))
            direction = ' dir="auto"' if own else ""
            content = f'<article class="prose"{direction}>{_MARKDOWN.render(text)}</article>'
            self._made[name, words] = Preview(*_heading(name, words), content=content)
        return self._made[name, words]

    def _with_facts(self, text: str) -> str:
        contact = self._settings.contact
        text = text.replace("{{operator}}", "[the site’s operator]({{contact}})")
        text = _CONTACT_LINK.sub(lambda m: f"[{m[1]}](<{contact}>)" if contact else m[1], text)
        return text.replace("{{retention_days}}", str(self._settings.retention_days))


def _heading(name: str, words: Catalogue) -> tuple[str, str]:
    say = words.say
    return {
        "about": (say("About Saratoga"), say("What this site is, and how it is kept fair.")),
        "privacy": (
            say("Privacy at Saratoga"),
            say("What this site stores about you, and for how long."),
        ),
        "terms": (say("Terms of Saratoga"), say("The rules of this site.")),
    }[name]


def _operators_texts(folder: Path) -> dict[str, str]:
    """By name, such as `terms` or `terms.de`."""
    names = {*NOTICES, *(f"{name}.{language.tag}" for name in NOTICES for language in LANGUAGES)}
    texts = {}
    try:
        for path in folder.expanduser().iterdir():
            if path.suffix.lower() == ".md" and path.stem.lower() in names:
                texts[path.stem.lower()] = path.read_text("utf-8-sig")
    except OSError as error:
        raise OperatorError(f"--pages-dir: {error.filename}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise OperatorError(f"--pages-dir: save {path} as UTF-8.") from None
    if not texts:
        raise OperatorError(f"--pages-dir: {folder} has no about.md, privacy.md or terms.md.")
    return texts
