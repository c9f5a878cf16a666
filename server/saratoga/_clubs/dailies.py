"""A club's own deal of the day, and the monthly seasons that its results add up to."""

from dataclasses import dataclass
from typing import NamedTuple

from saratoga._clubs.rules.club import Club, ClubDay
from saratoga._clubs.rules.local_time import add_days
from saratoga._clubs.rules.season import DayScore, SeasonTotal, Title, month_of, title_of
from saratoga._clubs.service import Clubs
from saratoga._clubs.store.clubs import ClubEdit, ClubStore
from saratoga._clubs.store.seasons import SeasonStore
from saratoga._clubs.wire import ClubToday, PastSeason, Played, SeasonRow
from saratoga._daily.leaderboards import Day
from saratoga._daily.rules import DailyResult, board_name
from saratoga._daily.service import Dailies, RowChanged
from saratoga._daily.store.results import Results
from saratoga._platform.errors import BadMessage, Forbidden
from saratoga._platform.redis.database import Database
from saratoga._players.rules import Player, check_may_be_ranked
from saratoga._players.store.players import Players
from saratoga._players.wire import Account
from saratoga._races.service import Races


class Season(NamedTuple):
    days: dict[str, dict[str, DayScore]]
    totals: list[SeasonTotal]
    over: bool


@dataclass
class ClubDailies:
    _database: Database
    _store: ClubStore
    _players: Players
    _results: Results
    _races: Races
    _clubs: Clubs
    _dailies: Dailies

    def __post_init__(self) -> None:
        self._seasons = SeasonStore(self._database)

    async def attempt(self, club: Club, player: Player) -> str:
        def open_today(edit: ClubEdit) -> None:
            edit.club.last_opened = edit.club.today(edit.now)

        check_may_be_ranked(player)
        if club.today(await self._database.now()) != club.last_opened:
            club = await self._clubs.update(club.id, open_today)
        day = club.last_opened
        assert day is not None
        played, own = await self._played(club, player.id, day.day)
        if played and not own:
            raise Forbidden("You have already played today's deal on your other device.")
        return await self._dailies.attempt(
            player, day.game, day.day, day.closes_at, club.id, day.difficulty
        )

    async def today(self, club: Club, player_id: str, now: int) -> ClubToday:
        day = club.today(now)
        played, attempt = await self._played(club, player_id, day.day)
        times = (day.ends_at, day.closes_at)
        return ClubToday(day.day, day.game, *times, played, attempt, day.difficulty)

    async def _played(
        self, club: Club, player_id: str, day: str
    ) -> tuple[Played | None, str | None]:
        """How an open day stands for the member, and their race if this account played it."""
        board = board_name(club.id, day)
        [race_id] = await self._results.attempts(player_id, [board])
        race = await self._races.find(race_id)
        if race and race.started and not race.over:
            return "playing", race.id
        result = await self._results.on_board(player_id, board)
        if result and result.played_by:
            won = result.time_ms is not None and result.review != "struck"
            return "won" if won else "lost", None
        if race is None or not race.started:
            return None, None
        won = race.seats[0].status == "won" and not race.seats[0].struck
        return "won" if won else "lost", race.id

    async def days_played(self, club_id: str, player_id: str) -> list[DailyResult]:
        results = await self._results.all_of(player_id)
        return [result for result in results if result.club == club_id and not result.second]

    async def hand_over(self, club: Club, giver: str, taker: str) -> None:
        if day := club.last_opened:
            # Reading a race delivers its result, if a dead process left that undone.
            boards = [board_name(club.id, each) for each in (add_days(day.day, -1), day.day)]
            attempts = await self._results.attempts(giver, boards)
            await self._races.find_all(list(filter(None, attempts)))
        await self._dailies.hand_over(club.id, giver, taker)

    async def day(self, club: Club, day: str) -> Day:
        try:
            [terms] = await self._store.opened(club.id, [day]) or [club.unopened(day)]
        except OverflowError:
            raise BadMessage("That day is too far off.") from None
        return Day(club.id, terms.game, day, terms.ends_at, terms.closes_at)

    async def season(self, club: Club, month: str, now: int) -> Season:
        opened = await self._opened_in(club, month)
        scored = await self._seasons.scored(club.id, month, [day.day for day in opened])
        over = month < month_of(club.today(now).day) and all(now >= d.closes_at for d in opened)
        return Season(scored.days, scored.totals, over)

    async def rows(self, totals: list[SeasonTotal]) -> list[SeasonRow]:
        players = await self._players.look_up([total.player for total in totals])
        return [
            SeasonRow(
                t.rank, p.id, p.name, p.tag, t.points, t.played, t.wins, t.time_ms, t.tie_break
            )
            for t, p in zip(totals, players, strict=True)
        ]

    async def uncached_rows(self, club: Club, month: str) -> list[SeasonRow]:
        """For reading every month once, which would only fill the cache."""
        days = [day.day for day in await self._opened_in(club, month)]
        scored = await SeasonStore(self._database).scored(club.id, month, days)
        return await self.rows(scored.totals)

    async def _opened_in(self, club: Club, month: str) -> list[ClubDay]:
        return await self._store.opened(club.id, [f"{month}-{n:02d}" for n in range(1, 32)])

    async def months(self, club_id: str) -> list[str]:
        """Those with a day that was opened, newest first."""
        days = await self._store.opened_days(club_id)
        return sorted(set(map(month_of, days)), reverse=True)

    async def past_seasons(self, club: Club, now: int) -> list[PastSeason]:
        """Newest first."""
        titles, seasons = await self._seasons.titles(club.id), []
        for month in await self.months(club.id):
            if month >= month_of(club.today(now).day):
                continue
            if title := titles.get(month) or await self._award(club, month, now):
                players = await self._players.look_up(title.players)
                players = await self._players.shown(players, club.id)
                champions = [Account(p.id, p.name, p.tag) for p in players]
                seasons.append(PastSeason(month, champions, title.points))
        return seasons

    async def _award(self, club: Club, month: str, now: int) -> Title | None:
        """Works out and stores a month's title. None while its last day is open."""
        changes = await self._seasons.changes(club.id, month)
        season = await self.season(club, month, now)
        if not season.over:
            return None
        title = title_of(season.totals)
        await self._seasons.keep_title(club.id, month, title, changes)
        return title

    async def follow_row(self, change: RowChanged) -> None:
        result = change.result
        if result.club is None:
            return
        if await self._store.club(result.club):
            await self._seasons.forget_title(result.club, month_of(result.day))
        else:  # The attempt ended after its club was deleted.
            await self._seasons.erase_board(result.board)

    async def erase(self, club_id: str) -> None:
        for day in await self._store.opened_days(club_id):
            await self._seasons.erase_board(board_name(club_id, day))
