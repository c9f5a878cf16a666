"""Links and ids as keyboards, scanners and chat apps spell them."""

import unicodedata

# What a sentence or a chat app leaves on the end of a link.
DEBRIS = "/.,;:!?*'\")]}>’”»…。、，！？） \u00a0\u200b"
# Turkish has its own capital and small i, and editors make dashes of hyphens.
_LOOKALIKES = str.maketrans("İı‐‑‒–—−", "ii------")


def plain(text: str) -> str:
    """In small letters and Latin digits, with nothing invisible."""
    folded = unicodedata.normalize("NFKC", text).translate(_LOOKALIKES).lower()
    return "".join(
        str(unicodedata.decimal(sign, sign))
        for sign in folded
        if unicodedata.category(sign) != "Cf"
    )
