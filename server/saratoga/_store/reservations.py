"""Pointers to ranked races: whose daily attempt is which, and who is waiting for a match."""

from typing import NamedTuple

from saratoga._domain.days import DAY_MS, day_closes_at
from saratoga._store import keys
from saratoga._store.driver.database import Database
from saratoga._store.races import Edit


class MatchPointers(NamedTuple):
    own: str | None
    queued: str | None


class Reservations:
    """Each `claim` makes the edit hold only if the pointers are still as they were read."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def attempt(self, game: str, day: str, player_id: str) -> str | None:
        race_id: str | None = await self._database.call("GET", keys.attempt(game, day, player_id))
        return race_id

    def claim_attempt(self, edit: Edit, day: str, player_id: str, seen: str | None) -> None:
        key = keys.attempt(edit.race.game, day, player_id)
        edit.transaction.expect(seen, "GET", key)
        edit.transaction.add("SET", key, edit.race.id, "PX", day_closes_at(day) - edit.now)

    async def match(self, game: str, player_id: str) -> MatchPointers:
        return MatchPointers(
            *await self._database.call("MGET", keys.match_of(player_id, game), keys.queue(game))
        )

    def claim_match(self, edit: Edit, player_id: str, seen: MatchPointers) -> None:
        own, queue = keys.match_of(player_id, edit.race.game), keys.queue(edit.race.game)
        edit.transaction.expect(seen.own, "GET", own)
        edit.transaction.expect(seen.queued, "GET", queue)
        edit.transaction.add("SET", own, edit.race.id, "PX", DAY_MS)
        edit.transaction.add("SET", queue, edit.race.id)
