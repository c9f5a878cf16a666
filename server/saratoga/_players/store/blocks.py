"""Whom each player has blocked. Nothing is stored with the one who is blocked."""

from collections.abc import Sequence

from msgspec import Struct

from saratoga._platform.errors import BadToken, Forbidden
from saratoga._platform.redis import codec
from saratoga._platform.redis.database import Command, Database, pairs
from saratoga._platform.redis.memory import even_if_full
from saratoga._platform.tasks import until_committed
from saratoga._players.rules import AccountChanged, Player
from saratoga._players.store import lasting_keys
from saratoga._players.store.players import Players
from saratoga_engine import phrase

MAX_BLOCKED = 500


class Block(Struct, omit_defaults=True):
    at: int
    generated_name: bool = False  # They were met under one, so their typed name is not shown.


class Blocks:
    def __init__(self, database: Database, players: Players) -> None:
        self._database = database
        self._players = players

    async def blocked_by(self, player_id: str) -> set[str]:
        """Those whom this player has blocked."""
        return set(await self._database.call("HKEYS", lasting_keys.blocked(player_id)))

    async def either_way(self, one: str, other: str) -> bool:
        return bool(await self.apart_from(one, [other]))

    async def apart_from(self, player_id: str, others: Sequence[str]) -> set[str]:
        """Those of `others` who have blocked the player or are blocked by them: one round trip."""
        if not others:
            return set()
        reads: list[Command] = [("HMGET", lasting_keys.blocked(player_id), *others)]
        reads += [("HGET", lasting_keys.blocked(other), player_id) for other in others]
        own, *theirs = await self._database.calls(reads)
        return {other for other, *blocks in zip(others, own, theirs, strict=True) if any(blocks)}

    async def among(self, player_ids: Sequence[str]) -> set[frozenset[str]]:
        """The pairs of these of whom one has blocked the other: one round trip."""
        if len(everyone := set(player_ids)) < 2:
            return set()
        lists = await self._database.calls([("HKEYS", lasting_keys.blocked(p)) for p in player_ids])
        return {
            frozenset((player_id, other))
            for player_id, blocked in zip(player_ids, lists, strict=True)
            for other in everyone.intersection(blocked)
        }

    async def listed(self, player_id: str) -> list[tuple[Player, Block]]:
        """Newest first. Accounts that have gone are dropped, from the store too."""
        key = lasting_keys.blocked(player_id)
        stored = pairs(await self._database.call("HGETALL", key))
        players = await self._players.look_up(list(stored))
        await self.remove(player_id, *(player.id for player in players if not player.tag))
        found = [(each, codec.decode(stored[each.id], Block)) for each in players if each.tag]
        return sorted(found, key=lambda entry: (-entry[1].at, entry[0].id))

    async def add(self, player_id: str, other: str, block: Block) -> None:
        """A block that is there already stays as it is."""
        key = lasting_keys.blocked(player_id)

        async def attempt() -> bool:
            count, there = await self._database.calls([("HLEN", key), ("HEXISTS", key, other)])
            if there:
                return True
            if count >= MAX_BLOCKED and len(await self.listed(player_id)) >= MAX_BLOCKED:
                raise Forbidden(
                    phrase(
                        "You can block at most {limit} players. Unblock one first.",
                        limit=MAX_BLOCKED,
                    )
                )
            if not (await self._players.account_state(player_id)).exists:
                raise BadToken
            transaction = self._players.transaction_for(player_id)
            transaction.expect(count, "HLEN", key)
            transaction.add("HSETNX", key, other, codec.encode(block))
            await self._players.follow(transaction, player_id)
            return await self._database.commit(transaction)

        await until_committed(attempt)

    async def remove(self, player_id: str, *others: str) -> None:
        if others:
            with even_if_full():
                await self._database.call("HDEL", lasting_keys.blocked(player_id), *others)

    async def follow_account(self, change: AccountChanged) -> None:
        if not change.account.exists:
            await self._database.call("DEL", lasting_keys.blocked(change.player_id))
