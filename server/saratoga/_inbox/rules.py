"""What a notice is."""

from typing import NamedTuple


class Notify(NamedTuple):
    """On the bus, to put a notice in an inbox. A second with the same `key` changes nothing."""

    recipient: str
    kind: str
    key: str
    player: str | None = None
    race: str | None = None
    tournament: str | None = None
    club: str | None = None
