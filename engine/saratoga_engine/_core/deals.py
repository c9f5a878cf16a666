"""The order of the deck for a deal number. Frozen: recorded games depend on it."""

from hashlib import sha256

from saratoga_engine._core.cards import DECK, Card

MAX_DEAL = 2**53 - 1


def shuffled(deal: int) -> list[Card]:
    """The 52 cards in the order in which they are dealt."""
    if type(deal) is not int or not 1 <= deal <= MAX_DEAL:
        raise ValueError(f"A deal number is a whole number from 1 to {MAX_DEAL:,}")
    entropy = int.from_bytes(sha256(b"%d" % deal).digest(), "big")
    left = list(DECK)
    dealt = []
    for count in range(52, 0, -1):
        entropy, index = divmod(entropy, count)
        dealt.append(left.pop(index))
    return dealt
