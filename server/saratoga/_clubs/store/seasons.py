"""What a season is made from: the rows of a club's daily leaderboards, and its past titles.

A title is stored so that naming a champion need not read the whole month. The hash maps `MONTH` to
the title (JSON), and `MONTH changes` to a counter that stops a slow writer storing a stale title.
"""

from saratoga._clubs.rules.season import Attempt, Title
from saratoga._clubs.store.clubs import titles_key, transaction_for
from saratoga._daily.store import keys
from saratoga._daily.store.results import remove_result
from saratoga._platform.redis import codec
from saratoga._platform.redis import keys as redis_keys
from saratoga._platform.redis.database import Command, Database, pairs
from saratoga._platform.tasks import run_all
from saratoga._races.rules.race import CARDS

# It changes whenever a leaderboard's rows do: a new row raises a count, and moderation, which alone
# removes rows, moves the fence.
Fingerprint = tuple[object, ...]


class SeasonStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def fingerprints(self, boards: list[str]) -> list[Fingerprint]:
        reads: list[Command] = []
        for board in boards:
            reads += [("ZCARD", keys.leaderboard(board)), ("ZCARD", keys.non_winners(board))]
            reads.append(("GET", redis_keys.fence(board)))
        replies = await self._database.calls(reads)
        return [tuple(replies[start : start + 3]) for start in range(0, len(replies), 3)]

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
        tables = (keys.leaderboard, keys.non_winners, keys.board_stamp)
        await self._database.call("DEL", *(key(board) for key in tables))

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
