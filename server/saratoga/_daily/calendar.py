"""Daily deals beyond today: a player's month, closed days, and the tables of weeks and months."""

from collections import Counter
from dataclasses import dataclass
from functools import partial

from async_lru import alru_cache

from saratoga._daily.rules import PLACES_WITH_POINTS, PeriodStanding, board_name, period_standings
from saratoga._daily.store.leaderboards import CACHE_LIFE_S, Leaderboards
from saratoga._daily.store.results import Results
from saratoga._daily.wire import CalendarDay, DayResult, PeriodRow, PeriodTable
from saratoga._platform.days import day_closes_at, day_number
from saratoga._platform.errors import Forbidden
from saratoga._platform.tasks import run_all
from saratoga._players.rules import Player
from saratoga._players.store.players import Players
from saratoga._races.casual import CasualRaces
from saratoga._races.dealer import Dealer
from saratoga._races.rules.policies import Daily
from saratoga._races.rules.race import Race
from saratoga._races.store.deals import Deals
from saratoga_engine import shipped_deals


@dataclass
class DailyCalendar:
    _players: Players
    _results: Results
    _leaderboards: Leaderboards
    _deals: Deals
    _casual: CasualRaces
    _dealer: Dealer

    def __post_init__(self) -> None:
        self._cached_standings = alru_cache(ttl=CACHE_LIFE_S)(self._standings)

    async def days(
        self, game: str, days: list[str], reader: Player | None, now: int
    ) -> list[CalendarDay]:
        boards = [board_name(game, day) for day in days]
        results = await self._results.on_boards(reader.id, boards) if reader else []
        played = {
            result.day: DayResult(result.time_ms if result.counts_as_win else None, result.home)
            for result in results
            if result
        }
        return [CalendarDay(day, now >= day_closes_at(day), played.get(day)) for day in days]

    async def practise(self, player: Player, game: str, day: str, now: int) -> Race:
        if now < day_closes_at(day):
            raise Forbidden("A day's deal can be played unranked once the day has closed.")
        # A day that nobody played has no deal, so it gets a shipped one, the same for everyone.
        shipped = shipped_deals(game)
        deal = await self._deals.daily(game, day) or shipped[day_number(day) % len(shipped)]
        secret = await self._dealer.secret_dailies(game, now)
        daily = Race("", game, deal, Daily.kind, 1, 0, [], now, day=day)
        daily.secret_until = secret.get(deal, day_closes_at(day))
        return await self._casual.practise(player, daily)

    async def table(
        self,
        game: str,
        days: list[str],
        page: tuple[int, int],
        reader: Player | None,
        now: int,
        *,
        established: bool = False,
    ) -> PeriodTable:
        """With `established`, each day is scored without its newcomers, who so take no points."""
        boards = tuple(board_name(game, day) for day in days)
        stamps = await run_all(map(self._leaderboards.stamp, boards))
        standings = await self._cached_standings(boards, established, *stamps)
        offset, limit = page
        sharers = Counter(row.rank for row in standings)
        own = await self._rows([r for r in standings if reader and r.player == reader.id], sharers)
        if reader and established and not own and not reader.established:
            own = await self._row_left_out(boards, reader, standings)
        rows = await self._rows(standings[offset : offset + limit], sharers)
        return PeriodTable(
            game, days[0], days[-1], len(standings), rows, next(iter(own), None), now
        )

    async def _standings(
        self, boards: tuple[str, ...], established: bool, *_: object
    ) -> list[PeriodStanding]:
        """Further arguments only key the cache."""
        leaders = partial(self._leaderboards.leaders, established=established)
        return period_standings(await run_all(leaders(b, PLACES_WITH_POINTS) for b in boards))

    async def _row_left_out(
        self, boards: tuple[str, ...], newcomer: Player, standings: list[PeriodStanding]
    ) -> list[PeriodRow]:
        """The points that a newcomer's wins would earn among the established, if any."""
        results = await self._results.on_boards(newcomer.id, list(boards))
        wins = [result for result in results if result and result.counts_as_win]
        indexes = await run_all(self._leaderboards.index_of(win, established=True) for win in wins)
        scoring = [index for index in indexes if index is not None and index < PLACES_WITH_POINTS]
        points = sum(PLACES_WITH_POINTS - index for index in scoring)
        rank = 1 + sum(row.points > points for row in standings)
        sharers = Counter({rank: 1 + sum(row.points == points for row in standings)})
        row = PeriodStanding(rank, newcomer.id, points, len(scoring))
        return await self._rows([row] if scoring else [], sharers)

    async def _rows(
        self, standings: list[PeriodStanding], sharers: Counter[int]
    ) -> list[PeriodRow]:
        players = await self._players.look_up([row.player for row in standings])
        return [
            PeriodRow(rank, p.id, p.name, p.tag, p.established, points, days, sharers[rank] > 1)
            for (rank, _, points, days), p in zip(standings, players, strict=True)
        ]
