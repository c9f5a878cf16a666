"""Which accounts have lately been used from one device or one network.

Only marks are stored: keyed digests of an address or of a browser's random cookie. A network's is
so short that hundreds of addresses share it, so even the key does not turn it back into one.
"""

import hmac
import secrets
from typing import Literal

from async_lru import alru_cache

from saratoga._platform.days import DAY_MS
from saratoga._platform.redis import keys
from saratoga._platform.redis.database import Command, Database
from saratoga._players.rules import AccountChanged

Relation = Literal["device", "network"]

RELATED_FOR_MS = 14 * DAY_MS
_DIGITS: dict[Relation, int] = {"device": 12, "network": 6}
_MARKS_OF_A_PLAYER = 32
_PLAYERS_OF_A_MARK = 100
_SECRET = keys.PREFIX + "mark-secret"  # string: the key of the digests


def _marks_key(player_id: str) -> str:
    """Sorted set: a player's marks, by when each was last seen."""
    return keys.owned_by(player_id, "marks")


def _marked_key(mark: str) -> str:
    """Sorted set: a mark's players, by when each was last seen with it."""
    return keys.owned_by(mark, "marked")


def kind_of_mark(mark: str) -> Relation:
    return "device" if mark.startswith("device") else "network"


def _add(key: str, member: str, now: int, most: int) -> list[Command]:
    return [
        ("ZADD", key, now, member),
        ("ZREMRANGEBYSCORE", key, 0, now - RELATED_FOR_MS),
        ("ZREMRANGEBYRANK", key, 0, -most - 1),
        ("PEXPIRE", key, RELATED_FOR_MS),
    ]


class Relations:
    def __init__(self, database: Database, *, enforced: bool) -> None:
        self._database = database
        self._enforced = enforced
        # Not for good, because a restore replaces it.
        self._secret = alru_cache(ttl=10)(self._read_secret)

    async def _read_secret(self) -> bytes:
        fresh = secrets.token_hex(32)
        return str(await self._database.call("SET", _SECRET, fresh, "NX", "GET") or fresh).encode()

    async def note(self, player_id: str, address: str, device: str) -> None:
        """`device` is empty for a client without the cookie."""
        if not self._enforced:
            return
        secret, now = await self._secret(), self._database.estimated_now()
        writes: list[Command] = []
        for (kind, digits), source in zip(_DIGITS.items(), (device, address), strict=True):
            if source:
                digest = hmac.digest(secret, source.encode(errors="replace"), "sha256")
                mark = f"{kind}-{digest.hex()[:digits]}"
                writes += _add(_marks_key(player_id), mark, now, _MARKS_OF_A_PLAYER)
                writes += _add(_marked_key(mark), player_id, now, _PLAYERS_OF_A_MARK)
        await self._database.calls(writes)

    def _recent(self, key: str) -> Command:
        return "ZRANGEBYSCORE", key, self._database.estimated_now() - RELATED_FOR_MS, "+inf"

    async def marks_of(self, player_id: str) -> set[str]:
        if not self._enforced:
            return set()
        return set(await self._database.call(*self._recent(_marks_key(player_id))))

    async def between(self, one: str, other: str) -> Relation | None:
        """A shared device says more than a shared network, so it comes first."""
        shared = await self.marks_of(one) & await self.marks_of(other)
        return kind_of_mark(min(shared)) if shared else None

    async def related_to(self, player_id: str) -> dict[str, Relation]:
        """At most a hundred: those of a device first, and of each mark the latest first."""
        marks = sorted(await self.marks_of(player_id))
        found = await self._database.calls([self._recent(_marked_key(mark)) for mark in marks])
        related: dict[str, Relation] = {}
        for mark, players in zip(marks, found, strict=True):
            for other in reversed(players):
                if other != player_id and len(related) < _PLAYERS_OF_A_MARK:
                    related.setdefault(other, kind_of_mark(mark))
        return related

    async def follow_account(self, change: AccountChanged) -> None:
        player_id, account = change
        if not account.exists:
            marks = await self._database.call("ZRANGE", _marks_key(player_id), 0, -1)
            await self._database.calls([("ZREM", _marked_key(mark), player_id) for mark in marks])
            await self._database.call("DEL", _marks_key(player_id))
