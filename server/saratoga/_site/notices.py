"""The pages about the site itself, written in Markdown. An operator's own files replace them."""

from importlib.resources import files
from pathlib import Path

from markdown_it import MarkdownIt

import saratoga_web
from saratoga._platform.errors import OperatorError
from saratoga._platform.settings import Settings
from saratoga._site.previews import Preview

_NOTICES = {
    "about": ("About Saratoga", "What this site is, and how it is kept fair."),
    "privacy": ("Privacy at Saratoga", "What this site stores about you, and for how long."),
    "terms": ("Terms of Saratoga", "The rules of this site."),
}


def notices(settings: Settings) -> dict[str, Preview]:
    """By path. Raises OperatorError if the operator's files cannot be read."""
    own = _operators_texts(settings.pages_dir) if settings.pages_dir else {}
    operator = "the site’s operator"
    facts = {
        "{{retention_days}}": str(settings.retention_days),
        "{{operator}}": f"[{operator}](<{settings.contact}>)" if settings.contact else operator,
    }
    markdown, pages = MarkdownIt().enable("table"), {}
    for name, (title, description) in _NOTICES.items():
        text = own.get(name) or (files(saratoga_web) / "pages" / f"{name}.md").read_text("utf-8")
        for placeholder, fact in facts.items():
            text = text.replace(placeholder, fact)
        content = f'<article class="prose">{markdown.render(text)}</article>'
        pages[f"/{name}"] = Preview(title, description, content=content)
    return pages


def _operators_texts(folder: Path) -> dict[str, str]:
    texts = {}
    try:
        for path in folder.expanduser().iterdir():
            if path.suffix.lower() == ".md" and path.stem.lower() in _NOTICES:
                texts[path.stem.lower()] = path.read_text("utf-8-sig")
    except OSError as error:
        raise OperatorError(f"--pages-dir: {error.filename}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise OperatorError(f"--pages-dir: save {path} as UTF-8.") from None
    if not texts:
        raise OperatorError(f"--pages-dir: {folder} has no about.md, privacy.md or terms.md.")
    return texts
