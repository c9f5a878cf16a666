"""Routes for a club's deal of the day, its leaderboards and its seasons."""

from aiohttp import web

from saratoga._app.club_dailies import Season
from saratoga._base.limits import NEW_RACES, RENDERINGS
from saratoga._domain.race import CARDS
from saratoga._domain.results import board_name
from saratoga._domain.season import month_of, parse_month
from saratoga._http.clubs import visit
from saratoga._http.leaderboards import day_in_path
from saratoga._http.requests import (
    answer,
    app_of,
    page_of,
    spend,
    spend_shared,
    spreadsheet,
    wants_csv,
    whole_number,
)
from saratoga._protocol.answers import Created
from saratoga._protocol.clubs import ClubSeason, PastSeasons

routes = web.RouteTableDef()


@routes.post("/api/clubs/{id}/daily")
async def daily(request: web.Request) -> web.Response:
    club, player, _ = await visit(request)
    await spend_shared(request, NEW_RACES)
    return answer(Created(await app_of(request).club_dailies.attempt(club, player)))


@routes.get("/api/clubs/{id}/leaderboard/{day}")
async def leaderboard(request: web.Request) -> web.Response:
    app, (club, player, _) = app_of(request), await visit(request)
    now = await app.store.database.now()
    day = await app.club_dailies.day(club, day_in_path(request, club.today(now).day))
    if wants_csv(request):
        return await _day_as_spreadsheet(request, club.id, day.day)
    return answer(await app.leaderboards.read(day, *page_of(request), now, player))


async def _day_as_spreadsheet(request: web.Request, club_id: str, day: str) -> web.Response:
    spend(request, RENDERINGS)
    tables, board = app_of(request).store.leaderboards, board_name(club_id, day)
    rows: list[list[object]] = [
        [won.rank, won.name, won.tag, won.time_ms / 1000, won.move_count, won.assisted, CARDS]
        async for won in tables.every_winner(board)
    ]
    _, others = await tables.totals(board)
    for lost in await tables.non_winners(board, 0, others):
        rows.append([None, lost.name, lost.tag, None, None, None, lost.home])
    header = ["rank", "name", "tag", "seconds", "moves", "hints", "cards home"]
    return spreadsheet(f"club-{club_id}-{day}", header, rows)


@routes.get("/api/clubs/{id}/season/{month}")
async def season(request: web.Request) -> web.Response:
    app, (club, player, _) = app_of(request), await visit(request)
    as_csv, now = wants_csv(request), await app.store.database.now()
    asked = request.match_info["month"]
    month = month_of(club.today(now).day) if asked == "current" else parse_month(asked)
    found = await app.club_dailies.season(club, month, now)
    if as_csv:
        return await _season_as_spreadsheet(request, f"club-{club.id}-{month}", found)
    totals, offset = found.totals, whole_number(request, "offset", 0)
    page = totals[offset : offset + whole_number(request, "limit", len(totals))]
    own = await app.club_dailies.rows([total for total in totals if total.player == player.id])
    you, standings = next(iter(own), None), await app.club_dailies.rows(page)
    return answer(ClubSeason(month, found.over, list(found.days), len(totals), standings, you))


async def _season_as_spreadsheet(request: web.Request, name: str, found: Season) -> web.Response:
    spend(request, RENDERINGS)
    return spreadsheet(
        name,
        ["rank", "name", "tag", "points", "played", "wins", "seconds", *found.days],
        (
            [row.rank, row.name, row.tag, row.points, row.played, row.wins, row.time_ms / 1000]
            + [day[row.player].points if row.player in day else None for day in found.days.values()]
            for row in await app_of(request).club_dailies.rows(found.totals)
        ),
    )


@routes.get("/api/clubs/{id}/seasons")
async def past_seasons(request: web.Request) -> web.Response:
    app, club = app_of(request), (await visit(request)).club
    now = await app.store.database.now()
    return answer(PastSeasons(await app.club_dailies.past_seasons(club, now)))
