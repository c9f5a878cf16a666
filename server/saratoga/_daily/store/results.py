"""Each player's daily attempts and their results. The leaderboards are copies of these.

A player's results are one hash of compressed texts, since a field for each would cost 300 bytes.
`SCOPE:MONTH` is a `_Month` (JSON), and `won:GAME` a bit for each day won, in hexadecimal.
"""

from functools import reduce
from operator import or_

from msgspec import Struct
from msgspec.structs import replace

from saratoga._daily.rules import DailyResult, first_counts
from saratoga._daily.store import keys
from saratoga._platform.days import day_number
from saratoga._platform.ids import new_id
from saratoga._platform.redis import codec
from saratoga._platform.redis.database import Database, Transaction, pairs
from saratoga._platform.redis.packing import compress, decompress
from saratoga._players.store.players import Players
from saratoga_engine import GAMES


class _Month(Struct, omit_defaults=True):
    boards: dict[str, DailyResult] = {}
    seconds: list[DailyResult] = []


def _month_field(board: str) -> str:
    return board.rpartition("-")[0]


def _results_in(packed: str | None) -> list[DailyResult]:
    month = codec.decode(decompress(packed) or "{}", _Month)
    return [*month.boards.values(), *month.seconds]


def _results_on(packed: str | None, board: str) -> list[DailyResult]:
    return [result for result in _results_in(packed) if result.board == board]


def _same_attempt(one: DailyResult, other: DailyResult) -> bool:
    """Of two on one board. Only in a club can a player come to hold several."""
    return one.race == other.race or not one.club


def _days_in(packed: str | None) -> int:
    return int(decompress(packed) or "0", 16)


def _changed_month(packed: str | None, board: str, results: list[DailyResult]) -> str:
    """With these in place of the board's. Empty if no result is left."""
    month = codec.decode(text := decompress(packed) or "{}", _Month)
    results = first_counts(results)
    month.boards.pop(board, None)
    month.boards |= {board: results[0]} if results else {}
    month.seconds = [each for each in month.seconds if each.board != board] + results[1:]
    return compress(codec.encode(month, over=text if packed else None)) if month.boards else ""


def fields_for(result: DailyResult) -> list[str]:
    """Those that it changes. A club's result counts for no streak."""
    return [_month_field(result.board)] + [f"won:{result.game}"] * (not result.club)


def with_result(result: DailyResult, month: str | None, *won: str | None) -> list[str]:
    """The new values of `fields_for`, given the old."""
    day = day_number(result.day)
    days = (_days_in(packed) & ~(1 << day) | result.counts_as_win << day for packed in won)
    others = [each for each in _results_on(month, result.board) if not _same_attempt(each, result)]
    changed = _changed_month(month, result.board, [result, *others])
    return [changed, *(compress(f"{d:x}") for d in days)]


async def remove_results(
    database: Database, player_id: str, board: str, seen: list[DailyResult] | None = None
) -> bool:
    """For a club's board, whose results are not among the days won.

    False on a conflict, or if they are no longer those `seen`.
    """
    key, field = keys.daily_results(player_id), _month_field(board)
    before, transaction = await database.call("HGET", key, field), Transaction()
    if seen is not None and seen != _results_on(before, board):
        return False
    transaction.expect(before, "HGET", key, field)
    after = _changed_month(before, board, [])
    transaction.add(*(("HSET", key, field, after) if after else ("HDEL", key, field)))
    return await database.commit(transaction)


def _place(result: DailyResult) -> str:
    return f"{result.player} {result.board}"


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
        found = {r.board: r for packed in stored for r in _results_in(packed) if not r.second}
        return [found.get(board) for board in boards]

    async def on_board(self, player_id: str, board: str) -> DailyResult | None:
        return (await self.on_boards(player_id, [board]))[0]

    async def all_on(self, player_id: str, board: str) -> list[DailyResult]:
        """With the second attempts."""
        key = keys.daily_results(player_id)
        return _results_on(await self._database.call("HGET", key, _month_field(board)), board)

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
        """Only a win."""
        place = await self._database.call("HGET", keys.result_index(race_id), race_id)
        results = await self.all_on(*place.split(" ")) if place else []
        return next((r for r in results if r.race == race_id and r.time_ms is not None), None)

    async def holder_of(self, race_id: str) -> str | None:
        """Of a win, or of a result that was handed over."""
        place = await self._database.call("HGET", keys.result_index(race_id), race_id)
        return place.split(" ")[0] if place else None

    async def put(self, result: DailyResult, moderation_due: int | None = None) -> bool:
        """Keeps whichever is the later version, this or the one stored. False on a conflict."""
        key, fields = keys.daily_results(result.player), fields_for(result)
        stored = await self._database.call("HMGET", key, *fields)
        held = _results_on(stored[0], result.board)
        if old := next((each for each in held if _same_attempt(each, result)), None):
            if old.version >= result.version:
                return True
            result = replace(result, moved_from=old.moved_from)
        if result.time_ms is not None:  # NX, as it may have been handed over meanwhile.
            index = keys.result_index(result.race)
            await self._database.call("HSETNX", index, result.race, _place(result))
        transaction = self._players.transaction_for(result.player)
        for field, before, after in zip(fields, stored, with_result(result, *stored), strict=True):
            transaction.expect(before, "HGET", key, field)
            transaction.add("HSET", key, field, after)
        self._players.keep_for_good(transaction, result.player)
        if moderation_due is not None:
            self._players.note_moderation(transaction, result.player, moderation_due)
        return await self._database.commit(transaction)

    async def index(self, result: DailyResult) -> None:
        key = keys.result_index(result.race)
        await self._database.call("HSET", key, result.race, _place(result))

    async def unindex(self, result: DailyResult) -> None:
        """Unless it has another holder by now."""
        key, transaction = keys.result_index(result.race), Transaction()
        transaction.expect(_place(result), "HGET", key, result.race)
        transaction.add("HDEL", key, result.race)
        await self._database.commit(transaction)

    async def erase(self, player_id: str) -> None:
        await self._database.call("DEL", keys.daily_results(player_id))
