"""Pointers to quick matches: each player's latest, and those that wait for a second player.

More than one waits only while their players have blocked each other.
"""

from saratoga._matches.store import keys
from saratoga._platform.days import DAY_MS
from saratoga._platform.redis.database import Database, Transaction

MAX_PASSED_OVER = 15  # Every visit to the home page reads them all.

Line = list[str]  # Matches that may still lack their second player, oldest first.


def _line_keys(game: str) -> tuple[str, str]:
    return keys.passed_over(game), keys.queue(game)


def _line(passed_over: str | None, last: str | None) -> Line:
    return [*(passed_over or "").split(), last] if last else []


class MatchQueue:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def read(self, game: str, player_ids: list[str]) -> tuple[Line, list[str | None]]:
        """The line, and each player's match."""
        own = [keys.match_of(game, player_id) for player_id in player_ids]
        passed_over, last, *own_ids = await self._database.call("MGET", *_line_keys(game), *own)
        return _line(passed_over, last), own_ids

    async def waiting(self, games: list[str]) -> list[str]:
        lines = await self._database.calls([("MGET", *_line_keys(game)) for game in games])
        return [race_id for stored in lines for race_id in _line(*stored)]

    async def matches_of(self, player_id: str, games: list[str]) -> list[str]:
        own = await self._database.calls([("GET", keys.match_of(g, player_id)) for g in games])
        return list(filter(None, own))

    async def assign(self, game: str, race_id: str, seen: dict[str, str | None]) -> bool:
        """Points these players at a match, if each still points where `seen` says."""
        return await self._database.commit(self._assignment(game, race_id, seen))

    async def assign_and_wait(
        self, game: str, race_id: str, seen: dict[str, str | None], seen_line: Line, ahead: Line
    ) -> bool:
        """`ahead` is what is left of the line that was seen."""
        transaction = self._assignment(game, race_id, seen)
        transaction.expect(seen_line[-1] if seen_line else None, "GET", keys.queue(game))
        transaction.add("SET", keys.queue(game), race_id)
        if ahead:
            transaction.add("SET", keys.passed_over(game), " ".join(ahead[-MAX_PASSED_OVER:]))
        else:
            transaction.add("DEL", keys.passed_over(game))
        return await self._database.commit(transaction)

    def _assignment(self, game: str, race_id: str, seen: dict[str, str | None]) -> Transaction:
        transaction = Transaction()
        for player_id, earlier in seen.items():
            transaction.expect(earlier, "GET", keys.match_of(game, player_id))
            transaction.add("SET", keys.match_of(game, player_id), race_id, "PX", DAY_MS)
        return transaction
