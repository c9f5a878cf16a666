"""Random ids, and the tags that tell namesakes apart."""

import re
import secrets
from hashlib import sha256

# Letters only, so that no spreadsheet takes an id for a number; no vowels, so that none is a word.
_LETTERS = "bcdfghjkmnpqrstvwxz"
_ID_LENGTH = 14
_ID = re.compile(f"[{_LETTERS}]{{{_ID_LENGTH}}}")
_TAG_SIGNS = "23456789BCDFGHJKMNPQRSTVWXZ"
_TAG_STRIDE = 190_753  # Shares no factor with the 27 signs, so multiplying by it loses nothing.


def new_id() -> str:
    return _spell(secrets.randbelow(len(_LETTERS) ** _ID_LENGTH), _LETTERS, _ID_LENGTH)


def _spell(number: int, signs: str, width: int) -> str:
    spelled = ""
    for _ in range(width):
        number, digit = divmod(number, len(signs))
        spelled += signs[digit]
    return spelled


def is_id(text: str) -> bool:
    """Checked before outside text becomes part of a key."""
    return _ID.fullmatch(text) is not None


def tag_for(serial: int) -> str:
    """A different tag for every serial number, with neighbours looking unalike."""
    base, width = len(_TAG_SIGNS), 4
    while serial >= base**width:
        width += 1
    return _spell(serial * _TAG_STRIDE, _TAG_SIGNS, width)


def derived_id(*sources: str) -> str:
    """The same id for the same sources, so that two processes creating one thing create it once."""
    digest = sha256(" ".join(sources).encode()).digest()
    return "".join(_LETTERS[byte % len(_LETTERS)] for byte in digest[:_ID_LENGTH])
