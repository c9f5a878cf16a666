"""Routes for learning from a finished game, and for those who have raced it since."""

from aiohttp import web

from saratoga._base.limits import RENDERINGS
from saratoga._domain.secrecy import check_replayable
from saratoga._http.races import opener
from saratoga._http.replays import race_to_show
from saratoga._http.requests import (
    address_of,
    answer,
    app_of,
    body_of,
    caller_if_known,
    search_bill,
    spend,
    still_working,
)
from saratoga._protocol.answers import Created
from saratoga._protocol.progress_bodies import TryAgain
from saratoga._solving.queue import StillWorking

routes = web.RouteTableDef()
_COST_OF_ASKING = 0.2  # A whole class may be asking again every second or two.


@routes.get("/api/races/{id}/review/{player}")
async def review(request: web.Request) -> web.Response:
    app, address = app_of(request), address_of(request)
    app.limits.spend(RENDERINGS, address, _COST_OF_ASKING)
    race = await race_to_show(request, check_replayable)
    seat = race.seat_asked_for(request.match_info["player"])
    app.limits.spend_on_history(address, seat.move_count)
    bill = search_bill(request, await caller_if_known(request))
    try:
        return answer(await app.reviews.of(race, seat, address, bill))
    except StillWorking as progress:
        return still_working(progress.ahead)


@routes.post("/api/races/{id}/try-again")
async def try_again(request: web.Request) -> web.Response:
    app, player, wish = app_of(request), await opener(request), await body_of(request, TryAgain)
    race = await race_to_show(request, check_replayable)
    seat = race.seat_asked_for(wish.player)
    app.limits.spend_on_history(address_of(request), seat.move_count)
    practice = await app.reviews.try_again(player, race, seat, wish.move_count)
    return answer(Created(practice.id), 201)


@routes.get("/api/races/{id}/ghost/{player}")
async def ghost_table(request: web.Request) -> web.Response:
    spend(request, RENDERINGS)
    race = await race_to_show(request, check_replayable)
    seat = race.seat_asked_for(request.match_info["player"])
    return answer(await app_of(request).ghost_tables.table(race, seat))
