"""The roll call's messages, and with them all that a tournament's socket carries."""

from typing import Literal

from msgspec import Struct

from saratoga._platform.wire import Ping, PongMessage, RefusalView
from saratoga._tournaments.wire import Follow, LiveMessage, TournamentMessage, YouMessage

# `private`: has joined, and does not let others see whether they are here.
Whereabouts = Literal["here", "away", "private", "not_joined"]


class PagePing(Ping, tag="ping"):
    in_view: bool = False  # The tournament's page is in front of its player.


class RollEntry(Struct, frozen=True, gc=False):
    player: str
    name: str
    tag: str
    status: Whereabouts
    sitting_out: bool  # Missed two rounds, and is not dealt in until they say that they are back.


class RollMessage(Struct, tag="roll"):
    """For an organiser whose page is in view, while no round is being played."""

    whole: bool  # Otherwise it holds only what has changed since the last.
    people: list[RollEntry]
    gone: list[str]


FollowerMessage = Follow | PagePing
TournamentServerMessage = (
    TournamentMessage | YouMessage | LiveMessage | RollMessage | PongMessage | RefusalView
)
