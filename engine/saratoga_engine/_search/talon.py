"""The stock and the waste as one pile, the talon: the waste from its bottom, then the stock from
its top. Turning changes only `turned`, the number of its cards that are waste."""


def turns_to(place: int, turned: int, size: int, draw: int) -> int | None:
    """How many turns make the card at `place` the waste's top, if any number does."""
    ahead = place + 1 - turned
    if ahead >= 0 and (ahead % draw == 0 or place + 1 == size):
        return -(-ahead // draw)
    if (place + 1) % draw == 0:
        return -((turned - size) // draw) + 1 + (place + 1) // draw
    return None


def shift(turned: int, size: int, draw: int) -> int:
    """`turned` if the rest of this pass brings up cards that the next will not, or else 0."""
    return turned if turned % draw and turned < size else 0


def is_out_of_reach(card: int, talon: bytes, turned: int, draw: int) -> bool:
    """Whether the card is in the talon, and no number of turns brings it up."""
    place = talon.find(card)
    return place >= 0 and turns_to(place, turned, len(talon), draw) is None
