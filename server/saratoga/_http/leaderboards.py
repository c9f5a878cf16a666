"""Routes for the leaderboard, the ratings and a series' points."""

from aiohttp import web

from saratoga._app.leaderboards import Day
from saratoga._base.errors import BadMessage
from saratoga._domain.days import day_closes_at, day_ends_at, day_of, parse_day
from saratoga._http.requests import (
    answer,
    app_of,
    caller_if_known,
    flag,
    known_game,
    page_of,
    spreadsheet,
    token_of,
    wants_csv,
)
from saratoga._protocol.answers import Ratings

routes = web.RouteTableDef()


def day_in_path(request: web.Request, today: str) -> str:
    day = request.match_info["day"]
    try:
        return today if day == "today" else parse_day(day)
    except ValueError as error:
        raise BadMessage(str(error)) from None


@routes.get("/api/leaderboard/{game}/{day}")
async def leaderboard(request: web.Request) -> web.Response:
    app, game = app_of(request), known_game(request.match_info["game"])
    offset, limit = page_of(request)
    shared, database = flag(request, "shared"), app.store.database
    now = database.estimated_now() if shared else await database.now()
    day = day_in_path(request, day_of(now))
    reader = None if shared else await caller_if_known(request)
    which = Day(game, game, day, day_ends_at(day), day_closes_at(day))
    return answer(await app.leaderboards.read(which, offset, limit, now, reader, shared=shared))


@routes.get("/api/ratings/{game}")
async def ratings(request: web.Request) -> web.Response:
    table, game = app_of(request).store.ratings, known_game(request.match_info["game"])
    player = await caller_if_known(request)
    you = await table.entry_of(game, player.id) if player else None
    return answer(Ratings(game, await table.top(game), you))


@routes.get("/api/series/{id}")
async def series(request: web.Request) -> web.Response:
    as_csv = wants_csv(request)
    table = await app_of(request).rematches.table(request.match_info["id"], token_of(request))
    if not as_csv:
        return answer(table)
    rounds = [f"round {number + 1}" for number in range(len(table.rounds))]
    return spreadsheet(
        f"series-{table.id}",
        ["rank", "name", "tag", "bot", "points", "wins", *rounds],
        ([r.rank, r.name, r.tag, r.bot, r.points, r.wins, *r.rounds] for r in table.standings),
    )
