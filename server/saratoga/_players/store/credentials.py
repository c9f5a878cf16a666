"""What a player can sign in with: passkeys, and at most one recovery code."""

from msgspec import Struct

from saratoga._platform.ids import derived_id
from saratoga._platform.redis import codec
from saratoga._platform.redis.database import Database, Transaction, pairs
from saratoga._platform.redis.keys import bucket_of
from saratoga._players.recovery_codes import new_code
from saratoga._players.store import keys
from saratoga._players.store.tokens import digest


class Credential(Struct, omit_defaults=True):
    handle: str  # A passkey's credential id in hex, or a code's SHA-256.
    created_at: int
    used_at: int | None = None
    # Only a passkey has these.
    name: str = ""
    public_key: bytes = b""
    sign_count: int = 0

    @property
    def id(self) -> str:
        """With the key, or a thief's passkey could take the id of one that the owner trusts."""
        return derived_id(self.handle, self.public_key.hex())

    @property
    def is_passkey(self) -> bool:
        return bool(self.public_key)


def code_for(player_id: str) -> str:
    """A new code whose key is in the player's bucket, so that one transaction stores both."""
    while bucket_of(digest(code := new_code())) != bucket_of(player_id):
        pass
    return code


class CredentialStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def read(self, player_id: str) -> list[Credential]:
        """Oldest first."""
        return await self.expect(Transaction(), player_id)

    async def expect(self, transaction: Transaction, player_id: str) -> list[Credential]:
        """Reads them. The transaction fails if they change."""
        key = keys.credentials(player_id)
        stored = pairs(await self._database.call("HGETALL", key))
        transaction.expect(len(stored), "HLEN", key)
        for field, text in stored.items():
            transaction.expect(text, "HGET", key, field)
        found = [codec.decode(text, Credential) for text in stored.values()]
        return sorted(found, key=lambda credential: credential.created_at)

    async def owner_of_code(self, handle: str) -> str | None:
        owner: str | None = await self._database.call("GET", keys.recovery_code(handle))
        return owner

    def put(self, transaction: Transaction, player_id: str, credential: Credential) -> None:
        transaction.add(
            "HSET", keys.credentials(player_id), credential.id, codec.encode(credential)
        )
        if not credential.is_passkey:
            transaction.add("SET", keys.recovery_code(credential.handle), player_id)

    def remove(self, transaction: Transaction, player_id: str, credential: Credential) -> None:
        transaction.add("HDEL", keys.credentials(player_id), credential.id)
        if not credential.is_passkey:
            transaction.add("DEL", keys.recovery_code(credential.handle))
