"""The random bytes that a passkey is asked to sign. Each works once, on any process."""

import secrets
from hashlib import sha256

from saratoga._platform.errors import BadMessage
from saratoga._platform.redis import keys
from saratoga._platform.redis.database import Database

LIFETIME_MS = 600_000


def _key(challenge: bytes) -> str:
    """String: `expiry player`. The player is whoever is adding a passkey; none for a sign-in."""
    return keys.owned_by(sha256(challenge).hexdigest(), "challenge")


class Challenges:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def create(self, player_id: str = "") -> bytes:
        challenge, expires_at = secrets.token_bytes(32), await self._database.now() + LIFETIME_MS
        stored = f"{expires_at} {player_id}"
        await self._database.call("SET", _key(challenge), stored, "PX", LIFETIME_MS)
        return challenge

    async def spend(self, challenge: bytes, player_id: str = "") -> None:
        stored = await self._database.call("GETDEL", _key(challenge))
        expires_at, _, made_for = (stored or "0").partition(" ")
        if made_for != player_id or await self._database.now() >= int(expires_at):
            raise BadMessage("That request for a passkey has been used, or has expired. Try again.")
