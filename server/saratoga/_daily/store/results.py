"""Each player's daily attempts and their results. The leaderboards are copies of these."""

from saratoga._daily.rules.results import DailyResult
from saratoga._daily.store import keys
from saratoga._platform.ids import new_id
from saratoga._platform.redis import codec
from saratoga._platform.redis.database import Database
from saratoga._players.store.players import Players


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
        stored = await self._database.call("HMGET", keys.results_of(player_id), *boards)
        return [text and codec.decode(text, DailyResult) for text in stored]

    async def on_board(self, player_id: str, board: str) -> DailyResult | None:
        return (await self.on_boards(player_id, [board]))[0]

    async def all_of(self, player_id: str) -> list[DailyResult]:
        stored = await self._database.call("HVALS", keys.results_of(player_id))
        return [codec.decode(text, DailyResult) for text in stored]

    async def of_race(self, race_id: str) -> DailyResult | None:
        """Only wins are indexed."""
        place = await self._database.call("HGET", keys.result_index(race_id), race_id)
        return await self.on_board(*place.split(" ")) if place else None

    async def put(self, result: DailyResult, moderation_due: int | None = None) -> bool:
        """Keeps whichever has had more rulings, this or the one stored. False on a conflict."""
        key, board = keys.results_of(result.player), result.board
        stored = await self._database.call("HGET", key, board)
        if stored and codec.decode(stored, DailyResult).rulings >= result.rulings:
            return True
        if result.time_ms is not None:
            index = keys.result_index(result.race)
            await self._database.call("HSET", index, result.race, f"{result.player} {board}")
        transaction = self._players.transaction_for(result.player)
        transaction.expect(stored, "HGET", key, board)
        transaction.add("HSET", key, board, codec.encode(result, over=stored))
        self._players.keep_for_good(transaction, result.player)
        if moderation_due is not None:
            self._players.note_moderation(transaction, result.player, moderation_due)
        return await self._database.commit(transaction)

    async def unindex(self, result: DailyResult) -> None:
        await self._database.call("HDEL", keys.result_index(result.race), result.race)

    async def erase(self, player_id: str) -> None:
        await self._database.call("DEL", keys.results_of(player_id))
