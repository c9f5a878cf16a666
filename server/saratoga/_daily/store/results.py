"""Each player's daily attempts and their results. The leaderboards are copies of these.

A player's results are one hash of compressed texts, since a field for each would cost 300 bytes.
`SCOPE:MONTH` is a `_Month` (JSON), and `won:GAME` a bit for each day won, in hexadecimal.
"""

from collections.abc import Iterable
from functools import reduce
from operator import or_

from msgspec import Struct

from saratoga._daily.rules import DailyResult
from saratoga._daily.store import keys
from saratoga._platform.days import day_number
from saratoga._platform.ids import new_id
from saratoga._platform.redis import codec
from saratoga._platform.redis.database import Database, Transaction, pairs
from saratoga._platform.redis.packing import compress, decompress
from saratoga._platform.tasks import until_committed
from saratoga._players.store.players import Players
from saratoga_engine import GAMES


class _Month(Struct):
    boards: dict[str, DailyResult] = {}


def _month_field(board: str) -> str:
    return board.rpartition("-")[0]


def _results_in(packed: str | None) -> Iterable[DailyResult]:
    return codec.decode(decompress(packed) or "{}", _Month).boards.values()


def _days_in(packed: str | None) -> int:
    return int(decompress(packed) or "0", 16)


def _changed_month(packed: str | None, board: str, result: DailyResult | None) -> str:
    """Empty if no result is left."""
    month = codec.decode(text := decompress(packed) or "{}", _Month)
    month.boards.pop(board, None)
    month.boards |= {board: result} if result else {}
    return compress(codec.encode(month, over=text if packed else None)) if month.boards else ""


def fields_for(result: DailyResult) -> list[str]:
    """Those that it changes. A club's result counts for no streak."""
    return [_month_field(result.board)] + [f"won:{result.game}"] * (not result.club)


def with_result(result: DailyResult, month: str | None, *won: str | None) -> list[str]:
    """The new values of `fields_for`, given the old."""
    day = day_number(result.day)
    days = (_days_in(packed) & ~(1 << day) | result.counts_as_win << day for packed in won)
    return [_changed_month(month, result.board, result), *(compress(f"{d:x}") for d in days)]


async def remove_result(database: Database, player_id: str, board: str) -> None:
    """For a club's board, whose results are not among the days won."""
    key, field = keys.daily_results(player_id), _month_field(board)

    async def attempt() -> bool:
        before, transaction = await database.call("HGET", key, field), Transaction()
        transaction.expect(before, "HGET", key, field)
        after = _changed_month(before, board, None)
        transaction.add(*(("HSET", key, field, after) if after else ("HDEL", key, field)))
        return await database.commit(transaction)

    await until_committed(attempt)


class Results:
    def __init__(self, database: Database, players: Players) -> None:
        self._database = database
        self._players = players

    async def claim_attempt(self, player_id: str, board: str, keep_ms: int) -> str:
        """The id of the player's one race on that board, which may not have been stored yet."""
        fresh = new_id()
        key = keys.attempt(player_id, board)
        return str(
            await self._database.call("SET", key, fresh, "NX", "GET", "PX", keep_ms) or fresh
        )

    async def attempts(self, player_id: str, boards: list[str]) -> list[str | None]:
        return list(
            await self._database.call("MGET", *(keys.attempt(player_id, b) for b in boards))
        )

    async def on_boards(self, player_id: str, boards: list[str]) -> list[DailyResult | None]:
        months = {_month_field(board) for board in boards}
        stored = await self._database.call("HMGET", keys.daily_results(player_id), *months)
        found = {result.board: result for packed in stored for result in _results_in(packed)}
        return [found.get(board) for board in boards]

    async def on_board(self, player_id: str, board: str) -> DailyResult | None:
        return (await self.on_boards(player_id, [board]))[0]

    async def all_of(self, player_id: str) -> list[DailyResult]:
        stored = pairs(await self._database.call("HGETALL", keys.daily_results(player_id)))
        months = (packed for field, packed in stored.items() if not field.startswith("won:"))
        return [result for packed in months for result in _results_in(packed)]

    async def days_won(self, player_id: str) -> int:
        """A bit for each day number, set if one of that day's public deals was won."""
        fields = (f"won:{game}" for game in GAMES)
        stored = await self._database.call("HMGET", keys.daily_results(player_id), *fields)
        return reduce(or_, map(_days_in, stored))

    async def of_race(self, race_id: str) -> DailyResult | None:
        """Only wins are indexed."""
        place = await self._database.call("HGET", keys.result_index(race_id), race_id)
        return await self.on_board(*place.split(" ")) if place else None

    async def put(self, result: DailyResult, moderation_due: int | None = None) -> bool:
        """Keeps whichever is the later version, this or the one stored. False on a conflict."""
        key, fields = keys.daily_results(result.player), fields_for(result)
        stored = await self._database.call("HMGET", key, *fields)
        old = next((each for each in _results_in(stored[0]) if each.day == result.day), None)
        if old and old.version >= result.version:
            return True
        if result.time_ms is not None:
            index = keys.result_index(result.race)
            await self._database.call("HSET", index, result.race, f"{result.player} {result.board}")
        transaction = self._players.transaction_for(result.player)
        for field, before, after in zip(fields, stored, with_result(result, *stored), strict=True):
            transaction.expect(before, "HGET", key, field)
            transaction.add("HSET", key, field, after)
        self._players.keep_for_good(transaction, result.player)
        if moderation_due is not None:
            self._players.note_moderation(transaction, result.player, moderation_due)
        return await self._database.commit(transaction)

    async def unindex(self, result: DailyResult) -> None:
        await self._database.call("HDEL", keys.result_index(result.race), result.race)

    async def erase(self, player_id: str) -> None:
        await self._database.call("DEL", keys.daily_results(player_id))
