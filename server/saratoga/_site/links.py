"""Mends a link to a page that has been retyped, read out or copied from a sentence."""

import re
from urllib.parse import quote, urlencode

import saratoga_web
from saratoga._platform.typed import DEBRIS, plain

_WEEK = re.compile(r"(?<=/\d{4}-)w(?=\d\d$)")
# The parameters whose values are ids, dates or numbers. Any other is left as it is.
_PARAMETERS = ("invite", "club", "player", "series", "move", "page", "day", "month", "transparent")


def page_meant_by(typed_path: str, typed_query: list[tuple[str, str]]) -> str | None:
    """None if the link is right as it is, or is to no page."""
    typed = (typed_path.rstrip(DEBRIS) or "/").split("/")
    parts = [part.replace("/", "") for part in map(plain, typed)]
    if parts[1:2] == ["play"]:
        parts[3:] = typed[3:]  # The page reads a deal number, and can say what is wrong with one.
    path = _WEEK.sub("W", "/".join(parts))
    query = [_mended(name, value) for name, value in typed_query]
    any_page = re.sub(r"\{\w+\}", "[^/]+", "|".join(saratoga_web.bundle().pages))
    if not re.fullmatch(any_page, path) or (path, query) == (typed_path, typed_query):
        return None
    meant = f"{quote(path, safe='/,', errors='replace')}?{urlencode(query, errors='replace')}"
    return meant.removesuffix("?")


def _mended(name: str, value: str) -> tuple[str, str]:
    if plain(name) not in _PARAMETERS:
        return name, value
    return plain(name), plain(value).rstrip(DEBRIS)
