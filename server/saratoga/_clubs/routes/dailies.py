"""Routes for a club's deal of the day, its leaderboards and its seasons."""

import asyncio
import calendar
from collections.abc import Callable

from aiohttp import web
from msgspec.structs import replace

from saratoga._clubs.dailies import ClubDailies
from saratoga._clubs.routes.clubs import AsMember
from saratoga._clubs.rules.season import DayScore, month_of, parse_month
from saratoga._clubs.wire import ClubSeason, PastSeasons, SeasonRow
from saratoga._daily.leaderboards import LeaderboardReader
from saratoga._daily.routes import day_in_path
from saratoga._daily.rules import board_name
from saratoga._daily.spreadsheet import attempts, day_sheet
from saratoga._daily.store.leaderboards import Leaderboards
from saratoga._daily.wire import Leaderboard
from saratoga._platform.http.parameters import (
    Flag,
    Now,
    Page,
    Spreadsheet,
    WantsCsv,
    Whole,
    spreadsheet,
)
from saratoga._platform.http.requests import spend, spend_shared
from saratoga._platform.http.routing import Routes
from saratoga._platform.limits import RENDERINGS
from saratoga._platform.spreadsheet import Duration
from saratoga._platform.wire import Created
from saratoga._players.spreadsheet import Columns, standings_sheet
from saratoga._players.store.players import Players
from saratoga._races.parameters import NEW_RACES

routes = Routes()


@routes("POST /api/clubs/{id}/daily")
async def play_club_daily(request: web.Request, dailies: ClubDailies, visit: AsMember) -> Created:
    await spend_shared(request, NEW_RACES)
    return Created(await dailies.attempt(visit.club, visit.player))


@routes("GET /api/clubs/{id}/leaderboard/{day}")
async def get_club_leaderboard(
    request: web.Request,
    dailies: ClubDailies,
    reader: LeaderboardReader,
    tables: Leaderboards,
    players: Players,
    visit: AsMember,
    page: Page,
    as_csv: WantsCsv,
    now: Now,
    established: Flag = False,
) -> Leaderboard | Spreadsheet:
    club = visit.club
    day = await dailies.day(club, day_in_path(request, club.today(now).day))
    if as_csv:
        spend(request, RENDERINGS)
        board = board_name(club.id, day.day)
        total = sum(await tables.totals(board, established=established))
        rows = await attempts(tables, board, day.game, total, established=established)
        return day_sheet(f"{club.name}, daily deal", day.day, await players.shown(rows, club.id))
    read = await reader.read(day, *page, now, visit.player, established=established)
    entries, unfinished, [you], [your_unfinished] = await asyncio.gather(
        players.shown(read.entries, club.id),
        players.shown(read.unfinished, club.id),
        players.shown([read.you], club.id),
        players.shown([read.your_unfinished], club.id),
    )
    return replace(
        read, entries=entries, unfinished=unfinished, you=you, your_unfinished=your_unfinished
    )


@routes("GET /api/clubs/{id}/season/{month}")
async def get_season(
    request: web.Request,
    dailies: ClubDailies,
    players: Players,
    visit: AsMember,
    as_csv: WantsCsv,
    now: Now,
    offset: Whole = 0,
    limit: Whole = 10**9,
) -> ClubSeason | Spreadsheet:
    club, asked = visit.club, request.match_info["month"]
    month = month_of(club.today(now).day) if asked == "current" else parse_month(asked)
    days, totals, over = await dailies.season(club, month, now)
    if as_csv:
        spend(request, RENDERINGS)
        name = f"{club.name}, season of {_month_name(month)} {month[:4]}, {club.today(now).day}"
        rows = await players.shown(await dailies.rows(totals), club.id)
        return standings_sheet(name, _season_columns(days), rows)
    own = [total for total in totals if total.player == visit.player.id]
    rows = await players.shown(await dailies.rows(own + totals[offset : offset + limit]), club.id)
    you = rows[0] if own else None
    return ClubSeason(month, over, list(days), len(totals), rows[len(own) :], you)


def _season_columns(days: dict[str, dict[str, DayScore]]) -> Columns[SeasonRow]:
    def points_on(day: str) -> Callable[[SeasonRow], int | None]:
        return lambda row: score.points if (score := days[day].get(row.player)) else None

    return {
        "Points": lambda row: row.points,
        "Days played": lambda row: row.played,
        "Days won": lambda row: row.wins,
        "Total time": lambda row: Duration(row.time_ms),
        **{day: points_on(day) for day in days},
    }


def _month_name(month: str) -> str:
    return calendar.month_name[int(month[5:])]


@routes("GET /api/clubs/{id}/seasons")
async def list_past_seasons(
    request: web.Request, dailies: ClubDailies, visit: AsMember, as_csv: WantsCsv, now: Now
) -> PastSeasons | Spreadsheet:
    club = visit.club
    seasons = await dailies.past_seasons(club, now)
    if not as_csv:
        return PastSeasons(seasons)
    spend(request, RENDERINGS)
    # Year and month apart, since a spreadsheet would show "June 2030" as Jun-30.
    header = ["Year", "Month", "Champion", "Points", "Tag", "Player ID"]
    rows = (
        [int(season.month[:4]), _month_name(season.month), one.name, season.points, one.tag, one.id]
        for season in seasons
        for one in season.champions
    )
    return spreadsheet(f"{club.name}, champions, {club.today(now).day}", header, rows)
