"""The Markdown pages in `pages/`. Each heading, paragraph and list item is one message."""

import re
from collections.abc import Callable
from importlib.resources import files

from saratoga_web._languages import unwrapped

_BLOCK = re.compile(r"^(#+ |- )?(\S.*(?:\n(?!- ).+)*)", re.MULTILINE)
# Read once, so that they stay those of the release that is running.
PROSE = {
    path.name.removesuffix(".md"): path.read_text("utf-8")
    for path in (files("saratoga_web") / "pages").iterdir()
    if path.name.endswith(".md")
}


def prose(name: str, reword: Callable[[str], str]) -> str:
    """The Markdown of a page, with each block's text put through `reword`."""

    def reworded(block: re.Match[str]) -> str:
        return (block[1] or "") + reword(_message(block)).replace("{", "{{").replace("}", "}}")

    return _BLOCK.sub(reworded, PROSE[name])


def blocks(name: str) -> list[str]:
    return list(map(_message, _BLOCK.finditer(PROSE[name])))


def _message(block: re.Match[str]) -> str:
    # A page doubles the braces of its placeholders, and a message does not.
    return unwrapped(block[2]).replace("{{", "{").replace("}}", "}")
