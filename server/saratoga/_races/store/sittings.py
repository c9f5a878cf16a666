"""Which races each player has sat in, and which deals they have met.

A change is returned as a transaction, for the caller to commit.
"""

from saratoga._platform.redis.database import Database, Transaction
from saratoga._players.store.players import Players
from saratoga._races.store import keys
from saratoga_engine import GAMES

RECENT_RACES = 100  # Redis packs a set of up to 128 into a sixth of the room.
UNFINISHED_RACES = 200
REMEMBERED_DEALS = 50


class SittingStore:
    def __init__(self, database: Database, players: Players) -> None:
        self._database = database
        self._players = players

    def add_race(self, player_id: str, race_id: str, at: int, keep_ms: int) -> Transaction:
        transaction = self._players.transaction_for(player_id)
        recent, unfinished = keys.races_of(player_id), keys.unfinished_of(player_id)
        for key, limit in ((recent, RECENT_RACES), (unfinished, UNFINISHED_RACES)):
            _add_capped(transaction, key, race_id, at, limit, keep_ms)
        self._players.renew(transaction, player_id, keep_ms)
        return transaction

    def remove_race(self, player_id: str, race_id: str) -> Transaction:
        transaction = self.mark_finished(player_id, race_id)
        transaction.add("ZREM", keys.races_of(player_id), race_id)
        return transaction

    def mark_finished(self, player_id: str, race_id: str) -> Transaction:
        transaction = Transaction()
        transaction.add("ZREM", keys.unfinished_of(player_id), race_id)
        return transaction

    async def races(self, player_id: str, limit: int = RECENT_RACES) -> list[str]:
        """Newest first."""
        return list(await self._database.call("ZREVRANGE", keys.races_of(player_id), 0, limit - 1))

    async def unfinished(self, player_id: str) -> list[str]:
        """Newest first. It may still name a race that has just finished."""
        return list(await self._database.call("ZREVRANGE", keys.unfinished_of(player_id), 0, -1))

    def add_deal(self, player_id: str, game: str, deal: int, at: int, keep_ms: int) -> Transaction:
        key, transaction = keys.met_by(player_id, game), self._players.transaction_for(player_id)
        _add_capped(transaction, key, str(deal), at, REMEMBERED_DEALS, keep_ms)
        return transaction

    async def deals_met(self, player_ids: list[str], game: str) -> set[int]:
        lists = await self._database.calls(
            [("ZRANGE", keys.met_by(player_id, game), 0, -1) for player_id in player_ids]
        )
        return {int(deal) for deals in lists for deal in deals}

    async def erase(self, player_id: str) -> None:
        lists = [keys.races_of(player_id), keys.unfinished_of(player_id)]
        await self._database.call("DEL", *lists, *(keys.met_by(player_id, game) for game in GAMES))


def _add_capped(
    transaction: Transaction, key: str, member: str, at: int, limit: int, keep_ms: int
) -> None:
    transaction.add("ZADD", key, "GT", at, member)
    transaction.add("ZREMRANGEBYRANK", key, 0, -limit - 1)
    transaction.add("PEXPIRE", key, keep_ms)
