"""Finished reviews, and who has raced each recorded game. Both expire with their race."""

from typing import NamedTuple

from saratoga._platform.redis import codec
from saratoga._platform.redis.database import Database, Transaction
from saratoga._platform.redis.keys import owned_by
from saratoga._platform.redis.packing import deflate, inflate
from saratoga._players.store.players import Players
from saratoga._races.rules.places import from_score, to_score
from saratoga._races.store import keys
from saratoga._replays.wire import Review

_LINKS_LISTED = 50


class Source(NamedTuple):
    race: str
    player: str


class Try(NamedTuple):
    player: str
    time_ms: int | None
    home: int
    goal: int

    @property
    def score(self) -> int:
        return to_score(self.time_ms, self.home, self.goal)


def _table(source: Source) -> str:
    """Sorted set: player id by the score of their best try."""
    return owned_by(source.player, "ghost-table", source.race)


def _links(player_id: str) -> str:
    """Sorted set: `RACE GAME` of the player's recordings, by when each was last raced."""
    return owned_by(player_id, "ghost-links")


def _raced(player_id: str) -> str:
    """Sorted set: `RACE PLAYER` of the tables that the player is in, by when they last raced."""
    return owned_by(player_id, "ghosts-raced")


def _withheld(player_id: str) -> str:
    """Sorted set: `RACE PLAYER` of the tables that a ban took the player out of, by their score."""
    return owned_by(player_id, "ghosts-withheld")


class GhostTableStore:
    def __init__(self, database: Database, players: Players) -> None:
        self._database = database
        self._players = players

    async def add(self, source: Source, game: str, attempt: Try, at: int, keep_ms: int) -> None:
        """Does nothing if either account is gone."""
        # The racer's index first, so that deleting their account finds every row.
        raced, index = _raced(attempt.player), self._players.transaction_for(attempt.player)
        index.add("ZADD", raced, "GT", at, " ".join(source))
        index.add("ZREMRANGEBYSCORE", raced, 0, at - 2 * keep_ms)
        index.add("PEXPIRE", raced, 2 * keep_ms)
        if not await self._database.commit(index):
            return
        links, row = _links(source.player), self._players.transaction_for(source.player)
        row.add("ZADD", _table(source), "LT", attempt.score, attempt.player)
        row.add("ZADD", links, "GT", at, f"{source.race} {game}")
        row.add("ZREMRANGEBYSCORE", links, 0, at - keep_ms)
        for key in (_table(source), links):
            row.add("PEXPIRE", key, keep_ms)
        await self._database.commit(row)

    async def best(self, source: Source, goal: int, limit: int) -> tuple[int, list[Try]]:
        """How many have raced it, and the best of them."""
        key = _table(source)
        total, flat = await self._database.calls(
            [("ZCARD", key), ("ZRANGE", key, 0, limit - 1, "WITHSCORES")]
        )
        tries = [
            Try(player, *from_score(score, goal), goal)
            for player, score in zip(flat[::2], map(int, flat[1::2]), strict=True)
        ]
        return total, tries

    async def links(self, player_id: str) -> list[tuple[str, str, int]]:
        """Each recording's race, game and number of challengers, the last raced first."""
        found = await self._database.call("ZREVRANGE", _links(player_id), 0, _LINKS_LISTED - 1)
        links = [text.split(" ") for text in found]
        totals = await self._database.calls(
            [("ZCARD", _table(Source(race, player_id))) for race, _ in links]
        )
        kept = await self._database.calls([("EXISTS", keys.race(race)) for race, _ in links])
        return [
            (race, game, total)
            for (race, game), total, exists in zip(links, totals, kept, strict=True)
            if total and exists
        ]

    async def withhold_rows_of(self, player_id: str, keep_ms: int) -> None:
        """Takes them out of their tables, in a way that `restore_rows_of` can reverse."""
        database, key = self._database, _withheld(player_id)
        raced = await database.call("ZRANGE", _raced(player_id), 0, -1)
        tables = [_table(Source(*text.split(" "))) for text in raced]
        scores = await database.calls([("ZSCORE", table, player_id) for table in tables])
        transaction = self._players.transaction_for(player_id)
        for text, score in zip(raced, scores, strict=True):
            if score is not None:
                transaction.add("ZADD", key, "LT", score, text)
        transaction.add("PEXPIRE", key, 2 * keep_ms)
        await database.commit(transaction)
        await database.calls([("ZREM", table, player_id) for table in tables])

    async def restore_rows_of(self, player_id: str, keep_ms: int) -> None:
        flat = await self._database.call("ZRANGE", _withheld(player_id), 0, -1, "WITHSCORES")
        for text, score in zip(flat[::2], flat[1::2], strict=True):
            source = Source(*text.split(" "))
            row = self._players.transaction_for(source.player)
            row.add("ZADD", _table(source), "LT", score, player_id)
            row.add("PEXPIRE", _table(source), keep_ms, "NX")
            await self._database.commit(row)
        await self._database.call("UNLINK", _withheld(player_id))

    async def erase(self, player_id: str) -> None:
        """Erases a deleted account's own tables and indexes. Call `withhold_rows_of` first."""
        for text in await self._database.call("ZRANGE", _links(player_id), 0, -1):
            source = Source(text.split(" ")[0], player_id)
            racers = await self._database.call("ZRANGE", _table(source), 0, -1)
            await self._database.calls([("ZREM", _raced(one), " ".join(source)) for one in racers])
            await self._database.call("UNLINK", _table(source))
        await self._database.call(
            "UNLINK", *(key(player_id) for key in (_links, _raced, _withheld))
        )


class ReviewStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def get(self, race_id: str, player_id: str) -> Review | None:
        stored = await self._database.call("HGET", keys.race(race_id), f"review:{player_id}")
        return codec.decode(inflate(stored), Review) if stored else None

    async def put(self, race_id: str, player_id: str, review: Review) -> None:
        key, transaction = keys.race(race_id), Transaction()
        transaction.expect(1, "EXISTS", key)
        transaction.add("HSET", key, f"review:{player_id}", deflate(codec.encode(review)))
        await self._database.commit(transaction)
