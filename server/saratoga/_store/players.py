"""Accounts: a name, a tag and the hash of a token."""

import secrets
from collections.abc import AsyncIterator
from hashlib import sha256

from saratoga._base.errors import Refusal
from saratoga._base.ids import is_id, new_id, tag_for
from saratoga._domain.days import DAY_MS
from saratoga._domain.race import Player
from saratoga._store import keys
from saratoga._store.driver.database import Database, Transaction, pairs

DELETED_NAME = "Deleted player"
IDLE_ACCOUNT_MS = 365 * DAY_MS


def _digest(token: str) -> str:
    # A token is 192 random bits, so a slow hash would add nothing.
    return sha256(token.encode(errors="replace")).hexdigest()


class Players:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def create(self, name: str, *, bot: bool) -> tuple[Player, str]:
        player = Player(
            new_id(), name, tag_for(await self._database.call("INCR", keys.SERIAL)), bot
        )
        token = f"{player.id}.{secrets.token_urlsafe(24)}"
        key, transaction = keys.player(player.id), Transaction()
        transaction.add("HSET", key, "name", name, "tag", player.tag, "token", _digest(token))
        if bot:
            transaction.add("HSET", key, "bot", 1)
        transaction.add("PEXPIRE", key, IDLE_ACCOUNT_MS)
        await self._database.commit(transaction)
        return player, token

    async def authenticate(self, token: str) -> Player:
        player_id = token.partition(".")[0]
        record = await self._record(player_id)
        if not secrets.compare_digest(record.get("token", ""), _digest(token)):
            raise Refusal("bad_token", "This server does not know that token.")
        if "banned" in record:
            raise Refusal("forbidden", "This account has been banned by the organiser.")
        return Player(player_id, record["name"], record["tag"], "bot" in record)

    async def look_up(self, player_ids: list[str]) -> list[Player]:
        records = await self._database.calls(
            [("HMGET", keys.player(player_id), "name", "tag", "bot") for player_id in player_ids]
        )
        return [
            Player(player_id, name or DELETED_NAME, tag or "", bool(bot))
            for player_id, (name, tag, bot) in zip(player_ids, records, strict=True)
        ]

    async def everyone(self) -> AsyncIterator[Player]:
        prefix, cursor = keys.player(""), None
        while cursor != "0":
            cursor, found = await self._database.call(
                "SCAN", cursor or 0, "MATCH", prefix + "*", "COUNT", 2000
            )
            for player in await self.look_up([key.removeprefix(prefix) for key in found]):
                yield player

    async def best_times(self, player_id: str) -> dict[str, int]:
        return {
            field.removeprefix("best:"): int(time_ms)
            for field, time_ms in (await self._record(player_id)).items()
            if field.startswith("best:")
        }

    async def rename(self, player_id: str, name: str) -> None:
        await self._edit(player_id, "HSET", "name", name)

    async def set_banned(self, player_id: str, *, banned: bool) -> None:
        await self._edit(player_id, *(("HSET", "banned", "1") if banned else ("HDEL", "banned")))

    async def _edit(self, player_id: str, command: str, *arguments: str) -> None:
        transaction = Transaction()
        transaction.expect(1, "EXISTS", keys.player(player_id))
        transaction.add(command, keys.player(player_id), *arguments)
        if not (is_id(player_id) and await self._database.commit(transaction)):
            raise Refusal("not_found", "There is no player with that id.")

    async def _record(self, player_id: str) -> dict[str, str]:
        if not is_id(player_id):
            return {}
        return pairs(await self._database.call("HGETALL", keys.player(player_id)))

    async def expect_in_good_standing(self, player_id: str, transaction: Transaction) -> bool:
        """Whether the account exists and is not banned, which then holds for the transaction."""
        key = keys.player(player_id)
        tag, banned = await self._database.call("HMGET", key, "tag", "banned")
        transaction.expect(tag, "HGET", key, "tag")
        transaction.expect(banned, "HGET", key, "banned")
        return tag is not None and banned is None

    def note_visit(self, player_id: str, transaction: Transaction) -> None:
        transaction.add("PEXPIRE", keys.races_of(player_id), IDLE_ACCOUNT_MS)
        # XX leaves alone an account that is kept for good.
        transaction.add("PEXPIRE", keys.player(player_id), IDLE_ACCOUNT_MS, "XX")

    async def note_time(
        self, player_id: str, game: str, time_ms: int, transaction: Transaction
    ) -> None:
        key, field = keys.player(player_id), f"best:{game}"
        best = await self._database.call("HGET", key, field)
        if best is None or time_ms < int(best):
            transaction.expect(best, "HGET", key, field)
            transaction.add("HSET", key, field, time_ms)

    def keep(self, player_id: str, transaction: Transaction) -> None:
        """For someone on a leaderboard or in the ratings, neither of which expires."""
        transaction.add("PERSIST", keys.player(player_id))
