"""Codes that carry a player to another device, once.

Redis holds neither the code nor the token: only the token masked by the code, under its hash.
"""

from hashlib import sha256, shake_256

from saratoga._platform.ids import new_id
from saratoga._platform.redis import keys
from saratoga._platform.redis.database import Database

LIFETIME_MS = 600_000


def _key(code: str) -> str:
    """String: `expiry masked-token`."""
    return keys.owned_by(sha256(code.encode()).hexdigest(), "device-link")


def _masked(data: bytes, code: str) -> bytes:
    """Its own inverse. A code is random, and masks only one token."""
    pad = shake_256(code.encode()).digest(len(data))
    return bytes(a ^ b for a, b in zip(data, pad, strict=True))


class DeviceLinks:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def create(self, token: str) -> tuple[str, int]:
        """The code, and when it expires."""
        code, expires_at = new_id() + new_id(), await self._database.now() + LIFETIME_MS
        # With its expiry, because restoring a backup gives a key its time again.
        stored = f"{expires_at} {_masked(token.encode(), code).hex()}"
        await self._database.call("SET", _key(code), stored, "PX", LIFETIME_MS)
        return code, expires_at

    async def token_for(self, code: str, *, spend: bool) -> str | None:
        stored = await self._database.call("GETDEL" if spend else "GET", _key(code))
        expires_at, _, masked = (stored or "0").partition(" ")
        if await self._database.now() >= int(expires_at):
            return None
        return _masked(bytes.fromhex(masked), code).decode()
