"""Routes for the daily deal, and for the tables of days, weeks and months."""

from collections.abc import Callable
from typing import TypeVar

from aiohttp import web

from saratoga._daily.calendar import DailyCalendar
from saratoga._daily.leaderboards import Day, LeaderboardReader
from saratoga._daily.rules import days_of_period
from saratoga._daily.service import Dailies
from saratoga._daily.spreadsheet import MAX_PUBLIC_ROWS, period_sheet, public_day_sheet
from saratoga._daily.store.leaderboards import Leaderboards
from saratoga._daily.wire import Leaderboard, PeriodTable
from saratoga._platform.days import day_closes_at, day_ends_at, day_of, parse_day
from saratoga._platform.errors import BadMessage
from saratoga._platform.http.parameters import Flag, Now, Page, Spreadsheet, Token, WantsCsv
from saratoga._platform.http.routing import Routes
from saratoga._platform.redis.database import Database
from saratoga._platform.wire import Created
from saratoga._players.parameters import Visitor
from saratoga._players.store.players import Players
from saratoga._races.parameters import Opener, PathGame

routes = Routes()
Parsed = TypeVar("Parsed")


def parsed(parse: Callable[[str], Parsed], text: str) -> Parsed:
    try:
        return parse(text)
    except ValueError as error:
        raise BadMessage(str(error)) from None


def day_in_path(request: web.Request, today: str) -> str:
    day = request.match_info["day"]
    return today if day == "today" else parsed(parse_day, day)


@routes("POST /api/daily/{game}")
async def play_daily(dailies: Dailies, player: Opener, game: PathGame) -> Created:
    return Created(await dailies.today(player, game))


@routes("POST /api/daily/{game}/{day}/practice", status=201)
async def practise_closed_day(
    request: web.Request, calendar: DailyCalendar, game: PathGame, player: Opener, now: Now
) -> Created:
    race = await calendar.practise(player, game, day_in_path(request, day_of(now)), now)
    return Created(race.id)


@routes("GET /api/leaderboard/{game}/{day}")
async def get_leaderboard(
    request: web.Request,
    leaderboards: LeaderboardReader,
    database: Database,
    players: Players,
    game: PathGame,
    page: Page,
    token: Token,
    tables: Leaderboards,
    as_csv: WantsCsv,
    shared: Flag = False,
    established: Flag = False,
) -> Leaderboard | Spreadsheet:
    now = database.estimated_now() if shared else await database.now()
    day = day_in_path(request, day_of(now))
    if as_csv:
        return await public_day_sheet(request, tables, game, day, established=established)
    reader = None if shared else await players.recognise(token)
    which = Day(game, game, day, day_ends_at(day), day_closes_at(day))
    return await leaderboards.read(
        which, *page, now, reader, shared=shared, established=established
    )


@routes("GET /api/standings/{game}/{period}", cost=1)
async def get_period_table(
    request: web.Request,
    calendar: DailyCalendar,
    game: PathGame,
    page: Page,
    reader: Visitor,
    now: Now,
    as_csv: WantsCsv,
    established: Flag = False,
) -> PeriodTable | Spreadsheet:
    days = parsed(days_of_period, request.match_info["period"])
    page = (0, MAX_PUBLIC_ROWS) if as_csv else page
    table = await calendar.table(game, days, page, reader, now, established=established)
    return period_sheet(request, table) if as_csv else table
