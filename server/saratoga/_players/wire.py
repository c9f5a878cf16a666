"""What clients send and are told about accounts."""

from msgspec import Struct


class Account(Struct):
    id: str
    name: str
    tag: str


class Identity(Account):
    token: str


class Recovery(Struct):
    player: Identity | None


class DeviceLink(Struct):
    code: str
    url: str
    qr: str  # A `data:` URL, since the code must be in no address that a server could log.
    expires_at: int


class Row(Struct):
    """What every table says of a player."""

    rank: int
    player: str
    name: str
    tag: str


class NewPlayer(Struct):
    name: str
    bot: bool = False


class NewName(Struct):
    name: str


class DeviceCode(Struct):
    code: str
