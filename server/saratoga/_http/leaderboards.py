"""Routes for the leaderboard, the ratings and a series' points."""

from aiohttp import web

from saratoga._base.errors import Refusal
from saratoga._domain.days import day_closes_at, day_ends_at, day_of, parse_day
from saratoga._http.requests import answer, caller_if_known, known_game, services_of, whole_number
from saratoga._protocol.spreadsheet import to_csv

routes = web.RouteTableDef()
_DEFAULT_PAGE, _MAX_PAGE = 50, 200


@routes.get("/api/leaderboard/{game}/{day}")
async def leaderboard(request: web.Request) -> web.Response:
    store, game = services_of(request).store, known_game(request.match_info["game"])
    offset = whole_number(request, "offset", 0)
    limit = min(whole_number(request, "limit", _DEFAULT_PAGE), _MAX_PAGE)
    now, day = await store.database.now(), request.match_info["day"]
    try:
        day = day_of(now) if day == "today" else parse_day(day)
    except ValueError as error:
        raise Refusal("bad_message", str(error)) from None
    player = await caller_if_known(request)
    return answer(
        {
            "game": game,
            "day": day,
            "deal": await store.deals.daily(game, day) if now >= day_closes_at(day) else None,
            "total": await store.leaderboard.total(game, day),
            "entries": await store.leaderboard.page(game, day, offset, limit),
            "you": player and await store.leaderboard.entry_of(game, day, player.id),
            "attempt": player and await store.reservations.attempt(game, day, player.id),
            "histogram": await store.leaderboard.histogram(game, day),
            "now": now,
            "next_deal_at": day_ends_at(day),
            "closes_at": day_closes_at(day),
        }
    )


@routes.get("/api/ratings/{game}")
async def ratings(request: web.Request) -> web.Response:
    table, game = services_of(request).store.ratings, known_game(request.match_info["game"])
    player = await caller_if_known(request)
    you = player and await table.entry_of(game, player.id)
    return answer({"game": game, "entries": await table.top(game), "you": you})


@routes.get("/api/series/{id}")
async def series(request: web.Request) -> web.Response:
    wanted = request.query.get("format", "json")
    if wanted not in ("json", "csv"):
        raise Refusal("bad_message", "format must be json or csv.")
    table = await services_of(request).store.series.table(request.match_info["id"])
    if wanted == "json":
        return answer(table)
    columns = ["rank", "name", "tag", "bot", "points", "wins"]
    rounds = [f"round {number + 1}" for number in range(len(table["rounds"]))]
    rows = [[row[column] for column in columns] + row["rounds"] for row in table["standings"]]
    return web.Response(
        body=to_csv(columns + rounds, rows),
        content_type="text/csv",
        charset="utf-8",
        headers={"Content-Disposition": f'attachment; filename="series-{table["id"]}.csv"'},
    )
