"""A club's leagues, and what is remembered of its tournaments so that adding them up is quick."""

from contextlib import suppress
from dataclasses import dataclass
from sys import intern

from saratoga._clubs.leagues.rules import MAX_LEAGUES, Evening, League
from saratoga._clubs.store.clubs import add_news, club_key
from saratoga._platform.errors import Unavailable
from saratoga._platform.ids import is_id
from saratoga._platform.redis import codec
from saratoga._platform.redis.database import Database, Transaction, pairs
from saratoga._platform.redis.keys import owned_by
from saratoga._tournaments.store import tournament_key


def _leagues(club_id: str) -> str:
    """Hash: a league's id to its terms (JSON)."""
    return owned_by(club_id, "club-leagues")


def _starts(club_id: str) -> str:
    """Hash, a cache: a finished tournament's id to when it began."""
    return owned_by(club_id, "club-evenings")


def _scores(club_id: str) -> str:
    """Hash, a cache: a finished tournament's id to its `Evening` (JSON)."""
    return owned_by(club_id, "club-scores")


@dataclass
class LeagueStore:
    _database: Database

    async def leagues(self, club_id: str) -> list[League]:
        texts = await self._database.call("HVALS", _leagues(club_id))
        return [codec.decode(text, League) for text in texts]

    async def read(self, club_id: str, league_id: str) -> tuple[League, str] | None:
        """With the text from which it was decoded."""
        text = is_id(league_id) and await self._database.call("HGET", _leagues(club_id), league_id)
        return (codec.decode(text, League), text) if text else None

    async def room(self, club_id: str) -> int:
        return MAX_LEAGUES - int(await self._database.call("HLEN", _leagues(club_id)))

    async def add(self, club_id: str, asker: str, league: League, room: int) -> bool:
        """False if `room` has changed, or the asker has left, as all do when a club is deleted."""
        transaction = Transaction()
        transaction.expect(1, "HEXISTS", club_key(club_id), asker)
        transaction.expect(MAX_LEAGUES - room, "HLEN", _leagues(club_id))
        transaction.add("HSET", _leagues(club_id), league.id, codec.encode(league))
        return await self._announce(transaction, club_id)

    async def change(self, club_id: str, league: League, over: str) -> bool:
        """False unless `over` is still the stored text."""
        transaction = Transaction()
        transaction.expect(over, "HGET", _leagues(club_id), league.id)
        transaction.add("HSET", _leagues(club_id), league.id, codec.encode(league, over))
        return await self._announce(transaction, club_id)

    async def delete(self, club_id: str, league_id: str) -> None:
        transaction = Transaction()
        transaction.expect(1, "HEXISTS", _leagues(club_id), league_id)
        transaction.add("HDEL", _leagues(club_id), league_id)
        await self._announce(transaction, club_id)

    async def _announce(self, transaction: Transaction, club_id: str) -> bool:
        add_news(transaction, club_id)
        return await self._database.commit(transaction)

    async def erase(self, club_id: str) -> None:
        transaction = Transaction()
        transaction.add("DEL", _leagues(club_id), _starts(club_id), _scores(club_id))
        await self._database.commit(transaction)

    # The caches.

    async def starts(self, club_id: str) -> dict[str, int]:
        stored = pairs(await self._database.call("HGETALL", _starts(club_id)))
        return {tournament_id: int(at) for tournament_id, at in stored.items()}

    async def keep_starts(self, club_id: str, starts: dict[str, int]) -> None:
        await self._keep(club_id, _starts(club_id), {id_: str(at) for id_, at in starts.items()})

    async def stamps(self, tournament_ids: list[str]) -> dict[str, str | None]:
        reads = [("HGET", tournament_key(id_), "stamp") for id_ in tournament_ids]
        return dict(zip(tournament_ids, await self._database.calls(reads), strict=True))

    async def evenings(self, club_id: str, tournament_ids: list[str]) -> dict[str, Evening]:
        """Those that are stored. Their players' ids are shared, which saves most of the memory."""
        texts = await self._database.call("HMGET", _scores(club_id), *tournament_ids)
        found = [codec.decode(text, Evening) for text in texts if text]
        for evening in found:
            evening.points = dict(
                zip(map(intern, evening.points), evening.points.values(), strict=True)
            )
        return {evening.id: evening for evening in found}

    async def keep_evening(self, club_id: str, evening: Evening) -> None:
        await self._keep(club_id, _scores(club_id), {evening.id: codec.encode(evening)})

    async def _keep(self, club_id: str, key: str, fields: dict[str, str]) -> None:
        """Not once the club has been erased. A full Redis does without."""
        transaction = Transaction()
        transaction.expect(1, "EXISTS", _leagues(club_id))
        transaction.add("HSET", key, *(word for pair in fields.items() for word in pair))
        with suppress(Unavailable):
            await self._database.commit(transaction)
