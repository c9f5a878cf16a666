"""The bodies of requests to the clubs' routes."""

from msgspec import Struct


class NewClub(Struct):
    name: str
    game: str
    time_zone: str = "UTC"


class ClubChanges(Struct):
    name: str | None = None
    game: str | None = None
    time_zone: str | None = None


class JoinClub(Struct):
    invite: str = ""


class MemberChanges(Struct):
    organiser: bool
