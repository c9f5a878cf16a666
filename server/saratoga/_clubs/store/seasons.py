"""What a season is made from: the rows of a club's daily leaderboards, and its past titles.

A title is stored so that naming a champion need not read the whole month. The hash maps `MONTH` to
the title (JSON), and `MONTH changes` to a counter that stops a slow writer storing a stale title.
"""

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
from saratoga._daily.store.results import remove_result
from saratoga._platform.redis import codec
from saratoga._platform.redis import keys as redis_keys
from saratoga._platform.redis.database import Command, Database, pairs
from saratoga._platform.tasks import Locks, run_all
from saratoga._races.rules.race import CARDS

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
        """A new row raises a count. Only moderation removes rows, and it moves the fence."""
        reads: list[Command] = []
        for board in (board_name(club_id, day) for day in days):
            reads += [("ZCARD", keys.leaderboard(board)), ("ZCARD", keys.non_winners(board))]
            reads.append(("GET", redis_keys.fence(board)))
        replies = await self._database.calls(reads)
        return {day: replies[3 * index : 3 * index + 3] for index, day in enumerate(days)}

    async def attempts(self, board: str) -> list[Attempt]:
        """Every row, without the names. `leaderboards.py` writes them."""
        tables = (keys.leaderboard(board), keys.non_winners(board))
        wins, others = await self._database.calls([("ZRANGE", key, 0, -1) for key in tables])
        return [
            Attempt(player_id, int(time_ms), hint == "1", CARDS)
            for hint, time_ms, _, _, player_id, *_ in map(str.split, wins)
        ] + [
            Attempt(player_id, None, False, CARDS - int(left))
            for left, _, player_id, *_ in map(str.split, others)
        ]

    async def erase_board(self, board: str) -> None:
        """Its rows, and the players' records of which they are copies."""
        attempts = await self.attempts(board)
        await run_all(remove_result(self._database, each.player, board) for each in attempts)
        wins = await self._database.call("ZRANGE", keys.leaderboard(board), 0, -1)
        races = [row.split()[5] for row in wins]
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


def _count(month: str) -> str:
    return f"{month} changes"
