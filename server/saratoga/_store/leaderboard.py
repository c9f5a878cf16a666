"""Daily results and their order. They outlive the races that they came from."""

from collections.abc import AsyncIterator
from itertools import pairwise
from typing import Any, Literal

import msgspec

from saratoga._domain.race import Race, Seat
from saratoga._store import keys
from saratoga._store.driver.database import Database, Transaction
from saratoga._store.players import Players

_HISTOGRAM_MINUTES = (0, 1, 2, 3, 4, 5, 7, 10, 15, 20, 30)
_EXPORT_PAGE = 1000

Review = Literal["listed", "held", "struck"]


class DailyResult(msgspec.Struct):
    race: str
    game: str
    day: str
    player: str
    time_ms: int
    move_count: int
    finished_at: int
    assisted: bool
    review: Review

    @classmethod
    def of(cls, race: Race, seat: Seat) -> "DailyResult":
        assert race.day is not None and race.starts_at is not None and seat.time_ms is not None
        return cls(
            race.id,
            race.game,
            race.day,
            seat.id,
            seat.time_ms,
            seat.move_count,
            race.starts_at + seat.time_ms,
            seat.assisted,
            "held" if seat.held else "listed",
        )

    @property
    def row(self) -> str:
        """Text that sorts in leaderboard order. A score, being a double, could not hold it all."""
        start = _row_start(self.assisted, self.time_ms)
        return f"{start} {self.move_count:06d} {self.finished_at:014d} {self.player} {self.race}"


def _row_start(assisted: bool, time_ms: int) -> str:
    return f"{assisted:d} {time_ms:08d}"


def write_result(transaction: Transaction, result: DailyResult) -> None:
    transaction.add("HSET", keys.RESULTS, result.race, msgspec.json.encode(result).decode())
    transaction.add("HSET", keys.wins_of(result.player), f"{result.game} {result.day}", result.race)
    if result.review == "listed":
        transaction.add("ZADD", keys.leaderboard(result.game, result.day), 0, result.row)
    else:
        transaction.add("ZREM", keys.leaderboard(result.game, result.day), result.row)


class Leaderboard:
    def __init__(self, database: Database, players: Players) -> None:
        self._database = database
        self._players = players

    async def page(self, game: str, day: str, offset: int, limit: int) -> list[dict[str, Any]]:
        if limit == 0:
            return []
        key = keys.leaderboard(game, day)
        rows = await self._database.call("ZRANGE", key, offset, offset + limit - 1)
        return await self._entries(rows, offset + 1)

    async def total(self, game: str, day: str) -> int:
        return int(await self._database.call("ZCARD", keys.leaderboard(game, day)))

    async def every_entry(self, game: str, day: str) -> AsyncIterator[dict[str, Any]]:
        rows = await self._database.call("ZRANGE", keys.leaderboard(game, day), 0, -1)
        for start in range(0, len(rows), _EXPORT_PAGE):
            for entry in await self._entries(rows[start : start + _EXPORT_PAGE], start + 1):
                yield entry

    async def entry_of(self, game: str, day: str, player_id: str) -> dict[str, Any] | None:
        race_id = await self._database.call("HGET", keys.wins_of(player_id), f"{game} {day}")
        result = await self.result(race_id) if race_id else None
        if result is None:
            return None
        key = keys.leaderboard(game, day)
        index, total = await self._database.calls([("ZRANK", key, result.row), ("ZCARD", key)])
        if index is None:
            return None
        [entry] = await self._entries([result.row], index + 1)
        return entry | {"percentile": max(1, 100 * (total - index) // total)}

    async def histogram(self, game: str, day: str) -> list[dict[str, Any]]:
        edges = [minutes * 60_000 for minutes in _HISTOGRAM_MINUTES]
        spans = list(pairwise([*edges, 10**8 - 1]))
        key = keys.leaderboard(game, day)
        counts = await self._database.calls(
            [
                ("ZLEXCOUNT", key, "[" + _row_start(hint, low), "(" + _row_start(hint, high))
                for low, high in spans
                for hint in (False, True)
            ]
        )
        return [
            {"from_ms": low, "to_ms": high if high in edges else None, "count": alone + helped}
            for (low, high), alone, helped in zip(spans, counts[::2], counts[1::2], strict=True)
        ]

    async def result(self, race_id: str) -> DailyResult | None:
        stored = await self._database.call("HGET", keys.RESULTS, race_id)
        return msgspec.json.decode(stored, type=DailyResult) if stored else None

    async def results_of(self, player_id: str) -> list[DailyResult]:
        race_ids = await self._database.call("HVALS", keys.wins_of(player_id))
        stored = await self._database.call("HMGET", keys.RESULTS, *race_ids) if race_ids else []
        return [msgspec.json.decode(text, type=DailyResult) for text in stored if text]

    async def _entries(self, rows: list[str], first_rank: int) -> list[dict[str, Any]]:
        fields = [row.split(" ") for row in rows]
        players = await self._players.look_up([row[4] for row in fields])
        return [
            {
                "rank": rank,
                "player": player.id,
                "name": player.name,
                "tag": player.tag,
                "time_ms": int(time_ms),
                "move_count": int(move_count),
                "assisted": assisted == "1",
                "race": race_id,
            }
            for rank, (player, (assisted, time_ms, move_count, _, _, race_id)) in enumerate(
                zip(players, fields, strict=True), first_rank
            )
        ]
