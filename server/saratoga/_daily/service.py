"""The daily deal: one attempt each, and its result carried to the day's leaderboard."""

from dataclasses import dataclass
from itertools import groupby
from typing import Literal, NamedTuple

from saratoga._daily.rules import DailyResult, board_name
from saratoga._daily.store.leaderboards import set_row
from saratoga._daily.store.results import Results, remove_results
from saratoga._platform.bus import Bus
from saratoga._platform.days import HOUR_MS, day_closes_at, day_of
from saratoga._platform.redis.database import Database
from saratoga._platform.redis.fences import fenced
from saratoga._platform.tasks import run_all, until_committed
from saratoga._players.rules import AccountChanged, Player, check_may_be_ranked
from saratoga._players.store.players import Players
from saratoga._races.dealer import Dealer
from saratoga._races.drafts import Drafts
from saratoga._races.rules.policies import Daily
from saratoga._races.rules.race import Event, Race
from saratoga._races.service import Races
from saratoga_engine import GAMES, Difficulty


class RowChanged(NamedTuple):
    """On the bus, when a result's row may have been added to its leaderboard or taken off it."""

    result: DailyResult


class AttemptProposed(NamedTuple):
    """On the bus, before a player is given their race on a day's deal. Raise to refuse."""

    player_id: str
    board: str


@dataclass
class Dailies:
    _database: Database
    _bus: Bus
    _players: Players
    _results: Results
    _races: Races
    _drafts: Drafts
    _dealer: Dealer

    async def today(self, player: Player, game: str) -> str:
        day = day_of(await self._database.now())
        return await self.attempt(player, game, day, day_closes_at(day))

    async def attempt(
        self,
        player: Player,
        game: str,
        day: str,
        closes_at: int,
        club: str | None = None,
        difficulty: Difficulty | None = None,
    ) -> str:
        """The player's one race on that day's deal. Leaving before its start does not spend it."""
        check_may_be_ranked(player)
        deal = await self._dealer.daily(game, day, club, difficulty)
        edit = await self._drafts.new(Daily.kind, game, deal, 1, player)
        race, board = edit.race, board_name(club or game, day)
        await self._bus.publish(AttemptProposed(player.id, board))
        race.id = await self._results.claim_attempt(player.id, board, closes_at - edit.now)
        race.day, race.secret_until, race.club = day, closes_at, club
        race.difficulty, race.graded = difficulty, difficulty is not None
        race.hints, race.time_limit_s = True, HOUR_MS // 1000
        await self._races.create(edit)
        return race.id

    async def played_today(self, player_id: str) -> dict[str, Literal["won", "playing", "lost"]]:
        day = day_of(await self._database.now())
        boards = [board_name(game, day) for game in GAMES]
        attempts = await self._results.attempts(player_id, boards)
        return {
            race.game: "won"
            if race.seats[0].status == "won" and not race.seats[0].struck
            else "lost"
            if race.over
            else "playing"
            for race in await self._races.find_all(list(filter(None, attempts)))
            if race.started
        }

    async def record(self, race: Race, event: Event) -> None:
        await self.save(DailyResult.of(race, race.seat_of(event.player)))

    async def save(self, result: DailyResult) -> None:
        """Stores the result with its holder's own, then copies it to the leaderboard."""
        if not result.club:
            await self._save(result)
            return
        holder = await self._results.holder_of(result.race)
        if holder is None and result.rulings:
            return  # A win that has gone with its holder's account, or with its club.
        await self._save(result := result.handed_to(holder or result.player))
        if (holder := await self._results.holder_of(result.race)) not in (None, result.player):
            await self._move(result.board, result.player, holder)  # It was handed over meanwhile.

    async def _save(self, result: DailyResult) -> None:
        ruled = result.rulings > 0

        async def put() -> bool:
            if not (await self._players.account_state(result.player)).exists:
                return True
            # A ruling also sets a deadline, so the row is updated even if this process dies.
            return await self._results.put(
                result, self._database.estimated_now() if ruled else None
            )

        await until_committed(put)
        moderating = ruled or result.review == "held"
        await self.update_row(result.player, result.board, moderating=moderating)

    async def update_row(self, player_id: str, board: str, *, moderating: bool) -> None:
        """Makes the leaderboard agree with the player's result and account."""

        async def copy() -> bool:
            transaction = await fenced(self._database, board, moderating=moderating)
            account = await self._players.account_state(player_id)
            if not (results := await self._results.all_on(player_id, board)):
                return True
            [player] = await self._players.look_up([player_id])
            for result in results:
                shown = account.good and result.review == "listed"
                set_row(transaction, result, shown=shown, established=player.established)
            if not await self._database.commit(transaction):
                return False
            await self._bus.publish(RowChanged(results[0]))
            return True

        await until_committed(copy)

    async def hand_over(self, club: str, giver: str, taker: str) -> None:
        """Passes on every result in the club. If it is cut off, it can be run again."""

        async def move_month(boards: list[str]) -> None:
            for board in boards:
                await self._move(board, giver, taker)

        moved = [r for r in await self._results.all_of(taker) if r.moved_from == giver]
        boards = {r.board for r in await self._results.all_of(giver) + moved if r.club == club}
        # A month's results are stored together, so only those of different months move at once.
        months = groupby(sorted(boards), lambda board: board.rpartition("-")[0])
        await run_all([move_month(list(month)) for _, month in months])

    async def _move(self, board: str, giver: str, taker: str) -> None:
        async def attempt() -> bool:
            results = await self._results.all_on(giver, board)
            for moved in (result.handed_to(taker) for result in results):
                if not await self._results.put(moved):
                    return not (await self._players.account_state(taker)).exists
                await self._results.index(moved)
            return await remove_results(self._database, giver, board, results)

        await until_committed(attempt)
        await self.update_row(taker, board, moderating=True)

    async def follow_account(self, change: AccountChanged) -> None:
        player_id, account = change
        for result in await self._results.all_of(player_id):
            await self.update_row(player_id, result.board, moderating=True)
            if not account.exists:
                await self._results.unindex(result)
        if not account.exists:
            await self._results.erase(player_id)
