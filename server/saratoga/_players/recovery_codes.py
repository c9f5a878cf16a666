"""Recovery codes, as they are printed and as people type them."""

import secrets

from saratoga._platform.errors import BadMessage
from saratoga._platform.typed import plain
from saratoga_engine import phrase

# No two look alike in handwriting, and without vowels they spell no words. Twenty make 91 bits.
_SIGNS = "0123456789cfhjkmnprtvwxy"
LENGTH, GROUP = 20, 4
# Latin, and then the Cyrillic and Greek letters whose capitals look Latin.
_LOOKALIKES = str.maketrans(
    "oqdilzsgbu" + "озвснкмртху" + "οιζβηκμνρτυχ",
    "000112568v" + "038chkmptxy" + "0128hkmnptyx",
)


def new_code() -> str:
    return "".join(secrets.choice(_SIGNS) for _ in range(LENGTH))


def printed(code: str) -> str:
    return "-".join(code[at : at + GROUP] for at in range(0, LENGTH, GROUP)).upper()


def read_code(typed: str) -> str:
    """Forgives case, look-alikes, and whatever is neither a letter nor a digit."""
    code = "".join(filter(str.isalnum, plain(typed))).translate(_LOOKALIKES)
    if len(code) != LENGTH:
        raise BadMessage(
            phrase(
                "A recovery code has {length} letters and digits. That has {count}.",
                length=LENGTH,
                count=len(code),
            )
        )
    if strange := [sign for sign in code if sign not in _SIGNS]:
        raise BadMessage(
            phrase(
                "No recovery code has “{sign}” in it. Look at it again.", sign=strange[0].upper()
            )
        )
    return code
