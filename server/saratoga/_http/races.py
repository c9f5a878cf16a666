"""Routes that open, list, join and leave races."""

from contextlib import suppress

from aiohttp import web

from saratoga._base.errors import BadMessage, NoSuchRace
from saratoga._base.ids import is_id
from saratoga._base.limits import NEW_RACES
from saratoga._domain import seating
from saratoga._domain.race import Player, Race
from saratoga._http.qr import qr_code
from saratoga._http.requests import (
    SOCKETS,
    address_of,
    answer,
    app_of,
    body_of,
    caller,
    caller_if_known,
    flag,
    known_game,
    race_of,
    search_bill,
    spend_shared,
    token_of,
)
from saratoga._protocol.answers import Activity, Created, Done, RaceList
from saratoga._protocol.bodies import NewGhostRace, NewRace
from saratoga._protocol.views import race_view

routes = web.RouteTableDef()


async def opener(request: web.Request) -> Player:
    """The caller of a route that may open a race."""
    player = await caller(request)
    await spend_shared(request, NEW_RACES)
    return player


async def _reader(request: web.Request) -> str | None:
    player = await caller_if_known(request)
    return player.id if player else None


def _show(request: web.Request, race: Race, reader: str | None) -> web.Response:
    now = app_of(request).store.database.estimated_now()
    return answer(race_view(race, now, insider=race.includes(reader)))


@routes.post("/api/races")
async def create_race(request: web.Request) -> web.Response:
    player, wish = await opener(request), await body_of(request, NewRace)
    known_game(wish.game, BadMessage)
    race = await app_of(request).casual.create(player, wish, search_bill(request, player))
    return answer(Created(race.id), 201)


@routes.post("/api/match/{game}")
async def quick_match(request: web.Request) -> web.Response:
    player, game = await opener(request), known_game(request.match_info["game"])
    requeue = flag(request, "requeue")
    return answer(Created(await app_of(request).matchmaker.enter(player, game, requeue=requeue)))


@routes.post("/api/daily/{game}")
async def daily(request: web.Request) -> web.Response:
    player, game = await opener(request), known_game(request.match_info["game"])
    return answer(Created(await app_of(request).dailies.today(player, game)))


@routes.post("/api/pacer/{game}")
async def pacer(request: web.Request) -> web.Response:
    player, app = await opener(request), app_of(request)
    played, ghost_id = await app.listings.pacer_for(player, known_game(request.match_info["game"]))
    return answer(Created((await app.casual.ghost(player, played, ghost_id)).id), 201)


@routes.post("/api/races/{id}/retry")
async def retry(request: web.Request) -> web.Response:
    race = await app_of(request).casual.retry(await opener(request), await race_of(request))
    return answer(Created(race.id), 201)


@routes.post("/api/races/{id}/rematch")
async def rematch(request: web.Request) -> web.Response:
    player, played = await opener(request), await race_of(request)
    return answer(Created(await app_of(request).rematches.ask(player, played.id)))


@routes.post("/api/races/{id}/ghost")
async def ghost(request: web.Request) -> web.Response:
    player, wish = await opener(request), await body_of(request, NewGhostRace)
    race = await app_of(request).casual.ghost(player, await race_of(request), wish.player)
    return answer(Created(race.id), 201)


@routes.post("/api/races/{id}/queue")
async def enqueue(request: web.Request) -> web.Response:
    player, race = await caller(request), await race_of(request)
    return _show(request, await app_of(request).rematches.enqueue(player, race.id), player.id)


@routes.delete("/api/races/{id}/queue")
async def dequeue(request: web.Request) -> web.Response:
    player, race = await caller(request), await race_of(request)
    race = await app_of(request).races.update(race.id, lambda e: seating.dequeue(e.race, player.id))
    return _show(request, race, player.id)


@routes.post("/api/races/{id}/resign")
async def resign(request: web.Request) -> web.Response:
    player, race = await caller(request), await race_of(request)
    with suppress(NoSuchRace):  # Leaving a quick match's queue deletes it.
        await app_of(request).races.update(
            race.id, lambda edit: seating.resign(edit.race, player.id, edit.now)
        )
    return answer(Done())


@routes.get("/api/races")
async def live_races(request: web.Request) -> web.Response:
    app = app_of(request)
    races, now = await app.listings.running(), app.store.database.estimated_now()
    return answer(RaceList([race_view(race, now) for race in races]))


@routes.get("/api/lobby")
async def activity(request: web.Request) -> web.Response:
    app, player = app_of(request), await caller_if_known(request)
    played = await app.dailies.played_today(player.id) if player else {}
    return answer(Activity(await app.matchmaker.waiting(player.id if player else None), played))


@routes.get("/api/races/{id}")
async def one_race(request: web.Request) -> web.Response:
    race = await race_of(request)
    # Who is asking matters only to a race with other rounds.
    return _show(request, race, await _reader(request) if race.series else None)


@routes.get("/api/races/{id}/current")
async def current_round(request: web.Request) -> web.Response:
    app, reader = app_of(request), await _reader(request)
    race = await app.rematches.current_round(await race_of(request), reader)
    # A screen's link opens a club's heat, but not that heat's rematch.
    await app.access.check(race, token_of(request))
    return _show(request, race, reader)


@routes.get("/api/races/{id}/qr.svg")
async def invite_code(request: web.Request) -> web.Response:
    if not is_id(race_id := request.match_info["id"]):
        raise NoSuchRace
    return qr_code(request, f"/r/{race_id}")


@routes.get("/ws/races/{id}", allow_head=False)
async def socket(request: web.Request) -> web.StreamResponse:
    sockets = request.app[SOCKETS]
    return await sockets.serve_race(request, address_of(request), request.match_info["id"])
