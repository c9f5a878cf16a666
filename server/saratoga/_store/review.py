"""What is done to results and accounts afterwards: striking, restoring, banning, deleting."""

from contextlib import suppress
from typing import Any

from saratoga._base.errors import NoSuchRace, Refusal
from saratoga._domain import seating
from saratoga._domain.standings import places
from saratoga._store import keys
from saratoga._store.driver.database import Database, Transaction
from saratoga._store.leaderboard import DailyResult, Leaderboard, write_result
from saratoga._store.players import Players
from saratoga._store.races import Edit, Races
from saratoga._store.ratings import Ratings
from saratoga_engine import GAMES


class Review:
    def __init__(
        self,
        database: Database,
        races: Races,
        players: Players,
        leaderboard: Leaderboard,
        ratings: Ratings,
    ) -> None:
        self._database = database
        self._races = races
        self._players = players
        self._leaderboard = leaderboard
        self._ratings = ratings

    async def held(self) -> list[dict[str, Any]]:
        rows = []
        for race_id in await self._database.call("ZRANGE", keys.HELD, 0, -1):
            if result := await self._leaderboard.result(race_id):
                where = (race_id, "daily", result.game)
                rows.append((*where, result.player, result.time_ms, result.move_count))
            elif race := await self._races.find(race_id):
                rows += [
                    (race_id, "match", race.game, seat.id, seat.last_move_ms, seat.move_count)
                    for seat in race.seats
                    if seat.held
                ]
            else:
                await self._database.call("ZREM", keys.HELD, race_id)
        fields = ("race", "kind", "game", "player", "time_ms", "move_count")
        players = await self._players.look_up([row[3] for row in rows])
        return [
            dict(zip(fields, row, strict=True)) | {"name": player.name, "tag": player.tag}
            for row, player in zip(rows, players, strict=True)
        ]

    async def rule_on(self, race_id: str, *, counts: bool) -> None:
        """Restores or strikes the ranked result of a race. Ruling the same twice is harmless."""
        result = await self._leaderboard.result(race_id)

        async def rule(edit: Edit) -> None:
            race = edit.race
            if result is not None:
                await self._rule_on_daily(result, counts, edit.transaction)
            elif race.kind == "match" and race.state == "over":
                change = self._ratings.apply if counts else self._ratings.take_back
                await change(race, edit.transaction)
                edit.transaction.add("ZREM", keys.HELD, race_id)
            else:
                raise Refusal("not_found", "That race has no ranked result.")
            for seat, place in zip(race.seats, places(race), strict=True):
                seat.held = place == 1 and not counts

        try:
            await self._races.update(race_id, rule)
        except NoSuchRace:
            if result is None:
                raise
            transaction = Transaction()
            await self._rule_on_daily(result, counts, transaction)
            await self._database.commit(transaction)

    async def _rule_on_daily(self, result: DailyResult, counts: bool, to: Transaction) -> None:
        if counts and not await self._players.expect_in_good_standing(result.player, to):
            raise Refusal("forbidden", "That player is banned. Lift the ban first.")
        result.review = "listed" if counts else "struck"
        write_result(to, result)
        to.add("ZREM", keys.HELD, result.race)

    async def rename(self, player_id: str, name: str) -> None:
        await self._players.rename(player_id, name)
        for race in await self._races.played_by(player_id, limit=10):
            if race.state != "over":
                with suppress(NoSuchRace):
                    await self._races.announce(race.id)

    async def ban(self, player_id: str) -> None:
        """Locks the account, and takes it off the tables in a way that `unban` can reverse."""
        await self._players.set_banned(player_id, banned=True)
        await self._database.commit(await self._withdraw(player_id))

    async def unban(self, player_id: str) -> None:
        await self._players.set_banned(player_id, banned=False)
        transaction = Transaction()
        for result in await self._leaderboard.results_of(player_id):
            write_result(transaction, result)
        for game, skill in (await self._ratings.of(player_id)).items():
            transaction.add("ZADD", keys.top(game), skill.mu, player_id)
        await self._database.commit(transaction)

    async def delete_account(self, player_id: str) -> None:
        transaction = await self._withdraw(player_id)
        for result in await self._leaderboard.results_of(player_id):
            transaction.add("HDEL", keys.RESULTS, result.race)
            transaction.add("ZREM", keys.HELD, result.race)
        for game in GAMES:
            transaction.add("HDEL", keys.skills(game), player_id)
            transaction.add("DEL", keys.met_by(player_id, game), keys.match_of(player_id, game))
        for key in (keys.player, keys.wins_of, keys.races_of):
            transaction.add("DEL", key(player_id))
        await self._database.commit(transaction)

    async def _withdraw(self, player_id: str) -> Transaction:
        """Resigns the player's games, and returns the writes that take them off every table."""
        for race in await self._races.played_by(player_id):
            if race.state != "over":
                with suppress(NoSuchRace):
                    await self._races.update(
                        race.id, lambda edit: seating.resign(edit.race, player_id, edit.now)
                    )
        transaction = Transaction()
        for result in await self._leaderboard.results_of(player_id):
            transaction.add("ZREM", keys.leaderboard(result.game, result.day), result.row)
        for game in GAMES:
            transaction.add("ZREM", keys.top(game), player_id)
        return transaction
