"""Routes for a club's deal of the day, its leaderboards and its seasons."""

from aiohttp import web
from msgspec.structs import replace

from saratoga._clubs.dailies import ClubDailies
from saratoga._clubs.routes.clubs import AsMember
from saratoga._clubs.rules.season import month_of, parse_month
from saratoga._clubs.wire import ClubSeason, PastSeasons
from saratoga._daily.leaderboards import LeaderboardReader
from saratoga._daily.routes import day_in_path
from saratoga._daily.rules import board_name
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
from saratoga._platform.wire import Created
from saratoga._races.parameters import NEW_RACES
from saratoga._races.rules.race import CARDS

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
    visit: AsMember,
    page: Page,
    as_csv: WantsCsv,
    now: Now,
    established: Flag = False,
) -> Leaderboard | Spreadsheet:
    club = visit.club
    day = await dailies.day(club, day_in_path(request, club.today(now).day))
    if not as_csv:
        read = await reader.read(day, *page, now, visit.player, established=established)
        return replace(
            read,
            entries=list(map(visit.shown, read.entries)),
            unfinished=list(map(visit.shown, read.unfinished)),
            you=read.you and visit.shown(read.you),
            your_unfinished=read.your_unfinished and visit.shown(read.your_unfinished),
        )
    spend(request, RENDERINGS)
    board = board_name(club.id, day.day)
    winners = [
        visit.shown(won) async for won in tables.every_winner(board, established=established)
    ]
    rows: list[list[object]] = []
    for won in winners:
        result = won.time_ms / 1000, won.move_count, won.assisted, CARDS
        rows.append([won.rank, won.name, won.tag, *result, won.established])
    _, count = await tables.totals(board, established=established)
    others = await tables.non_winners(board, 0, count, established=established)
    for lost in map(visit.shown, others):
        rows.append([None, lost.name, lost.tag, None, None, None, lost.home, lost.established])
    header = ["rank", "name", "tag", "seconds", "moves", "hints", "cards home", "established"]
    return spreadsheet(f"club-{club.id}-{day.day}", header, rows)


@routes("GET /api/clubs/{id}/season/{month}")
async def get_season(
    request: web.Request,
    dailies: ClubDailies,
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
        header = ["rank", "name", "tag", "points", "played", "wins", "seconds", *days]
        rows = (
            [row.rank, row.name, row.tag, row.points, row.played, row.wins, row.time_ms / 1000]
            + [day[row.player].points if row.player in day else None for day in days.values()]
            for row in map(visit.shown, await dailies.rows(totals))
        )
        return spreadsheet(f"club-{club.id}-{month}", header, rows)
    own = await dailies.rows([total for total in totals if total.player == visit.player.id])
    you = next(map(visit.shown, own), None)
    standings = list(map(visit.shown, await dailies.rows(totals[offset : offset + limit])))
    return ClubSeason(month, over, list(days), len(totals), standings, you)


@routes("GET /api/clubs/{id}/seasons")
async def list_past_seasons(dailies: ClubDailies, visit: AsMember, now: Now) -> PastSeasons:
    return PastSeasons(await dailies.past_seasons(visit.club, now))
