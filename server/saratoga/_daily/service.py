"""The daily deal: one attempt each, and its result carried to the day's leaderboard."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from saratoga._daily.rules import DailyResult, board_name
from saratoga._daily.store.leaderboards import set_row
from saratoga._daily.store.results import Results
from saratoga._platform.bus import Bus
from saratoga._platform.days import HOUR_MS, day_closes_at, day_of
from saratoga._platform.redis.database import Database
from saratoga._platform.redis.fences import fenced
from saratoga._platform.tasks import until_committed
from saratoga._players.rules import AccountChanged, Player, check_may_be_ranked
from saratoga._players.store.players import Players
from saratoga._races.dealer import Dealer
from saratoga._races.drafts import Drafts
from saratoga._races.rules.policies import Daily
from saratoga._races.rules.race import Event, Race
from saratoga._races.service import Races
from saratoga_engine import GAMES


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
        self, player: Player, game: str, day: str, closes_at: int, club: str | None = None
    ) -> str:
        """The player's one race on that day's deal. Leaving before its start does not spend it."""
        check_may_be_ranked(player)
        deal = await self._dealer.daily(game, day, club)
        edit = await self._drafts.new(Daily.kind, game, deal, 1, player)
        race, board = edit.race, board_name(club or game, day)
        await self._bus.publish(AttemptProposed(player.id, board))
        race.id = await self._results.claim_attempt(player.id, board, closes_at - edit.now)
        race.day, race.secret_until, race.club = day, closes_at, club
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
        """Stores the result with the player's own, then copies it to the leaderboard."""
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
            result = await self._results.on_board(player_id, board)
            if result is None:
                return True
            [player] = await self._players.look_up([player_id])
            shown = account.good and result.review == "listed"
            set_row(transaction, result, shown=shown, established=player.established)
            if not await self._database.commit(transaction):
                return False
            await self._bus.publish(RowChanged(result))
            return True

        await until_committed(copy)

    async def follow_account(self, change: AccountChanged) -> None:
        player_id, account = change
        for result in await self._results.all_of(player_id):
            await self.update_row(player_id, result.board, moderating=True)
            if not account.exists:
                await self._results.unindex(result)
        if not account.exists:
            await self._results.erase(player_id)
