"""Accounts: a name, a tag, the hash of a token, and best times."""

import secrets
from collections.abc import AsyncIterator
from hashlib import sha256
from typing import NamedTuple

from saratoga._base.errors import BadToken, Forbidden, NotFound
from saratoga._base.ids import is_id, new_id, tag_for
from saratoga._domain.race import Player
from saratoga._store import keys
from saratoga._store.deadlines import Deadlines
from saratoga._store.driver.database import Database, Transaction, pairs

DEADLINE_KIND = "player"
DELETED_NAME = "Deleted player"


class Standing(NamedTuple):
    exists: bool
    banned: bool
    revision: str | None  # Differs after every act of moderation.

    @property
    def good(self) -> bool:
        return self.exists and not self.banned


class BestTime(NamedTuple):
    time_ms: int
    race: str | None


def _digest(token: str) -> str:
    # A token is 192 random bits, so a slow hash would add nothing.
    return sha256(token.encode(errors="replace")).hexdigest()


class Players:
    def __init__(self, database: Database, timers: Deadlines) -> None:
        self._database = database
        self._deadlines = timers

    async def create(self, name: str, keep_ms: int, *, bot: bool) -> tuple[Player, str]:
        tag = tag_for(await self._database.call("INCR", keys.SERIAL))
        player = Player(new_id(), name, tag, bot)
        token = f"{player.id}.{secrets.token_urlsafe(24)}"
        key, transaction = keys.player(player.id), Transaction()
        transaction.add("HSET", key, "name", name, "tag", tag, "token", _digest(token))
        if bot:
            transaction.add("HSET", key, "bot", 1)
        transaction.add("PEXPIRE", key, keep_ms)
        await self._database.commit(transaction)
        return player, token

    async def authenticate(self, token: str) -> Player:
        player_id = token.partition(".")[0]
        record = await self._record(player_id)
        if not secrets.compare_digest(record.get("token", ""), _digest(token)):
            raise BadToken("This server does not know that token.")
        if "banned" in record:
            raise Forbidden("This account has been banned by the organiser.")
        return Player(player_id, record["name"], record["tag"], "bot" in record)

    async def recognise(self, token: str | None) -> Player | None:
        """For what anyone may read: a stale token is no reason to withhold it."""
        try:
            return await self.authenticate(token) if token else None
        except (BadToken, Forbidden):
            return None

    async def look_up(self, player_ids: list[str]) -> list[Player]:
        """A deleted account has no tag."""
        records = await self._database.calls(
            [("HMGET", keys.player(player_id), "name", "tag", "bot") for player_id in player_ids]
        )
        return [
            Player(player_id, name or DELETED_NAME, tag or "", bool(bot))
            for player_id, (name, tag, bot) in zip(player_ids, records, strict=True)
        ]

    async def everyone(self) -> AsyncIterator[Player]:
        seen: set[str] = set()
        async for found in self._database.scan(keys.in_bucket("*", "player:*")):
            fresh = {key.rpartition(":")[2] for key in found} - seen
            seen |= fresh
            for player in await self.look_up(list(fresh)):
                if player.tag:
                    yield player

    async def _record(self, player_id: str) -> dict[str, str]:
        if not is_id(player_id):
            return {}
        return pairs(await self._database.call("HGETALL", keys.player(player_id)))

    async def standing(self, player_id: str) -> Standing:
        fields = ("tag", "banned", "revision")
        tag, banned, revision = await self._database.call("HMGET", keys.player(player_id), *fields)
        return Standing(tag is not None, banned is not None, revision)

    def transaction_for(self, player_id: str) -> Transaction:
        """For writes to a player's own keys. It fails if the account has been deleted."""
        transaction = Transaction()
        transaction.expect(1, "HEXISTS", keys.player(player_id), "tag")
        return transaction

    async def keep(self, player_id: str) -> None:
        """For someone in a table that never expires."""
        await self._database.call("PERSIST", keys.player(player_id))

    async def best_times(self, player_id: str) -> dict[str, int]:
        return {
            field.removeprefix("best:"): int(time_ms)
            for field, time_ms in (await self._record(player_id)).items()
            if field.startswith("best:")
        }

    async def best_time(self, player_id: str, game: str) -> BestTime | None:
        fields = (f"best:{game}", f"best-race:{game}")
        time_ms, race_id = await self._database.call("HMGET", keys.player(player_id), *fields)
        return None if time_ms is None else BestTime(int(time_ms), race_id)

    def set_best_time(
        self, player_id: str, game: str, best: BestTime, replacing: BestTime | None
    ) -> Transaction:
        """It fails on a conflict, or if the account is deleted or banned."""
        key, transaction = keys.player(player_id), self.transaction_for(player_id)
        transaction.expect(0, "HEXISTS", key, "banned")
        transaction.expect(replacing.time_ms if replacing else None, "HGET", key, f"best:{game}")
        fields = (f"best:{game}", best.time_ms, f"best-race:{game}", best.race or "")
        transaction.add("HSET", key, *fields)
        return transaction

    # Each act of moderation also sets a deadline, by which its effects must have been carried out.

    async def rename(self, player_id: str, name: str, due: int) -> None:
        await self._moderate(player_id, due, ("HSET", "name", name))

    async def set_banned(self, player_id: str, due: int, *, banned: bool) -> None:
        await self._moderate(
            player_id, due, ("HSET", "banned", "1") if banned else ("HDEL", "banned")
        )

    async def mark_deleted(self, player_id: str, due: int) -> None:
        await self._moderate(player_id, due, ("HDEL", "name", "tag", "token"))

    async def _moderate(self, player_id: str, due: int, write: tuple[str, ...]) -> None:
        transaction = self.transaction_for(player_id)
        transaction.add(write[0], keys.player(player_id), *write[1:])
        self.note_moderation(transaction, player_id, due)
        if not (is_id(player_id) and await self._database.commit(transaction)):
            raise NotFound("There is no player with that id.")

    def note_moderation(self, transaction: Transaction, player_id: str, due: int) -> None:
        transaction.add("HINCRBY", keys.player(player_id), "revision", 1)
        self._deadlines.set(transaction, DEADLINE_KIND, player_id, due)

    async def finish_moderation(
        self, player_id: str, standing: Standing, erasing: list[str]
    ) -> bool:
        """Clears the deadline and deletes the keys, unless there has been another act since."""
        transaction = Transaction()
        transaction.expect(standing.revision, "HGET", keys.player(player_id), "revision")
        self._deadlines.set(transaction, DEADLINE_KIND, player_id, None)
        if erasing:
            transaction.add("DEL", *erasing)
        return await self._database.commit(transaction)
