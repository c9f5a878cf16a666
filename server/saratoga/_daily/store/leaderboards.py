"""The rows of each day's leaderboard, in order. With `established`, only those players' rows."""

from collections.abc import AsyncIterator
from itertools import pairwise

from msgspec.structs import replace

from saratoga._daily.rules import DailyResult
from saratoga._daily.store import keys
from saratoga._daily.wire import HistogramBar, LeaderboardEntry, UnfinishedEntry
from saratoga._platform.ids import new_id
from saratoga._platform.redis.database import Database, Transaction
from saratoga._players.store.players import Players
from saratoga._races.rules.games import goal_of, tempo_of

_STAMP_LIFE_MS = 60_000
# For a cache keyed by a stamp. An expired stamp reads as it did before the change, so this is less.
CACHE_LIFE_S = 30
_HISTOGRAM_MINUTES = (0, 1, 2, 3, 4, 5, 7, 10, 15, 20, 30)
_EXPORT_PAGE = 1000


def _row(result: DailyResult, established: bool = False) -> tuple[str, str]:
    """The key and the member. Rows sort by their text, as a score cannot hold every tie-break."""
    end = f"{result.finished_at:014d} {result.player} {result.race}"
    if result.time_ms is None:
        goal = goal_of(result.game)
        left = str(goal - result.home).zfill(len(str(goal)))
        return keys.non_winners(result.board, established), f"{left} {end}"
    start = _row_start(result.assisted, result.time_ms)
    return keys.leaderboard(result.board, established), f"{start} {result.move_count:06d} {end}"


def _row_start(assisted: bool, time_ms: int) -> str:
    return f"{assisted:d} {time_ms:08d}"


def set_row(
    transaction: Transaction, result: DailyResult, *, shown: bool, established: bool = False
) -> None:
    if result.moved_from:
        former = replace(result, player=result.moved_from, moved_from=None)
        set_row(transaction, former, shown=False)
    counts = shown and not result.second
    rows = {_row(result): counts, _row(result, established=True): counts and established}
    if result.club:
        rows[keys.second_attempts(result.board), _row(result)[1]] = shown and result.second
    for (key, row), listed in rows.items():
        transaction.add(*(("ZADD", key, 0, row) if listed else ("ZREM", key, row)))
    transaction.add("SET", keys.board_stamp(result.board), new_id(), "PX", _STAMP_LIFE_MS)


class Leaderboards:
    def __init__(self, database: Database, players: Players) -> None:
        self._database = database
        self._players = players

    async def stamp(self, board: str) -> str | None:
        """Differs after every change to the rows."""
        stamp: str | None = await self._database.call("GET", keys.board_stamp(board))
        return stamp

    async def totals(self, board: str, *, established: bool = False) -> tuple[int, int]:
        """The number of winners, and of the others."""
        tables = (keys.leaderboard(board, established), keys.non_winners(board, established))
        winners, others = await self._database.calls([("ZCARD", key) for key in tables])
        return winners, others

    async def winners(
        self, board: str, offset: int, limit: int, *, established: bool = False
    ) -> list[LeaderboardEntry]:
        rows = await self._page(keys.leaderboard(board, established), offset, limit)
        players = await self._players.look_up([row[4] for row in rows])
        return [
            LeaderboardEntry(
                rank, p.id, p.name, p.tag, p.established, int(ms), int(moves), hint == "1", race
            )
            for rank, (p, (hint, ms, moves, _, _, race)) in enumerate(
                zip(players, rows, strict=True), offset + 1
            )
        ]

    async def leaders(self, board: str, limit: int, *, established: bool = False) -> list[str]:
        """The ids of the first winners."""
        return [row[4] for row in await self._page(keys.leaderboard(board, established), 0, limit)]

    async def every_winner(
        self, board: str, *, established: bool = False
    ) -> AsyncIterator[LeaderboardEntry]:
        offset = 0
        while page := await self.winners(board, offset, _EXPORT_PAGE, established=established):
            offset += len(page)
            for entry in page:
                yield entry

    async def non_winners(
        self, board: str, game: str, offset: int, limit: int, *, established: bool = False
    ) -> list[UnfinishedEntry]:
        """Most cards home first."""
        rows = await self._page(keys.non_winners(board, established), offset, limit)
        players = await self._players.look_up([row[2] for row in rows])
        return [
            UnfinishedEntry(p.id, p.name, p.tag, p.established, goal_of(game) - int(row[0]))
            for p, row in zip(players, rows, strict=True)
        ]

    async def _page(self, key: str, offset: int, limit: int) -> list[list[str]]:
        rows = await self._database.call("ZRANGE", key, offset, offset + limit - 1) if limit else []
        return [row.split(" ") for row in rows]

    async def index_of(self, result: DailyResult, *, established: bool = False) -> int | None:
        """How many winners, or how many of the others, are ahead of it. None if it is not shown."""
        key, row = _row(result, established)
        reads = [("ZSCORE", *_row(result)), ("ZLEXCOUNT", key, "-", "(" + row)]
        shown, ahead = await self._database.calls(reads)
        return None if shown is None else int(ahead)

    async def histogram(
        self, board: str, game: str, *, established: bool = False
    ) -> list[HistogramBar]:
        # Halved for a short game and doubled for a long one, which keeps the edges round.
        length = tempo_of(game).length
        unit_ms = 30_000 if length < 1 else 120_000 if length > 1 else 60_000
        edges = [minutes * unit_ms for minutes in _HISTOGRAM_MINUTES]
        spans = list(pairwise([*edges, 10**8 - 1]))
        key = keys.leaderboard(board, established)
        counts = await self._database.calls(
            [
                ("ZLEXCOUNT", key, "[" + _row_start(hint, low), "(" + _row_start(hint, high))
                for low, high in spans
                for hint in (False, True)
            ]
        )
        return [
            HistogramBar(low, high if high in edges else None, alone + helped)
            for (low, high), alone, helped in zip(spans, counts[::2], counts[1::2], strict=True)
        ]
