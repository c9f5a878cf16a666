"""What clients send and are told about accounts."""

from typing import Literal

from msgspec import UNSET, Struct, UnsetType


class Account(Struct):
    id: str
    name: str
    tag: str


class Identity(Account):
    token: str


class Recovery(Struct):
    player: Identity | None
    signed_out: bool | UnsetType = UNSET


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


class BlockedPlayer(Account):
    at: int
    generated_name: bool


class BlockList(Struct):
    blocked: list[BlockedPlayer]


class Preferences(Struct):
    no_challenges: bool
    unseen: bool


class NewPreferences(Struct):
    no_challenges: bool | None = None
    unseen: bool | None = None


class TypedCode(Struct):
    code: str


class CredentialEntry(Struct):
    """A passkey, or the recovery code."""

    id: str
    kind: Literal["passkey", "code"]
    name: str
    created_at: int
    used_at: int | None


class CredentialList(Struct):
    credentials: list[CredentialEntry]


class RecoveryCode(Struct):
    id: str
    code: str


class SignInOptions(Struct):
    passkey_origin: str | None


class PasskeyChallenge(Struct):
    challenge: bytes
    rp_id: str
    existing: list[bytes]  # The caller's passkeys, so that no device makes a second.


class NewPasskey(Struct):
    challenge: bytes
    id: bytes
    client_data: bytes
    attestation: bytes
    name: str = "Passkey"


class PasskeyProof(Struct):
    challenge: bytes
    id: bytes
    player: str  # The passkey's user handle.
    client_data: bytes
    authenticator_data: bytes
    signature: bytes


class SignedIn(Identity):
    credential: str  # The id of the passkey or code that was used.


class SignOut(Struct):
    token: str | None = None  # The new one. A caller who chooses it can safely ask again.
    keep: list[str] = []  # Ids of credentials. All others are removed.


class NewToken(Struct):
    token: str
