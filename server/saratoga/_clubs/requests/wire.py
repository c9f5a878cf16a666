"""What a guest and an organiser are told of requests to join."""

from typing import Literal

from msgspec import Struct

from saratoga._players.wire import Account

GuestState = Literal["none", "waiting", "declined", "closed", "admitted"]


class OwnJoinRequest(Struct):
    """All that a guest may know."""

    state: GuestState
    generated_names: bool
    name: str | None  # The caller's, as organisers see it.


class JoinRequestView(Struct):
    player: str
    name: str
    tag: str
    at: int
    tournament: str
    removed: bool  # An organiser once removed this player from the club.
    namesakes: list[Account]  # Members who may be the same person, on another device.


class JoinRequestList(Struct):
    requests: list[JoinRequestView]


class JoinApproval(Struct):
    entered: bool  # Whether this put them in the tournament.
