"""An account's tokens, as hashes in two fields of its own key.

`token` is the one from signing up, or from the last signing out elsewhere. `tokens` lists those of
the devices that have signed in since, oldest first.
"""

import re
import secrets
from hashlib import sha256
from typing import NamedTuple

from saratoga._platform.errors import BadMessage, BadToken, SignedOut
from saratoga._platform.redis.database import Database, Transaction
from saratoga._platform.redis.keys import bucket_of
from saratoga._players.store import keys

FIELDS = ("token", "tokens")
MAX_SIGN_INS = 20
_SHORT = 32  # Hex digits of a hash that `tokens` keeps.
_SECRET = re.compile(r"[\w-]{32}", re.ASCII)


def new_token(player_id: str) -> str:
    return f"{player_id}.{secrets.token_urlsafe(24)}"


def owner_of(token: str) -> str:
    return token.partition(".")[0]


def check_form(token: str, player_id: str) -> None:
    """For a token that a client has made."""
    if not _SECRET.fullmatch(token.removeprefix(f"{player_id}.")) or owner_of(token) != player_id:
        raise BadMessage("token must be your id, a full stop and 24 random bytes in base64url.")


def digest(secret: str) -> str:
    # It is random and long, so a slow hash would add nothing.
    return sha256(secret.encode(errors="replace")).hexdigest()


class Tokens(NamedTuple):
    first: str | None  # None if there is no such account.
    later: str | None

    def has(self, token: str) -> bool:
        hashed = digest(token)
        return self.first is not None and (
            secrets.compare_digest(self.first, hashed)
            or hashed[:_SHORT] in (self.later or "").split()
        )

    def check(self, token: str) -> None:
        if self.first is None:
            raise BadToken
        if not self.has(token):
            raise SignedOut


class TokenStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def read(self, player_id: str) -> Tokens:
        return Tokens(*await self._database.call("HMGET", keys.player(player_id), *FIELDS))

    async def expect(self, transaction: Transaction, player_id: str) -> Tokens:
        """Reads them. The transaction fails if they change."""
        tokens = await self.read(player_id)
        for field, value in zip(FIELDS, tokens, strict=True):
            transaction.expect(value, "HGET", keys.player(player_id), field)
        return tokens

    def add(self, transaction: Transaction, tokens: Tokens, token: str) -> None:
        """Past the limit, it takes the place of the oldest sign-in."""
        player_id, hashes = owner_of(token), [*(tokens.later or "").split(), digest(token)[:_SHORT]]
        transaction.add("HSET", keys.player(player_id), "tokens", " ".join(hashes[-MAX_SIGN_INS:]))
        if len(hashes) > MAX_SIGN_INS:
            _announce(transaction, player_id)

    def replace_all(self, transaction: Transaction, token: str) -> None:
        player_id = owner_of(token)
        transaction.add("HSET", keys.player(player_id), "token", digest(token))
        transaction.add("HDEL", keys.player(player_id), "tokens")
        _announce(transaction, player_id)


def _announce(transaction: Transaction, player_id: str) -> None:
    """With the write itself, so that no process can die between the two."""
    transaction.announce(keys.sign_outs(bucket_of(player_id)), player_id)
