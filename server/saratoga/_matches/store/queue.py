"""Pointers to quick matches: each player's latest, and the one that waits for a second player."""

from saratoga._matches.store import keys
from saratoga._platform.days import DAY_MS
from saratoga._platform.redis.database import Database, Transaction


class MatchQueue:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def read(self, game: str, player_ids: list[str]) -> list[str | None]:
        """The waiting match, then each player's."""
        own = [keys.match_of(game, player_id) for player_id in player_ids]
        return list(await self._database.call("MGET", keys.queue(game), *own))

    async def waiting(self, games: list[str]) -> list[str | None]:
        return await self._database.calls([("GET", keys.queue(game)) for game in games])

    async def assign(self, game: str, race_id: str, seen: dict[str, str | None]) -> bool:
        """Points these players at a match, if each still points where `seen` says."""
        return await self._database.commit(self._assignment(game, race_id, seen))

    async def assign_and_wait(
        self, game: str, race_id: str, seen: dict[str, str | None], seen_waiting: str | None
    ) -> bool:
        transaction = self._assignment(game, race_id, seen)
        transaction.expect(seen_waiting, "GET", keys.queue(game))
        transaction.add("SET", keys.queue(game), race_id)
        return await self._database.commit(transaction)

    def _assignment(self, game: str, race_id: str, seen: dict[str, str | None]) -> Transaction:
        transaction = Transaction()
        for player_id, earlier in seen.items():
            transaction.expect(earlier, "GET", keys.match_of(game, player_id))
            transaction.add("SET", keys.match_of(game, player_id), race_id, "PX", DAY_MS)
        return transaction
