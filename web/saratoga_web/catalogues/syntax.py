"""What a message's placeholders are."""

import re
from collections.abc import Iterator
from typing import Any

from pyicumessageformat import Parser

_PARSER = Parser({"allow_tags": True, "strict_tags": True, "include_indices": False})
_KINDS = (None, "tag", "plural", "selectordinal", "select")
# In ICU, an apostrophe before one of these starts a quotation, which the page does not read.
_QUOTING = re.compile(r"'[{}<#']")


def arguments(message: str) -> list[dict[str, Any]]:
    """Every placeholder and tag, however deep. Raises SyntaxError unless the page can fill it."""
    if _QUOTING.search(message):
        raise SyntaxError("write ’ for an apostrophe before a brace")
    found = [each for each in _walk(_PARSER.parse(message)) if not each.get("hash")]
    for each in found:
        if each.get("type") not in _KINDS or each.get("offset"):
            raise SyntaxError(f"{each['name']} may only be plain, plural, selectordinal or select")
    return found


def names(message: str) -> set[str]:
    """Of its placeholders and tags, whether they are shown or only choose a wording."""
    return {each["name"] for each in arguments(message)}


def shown(message: str) -> set[str]:
    """The values that appear in it, by name or as `#`, and its tags, as `<name>`."""
    return {
        f"<{each['name']}>" if each.get("type") == "tag" else each["name"]
        for each in _walk(_PARSER.parse(message))
        if "options" not in each
    }


def _walk(parts: list[Any]) -> Iterator[dict[str, Any]]:
    for part in parts:
        if isinstance(part, dict):
            yield part
            for inner in (part.get("contents", []), *part.get("options", {}).values()):
                yield from _walk(inner)
