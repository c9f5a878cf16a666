"""The order of the deck for a deal number. Frozen: recorded games depend on it."""

from collections.abc import Sequence
from hashlib import sha256

from saratoga_engine._core.cards import DECK, Card

MAX_DEAL = 2**53 - 1


def check_number(deal: int) -> None:
    if type(deal) is not int or not 1 <= deal <= MAX_DEAL:
        raise ValueError(f"A deal number is a whole number from 1 to {MAX_DEAL:,}")


def shuffled(deal: int) -> list[Card]:
    """The 52 cards in the order in which they are dealt."""
    check_number(deal)
    return drawn(DECK, sha256(b"%d" % deal).digest())


def drawn(deck: Sequence[Card], digest: bytes) -> list[Card]:
    """The deck in the order that a digest picks. It must be long enough to name every order."""
    entropy = int.from_bytes(digest, "big")
    left = list(deck)
    dealt = []
    for count in range(len(deck), 0, -1):
        entropy, index = divmod(entropy, count)
        dealt.append(left.pop(index))
    return dealt
