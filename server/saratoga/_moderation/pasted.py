"""Reads ids, tags and names as people paste and type them."""

import re
import unicodedata

from saratoga._platform.ids import is_id
from saratoga._platform.typed import plain

# Letters that Unicode does not take apart.
_STROKED = str.maketrans(dict(zip("øłđħıðæœþ’", [*"oldhid", "ae", "oe", "th", "'"], strict=True)))


def pasted_ids(text: str) -> list[str]:
    """What follows a link's path may hold an invite, which looks like an id."""
    path = re.split(r"[?#]", plain(text))[0]
    return [word for word in re.findall(r"\w+", path) if is_id(word)]


def pasted_id(text: str) -> str:
    """The id in a link, or one in capitals or quotes. With none, the text as it is."""
    return (pasted_ids(text) or [text])[0]


def pasted_player(text: str) -> str:
    """The link to a ghost or a review names its race first."""
    return (pasted_ids(text) or [text])[-1]


def pasted_tag(text: str) -> str:
    """Of `7k2p`, `#7K2P` or `Ada #7K2P`."""
    return text.rpartition("#")[2].strip().upper()


def searchable(text: str) -> str:
    """Without case, accents or extra spaces, which a searcher cannot be expected to match."""
    letters = unicodedata.normalize("NFKD", text.casefold()).translate(_STROKED)
    return " ".join("".join(c for c in letters if not unicodedata.combining(c)).casefold().split())
