"""The daily deal: one attempt each, and its result carried to the day's leaderboard."""

from collections.abc import Awaitable, Callable
from typing import Literal

from saratoga._app.dealer import Dealer
from saratoga._app.drafts import Drafts
from saratoga._app.matchmaking import check_may_be_ranked
from saratoga._app.races import Races
from saratoga._base.tasks import until_committed
from saratoga._domain.days import HOUR_MS, day_closes_at, day_of
from saratoga._domain.policies import Daily, policy_of
from saratoga._domain.race import Event, EventType, Player, Race
from saratoga._domain.results import DailyResult, board_name
from saratoga._store import Store
from saratoga._store.fences import fenced
from saratoga._store.leaderboards import set_row
from saratoga_engine import GAMES


class Dailies:
    def __init__(self, store: Store, races: Races, drafts: Drafts, dealer: Dealer) -> None:
        self._store = store
        self._races = races
        self._drafts = drafts
        self._dealer = dealer
        # Told whenever a row may have changed.
        self.row_hooks: list[Callable[[DailyResult], Awaitable[None]]] = []
        for event_type in (EventType.FINISHED, EventType.RULED):
            races.on(event_type, self._record, when=lambda race: policy_of(race).on_leaderboard)

    async def today(self, player: Player, game: str) -> str:
        day = day_of(await self._store.database.now())
        return await self.attempt(player, game, day, day_closes_at(day))

    async def attempt(
        self, player: Player, game: str, day: str, closes_at: int, club: str | None = None
    ) -> str:
        """The player's one race on that day's deal. One given up before its start comes back."""
        check_may_be_ranked(player)
        deal = await self._dealer.daily(game, day, club)
        edit = await self._drafts.new(Daily.kind, game, deal, 1, player)
        race, board = edit.race, board_name(club or game, day)
        race.id = await self._store.results.claim_attempt(player.id, board, closes_at - edit.now)
        race.day, race.secret_until, race.club = day, closes_at, club
        race.hints, race.time_limit_s = True, HOUR_MS // 1000
        await self._races.create(edit)
        return race.id

    async def played_today(self, player_id: str) -> dict[str, Literal["won", "playing", "lost"]]:
        day = day_of(await self._store.database.now())
        boards = [board_name(game, day) for game in GAMES]
        attempts = await self._store.results.attempts(player_id, boards)
        return {
            race.game: "won"
            if race.seats[0].status == "won"
            else "lost"
            if race.over
            else "playing"
            for race in await self._races.find_all(list(filter(None, attempts)))
            if race.started
        }

    async def _record(self, race: Race, event: Event) -> None:
        await self.save(DailyResult.of(race, race.seat_of(event.player)))

    async def save(self, result: DailyResult) -> None:
        """To the player's own record, and from there to the leaderboard."""
        store = self._store
        ruled = result.rulings > 0

        async def put() -> bool:
            if not (await store.players.standing(result.player)).exists:
                return True
            # After a ruling, a deadline has the row mended even if this process dies.
            return await store.results.put(
                result, store.database.estimated_now() if ruled else None
            )

        await until_committed(put)
        await self.update_row(result.player, result.board, moderating=ruled)

    async def update_row(self, player_id: str, board: str, *, moderating: bool) -> None:
        """Makes the leaderboard agree with the player's record and standing."""
        store = self._store

        async def copy() -> bool:
            transaction = await fenced(store.database, board, moderating=moderating)
            standing = await store.players.standing(player_id)
            result = await store.results.on_board(player_id, board)
            if result is None:
                return True
            set_row(transaction, result, shown=standing.good and result.review == "listed")
            if not await store.database.commit(transaction):
                return False
            for hook in self.row_hooks:
                await hook(result)
            return True

        await until_committed(copy)
