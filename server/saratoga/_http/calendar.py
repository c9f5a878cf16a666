"""Routes for the daily calendar, closed days, and the tables of weeks and months."""

from collections.abc import Callable

from aiohttp import web

from saratoga._base.errors import BadMessage
from saratoga._base.limits import RENDERINGS
from saratoga._domain.days import day_of
from saratoga._domain.periods import days_of_month, days_of_period
from saratoga._http.leaderboards import day_in_path
from saratoga._http.races import opener
from saratoga._http.requests import answer, app_of, caller_if_known, known_game, page_of, spend
from saratoga._protocol.answers import Created
from saratoga._protocol.progress import Calendar

routes = web.RouteTableDef()
_COST_OF_A_CALENDAR = 0.2


def _days(parse: Callable[[str], list[str]], text: str) -> list[str]:
    try:
        return parse(text)
    except ValueError as error:
        raise BadMessage(str(error)) from None


@routes.get("/api/calendar/{game}/{month}")
async def calendar(request: web.Request) -> web.Response:
    app, game = app_of(request), known_game(request.match_info["game"])
    now, month = await app.store.database.now(), request.match_info["month"]
    if month == "current":
        month = day_of(now)[:7]
    spend(request, RENDERINGS, _COST_OF_A_CALENDAR)
    reader, days = await caller_if_known(request), _days(days_of_month, month)
    # Before the results, so that an attempt which ends in between is in one or the other.
    playing = await app.profiles.days_under_way(reader.id, game) if reader else {}
    unranked = await app.statistics.unranked_days(reader.id, game, days) if reader else {}
    shown = await app.calendar.days(game, days, reader, now)
    playing = {day: playing[day] for day in days if day in playing}
    return answer(Calendar(game, month, shown, now, unranked, playing))


@routes.post("/api/daily/{game}/{day}/practice")
async def practise_closed_day(request: web.Request) -> web.Response:
    app, game = app_of(request), known_game(request.match_info["game"])
    player, now = await opener(request), await app.store.database.now()
    race = await app.calendar.practise(player, game, day_in_path(request, day_of(now)), now)
    return answer(Created(race.id), 201)


@routes.get("/api/standings/{game}/{period}")
async def period_table(request: web.Request) -> web.Response:
    spend(request, RENDERINGS)
    app, game = app_of(request), known_game(request.match_info["game"])
    days = _days(days_of_period, request.match_info["period"])
    reader, now = await caller_if_known(request), await app.store.database.now()
    return answer(await app.calendar.table(game, days, page_of(request), reader, now))
