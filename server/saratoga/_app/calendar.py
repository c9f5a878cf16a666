"""Daily deals beyond today: a player's month, closed days, and the tables of weeks and months."""

from collections import Counter

from saratoga._app.casual import CasualRaces
from saratoga._app.dealer import Dealer
from saratoga._base.caching import SharedReads
from saratoga._base.errors import Forbidden
from saratoga._base.tasks import run_all
from saratoga._domain.days import day_closes_at, day_number
from saratoga._domain.periods import PLACES_WITH_POINTS, Standing, period_standings
from saratoga._domain.policies import Daily
from saratoga._domain.race import Player, Race
from saratoga._domain.results import board_name
from saratoga._protocol.progress import CalendarDay, DayResult, PeriodRow, PeriodTable
from saratoga._store import Store
from saratoga_engine import shipped_deals

_TABLE_LIFE_S = 30  # Shorter than a leaderboard's stamp lasts, so that no change passes unseen.


class DailyCalendar:
    def __init__(self, store: Store, casual: CasualRaces, dealer: Dealer) -> None:
        self._store = store
        self._casual = casual
        self._dealer = dealer
        self._tables: SharedReads[list[Standing]] = SharedReads(_TABLE_LIFE_S)

    async def days(
        self, game: str, days: list[str], reader: Player | None, now: int
    ) -> list[CalendarDay]:
        boards = [board_name(game, day) for day in days]
        results = await self._store.results.on_boards(reader.id, boards) if reader else []
        played = {
            result.day: DayResult(result.time_ms if result.counts_as_win else None, result.home)
            for result in results
            if result
        }
        return [CalendarDay(day, now >= day_closes_at(day), played.get(day)) for day in days]

    async def practise(self, player: Player, game: str, day: str, now: int) -> Race:
        if now < day_closes_at(day):
            raise Forbidden("A day's deal can be played unranked once the day has closed.")
        # A day that nobody played has no number. Deriving one stores nothing, and spends none.
        shipped = shipped_deals(game)
        deal = await self._store.deals.daily(game, day) or shipped[day_number(day) % len(shipped)]
        secret = await self._dealer.secret_dailies(game, now)
        daily = Race("", game, deal, Daily.kind, 1, 0, [], now, day=day)
        daily.secret_until = secret.get(deal, day_closes_at(day))
        return await self._casual.practise(player, daily)

    async def table(
        self, game: str, days: list[str], page: tuple[int, int], reader: Player | None, now: int
    ) -> PeriodTable:
        leaderboards, boards = self._store.leaderboards, [board_name(game, day) for day in days]

        async def add_up() -> list[Standing]:
            leaders = (leaderboards.leaders(board, PLACES_WITH_POINTS) for board in boards)
            return period_standings(await run_all(leaders))

        stamps = await run_all(map(leaderboards.stamp, boards))
        standings = await self._tables.get((*boards, *stamps), add_up)
        offset, limit = page
        sharers = Counter(row.rank for row in standings)
        own = await self._rows([r for r in standings if reader and r.player == reader.id], sharers)
        rows = await self._rows(standings[offset : offset + limit], sharers)
        return PeriodTable(
            game, days[0], days[-1], len(standings), rows, next(iter(own), None), now
        )

    async def _rows(self, standings: list[Standing], sharers: Counter[int]) -> list[PeriodRow]:
        players = await self._store.players.look_up([row.player for row in standings])
        return [
            PeriodRow(row.rank, p.id, p.name, p.tag, row.points, row.days, sharers[row.rank] > 1)
            for row, p in zip(standings, players, strict=True)
        ]
