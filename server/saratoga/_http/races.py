"""Routes that open, list and join races."""

import io
import re

import segno
from aiohttp import web
from msgspec import Struct

from saratoga._app.casual import NewRace
from saratoga._base.errors import NoSuchRace, Refusal
from saratoga._base.ids import is_id
from saratoga._base.limits import NEW_RACES, RENDERINGS
from saratoga._domain.public import race_view
from saratoga._domain.race import Player
from saratoga._http.requests import (
    address_of,
    answer,
    body_of,
    caller,
    known_game,
    services_of,
    spend,
)
from saratoga._realtime.connection import serve_socket

routes = web.RouteTableDef()
_ORIGIN = re.compile(r"https?://[A-Za-z0-9._:\[\]-]{1,200}")


class _Ghost(Struct):
    player: str


async def _opener(request: web.Request) -> Player:
    player = await caller(request)
    spend(request, NEW_RACES)
    return player


@routes.post("/api/races")
async def create_race(request: web.Request) -> web.Response:
    player, wish = await _opener(request), await body_of(request, NewRace)
    known_game(wish.game, "bad_message")
    return answer({"id": (await services_of(request).casual.create(player, wish)).id}, 201)


@routes.post("/api/match/{game}")
async def quick_match(request: web.Request) -> web.Response:
    player, game = await _opener(request), known_game(request.match_info["game"])
    return answer({"id": await services_of(request).ranked.match(player, game)})


@routes.post("/api/daily/{game}")
async def daily(request: web.Request) -> web.Response:
    player, game = await _opener(request), known_game(request.match_info["game"])
    return answer({"id": await services_of(request).ranked.daily(player, game)})


@routes.post("/api/races/{id}/retry")
async def retry(request: web.Request) -> web.Response:
    race = await services_of(request).casual.retry(await _opener(request), request.match_info["id"])
    return answer({"id": race.id}, 201)


@routes.post("/api/races/{id}/rematch")
async def rematch(request: web.Request) -> web.Response:
    casual = services_of(request).casual
    return answer({"id": await casual.rematch(await _opener(request), request.match_info["id"])})


@routes.post("/api/races/{id}/ghost")
async def ghost(request: web.Request) -> web.Response:
    player, wish = await _opener(request), await body_of(request, _Ghost)
    race = await services_of(request).casual.ghost(player, request.match_info["id"], wish.player)
    return answer({"id": race.id}, 201)


@routes.get("/api/races")
async def live_races(request: web.Request) -> web.Response:
    store = services_of(request).store
    races = await store.listing.running()
    return answer({"races": [race_view(race, store.database.estimated_now()) for race in races]})


@routes.get("/api/races/{id}")
async def one_race(request: web.Request) -> web.Response:
    store = services_of(request).store
    race = await store.races.get(request.match_info["id"])
    return answer(race_view(race, store.database.estimated_now()))


@routes.get("/api/races/{id}/qr.svg")
async def invite_code(request: web.Request) -> web.Response:
    race_id, origin = request.match_info["id"], request.query.get("origin", "")
    if not is_id(race_id):
        raise NoSuchRace
    if not _ORIGIN.fullmatch(origin):
        raise Refusal("bad_message", "origin must look like https://HOST or http://HOST:PORT.")
    spend(request, RENDERINGS)
    picture = io.BytesIO()
    # With a fixed mask, because trying all eight would hold up the event loop.
    code = segno.make_qr(f"{origin}/r/{race_id}", mask=2)
    code.save(picture, kind="svg", border=3, light="#fff", omitsize=True)
    headers = {"Cache-Control": "private, max-age=3600"}
    return web.Response(body=picture.getvalue(), content_type="image/svg+xml", headers=headers)


@routes.get("/ws/races/{id}", allow_head=False)
async def socket(request: web.Request) -> web.StreamResponse:
    return await serve_socket(request, services_of(request), address_of(request))
