"""What a season is made from: the rows of a club's daily leaderboards, and its past titles.

A title is stored so that naming a champion need not read the whole month. The hash maps `MONTH` to
the title (JSON), and `MONTH changes` to a counter that stops a slow writer storing a stale title.
"""

from functools import partial
from typing import NamedTuple

from cachetools import LRUCache

from saratoga._clubs.rules.season import (
    Attempt,
    DayScore,
    SeasonTotal,
    Title,
    score_day,
    season_totals,
)
from saratoga._clubs.store.clubs import titles_key, transaction_for
from saratoga._daily.rules import board_name
from saratoga._daily.store import keys
from saratoga._daily.store.results import remove_results
from saratoga._platform.redis import codec
from saratoga._platform.redis import keys as redis_keys
from saratoga._platform.redis.database import Command, Database, pairs
from saratoga._platform.tasks import Locks, run_all, until_committed

_MAX_SCORES = 250_000  # Eight whole months of a full club.
_SCORES_OF_OVERHEAD = 250  # What a season counts for in the cache besides its scores.


class Scored(NamedTuple):
    fingerprints: dict[str, object]
    days: dict[str, dict[str, DayScore]]
    totals: list[SeasonTotal]


class SeasonStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._scored: LRUCache[tuple[str, str], Scored] = LRUCache(
            _MAX_SCORES, lambda scored: _SCORES_OF_OVERHEAD + sum(map(len, scored.days.values()))
        )
        self._locks = Locks()  # So that a crowd of readers scores a day once.

    async def scored(self, club_id: str, month: str, days: list[str]) -> Scored:
        """Cached, so that only the days whose rows have changed are read and scored again."""
        marks = await self._fingerprints(club_id, days)
        async with self._locks[club_id + month]:
            old = self._scored.get((club_id, month), Scored({}, {}, []))
            if old.fingerprints == marks:
                return old
            scores = {
                day: old.days[day]
                if old.fingerprints.get(day) == marks[day]
                else score_day(await self.attempts(board_name(club_id, day)))
                for day in days
            }
            new = Scored(marks, scores, season_totals(list(scores.values())))
            self._scored[club_id, month] = new
            return new

    async def _fingerprints(self, club_id: str, days: list[str]) -> dict[str, object]:
        """A new row raises a count. Whatever removes rows moves the fence."""
        reads: list[Command] = []
        for board in (board_name(club_id, day) for day in days):
            reads += [("ZCARD", table) for table in _tables(board)]
            reads.append(("GET", redis_keys.fence(board)))
        replies = await self._database.calls(reads)
        return {day: replies[4 * index : 4 * index + 4] for index, day in enumerate(days)}

    async def attempts(self, board: str) -> list[Attempt]:
        """Every row, without the names. `leaderboards.py` writes them."""
        wins, others, seconds = await self._rows(board)
        return [*map(_attempt, wins + others), *(_attempt(row, second=True) for row in seconds)]

    async def _rows(self, board: str) -> list[list[str]]:
        return await self._database.calls([("ZRANGE", key, 0, -1) for key in _tables(board)])

    async def erase_board(self, board: str) -> None:
        """Its rows, and the players' records of which they are copies."""
        rows = [row.split() for table in await self._rows(board) for row in table]
        await run_all(
            until_committed(partial(remove_results, self._database, player_id, board))
            for player_id in {row[-2] for row in rows}
        )
        races = [row[-1] for row in rows]
        await self._database.calls([("HDEL", keys.result_index(race), race) for race in races])
        await self._database.call("DEL", *keys.all_of(board))

    async def titles(self, club_id: str) -> dict[str, Title]:
        stored = pairs(await self._database.call("HGETALL", titles_key(club_id)))
        return {key: codec.decode(text, Title) for key, text in stored.items() if " " not in key}

    async def changes(self, club_id: str, month: str) -> str | None:
        count: str | None = await self._database.call("HGET", titles_key(club_id), _count(month))
        return count

    async def keep_title(self, club_id: str, month: str, title: Title, changes: str | None) -> None:
        """`changes` is the count as it was before the month was read."""
        transaction = transaction_for(club_id)
        transaction.expect(changes, "HGET", titles_key(club_id), _count(month))
        transaction.add("HSET", titles_key(club_id), month, codec.encode(title))
        await self._database.commit(transaction)

    async def forget_title(self, club_id: str, month: str) -> None:
        transaction = transaction_for(club_id)
        transaction.add("HINCRBY", titles_key(club_id), _count(month), 1)
        transaction.add("HDEL", titles_key(club_id), month)
        await self._database.commit(transaction)


def _tables(board: str) -> list[str]:
    return [keys.leaderboard(board), keys.non_winners(board), keys.second_attempts(board)]


def _attempt(row: str, *, second: bool = False) -> Attempt:
    match row.split():
        case [hint, time_ms, _, _, player_id, _]:
            return Attempt(player_id, int(time_ms), hint == "1", 0, second)
        case fields:
            return Attempt(fields[2], None, False, int(fields[0]), second)


def _count(month: str) -> str:
    return f"{month} changes"
