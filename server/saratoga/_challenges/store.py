"""Which challenges are open. A challenge itself is a race, and is stored as one."""

from dataclasses import dataclass

from saratoga._platform.days import DAY_MS
from saratoga._platform.ids import derived_id, new_id
from saratoga._platform.redis.database import Database, Transaction
from saratoga._platform.redis.keys import owned_by
from saratoga._players.store.players import Players
from saratoga._races.rules.race import Race

OPEN_MS = 7 * DAY_MS
_KEPT_MS = OPEN_MS + DAY_MS  # An answer may begin at the last moment.


def _between(race: Race) -> str:
    """String: the id of the open challenge between two players at a game, whoever sent it."""
    terms = (race.game, str(race.inherits_generated_names))
    return owned_by(derived_id(*sorted(seat.id for seat in race.seats), *terms), "challenge-of-two")


def _sent(player_id: str) -> str:
    """Sorted set: `RACE OPPONENT` of the player's open challenges, by when each expires."""
    return owned_by(player_id, "challenges-sent")


def _entry(race: Race) -> str:
    return f"{race.id} {race.seats[1].id}"


@dataclass
class OpenChallenges:
    _database: Database
    _players: Players

    async def id_like(self, draft: Race) -> str | None:
        found: str | None = await self._database.call("GET", _between(draft))
        return found

    async def claim_id(self, draft: Race) -> str:
        """The same for all who ask at once. It is random, since the id is the race's link."""
        fresh = new_id()
        taken = await self._database.call(
            "SET", _between(draft), fresh, "NX", "GET", "PX", _KEPT_MS
        )
        return taken or fresh

    async def add(self, race: Race) -> None:
        key = _sent(race.seats[0].id)
        transaction = self._players.transaction_for(race.seats[0].id)
        transaction.add("ZADD", key, race.open_until or 0, _entry(race))
        transaction.add("ZREMRANGEBYSCORE", key, 0, race.attended_at - DAY_MS)
        transaction.add("PEXPIRE", key, _KEPT_MS)
        await self._database.commit(transaction)

    async def remove(self, race: Race) -> None:
        transaction = Transaction()
        transaction.expect(race.id, "GET", _between(race))
        transaction.add("DEL", _between(race))
        await self._database.commit(transaction)
        await self._database.call("ZREM", _sent(race.seats[0].id), _entry(race))

    async def sent_by(self, player_id: str, now: int) -> dict[str, str]:
        """Each race with its opponent."""
        entries = await self._database.call("ZRANGEBYSCORE", _sent(player_id), now, "+inf")
        return dict(map(str.split, entries))

    async def erase(self, player_id: str) -> None:
        await self._database.call("DEL", _sent(player_id))
