"""Routes for public profiles, lasting histories and the download of one's games."""

from functools import partial

import msgspec
from aiohttp import hdrs, web

from saratoga._base.errors import Unavailable
from saratoga._base.limits import DOWNLOADS, DOWNLOADS_OF_A_NETWORK, RENDERINGS
from saratoga._http.requests import (
    address_of,
    answer,
    app_of,
    caller,
    caller_if_known,
    page_of,
    spend,
)
from saratoga._protocol.views import Account

routes = web.RouteTableDef()
_ROWS_PER_RENDERING = 50
_GAMES_PER_DOWNLOAD, _MOVES_PER_DOWNLOAD = 200, 40_000


def _paid_page(request: web.Request) -> tuple[int, int]:
    """Each row's race is read."""
    offset, limit = page_of(request)
    spend(request, RENDERINGS, max(1, limit / _ROWS_PER_RENDERING))
    return offset, limit


@routes.get("/api/players/{id}")
async def public_profile(request: web.Request) -> web.Response:
    spend(request, RENDERINGS)
    statistics = app_of(request).statistics
    player = await statistics.find_player(request.match_info["id"])
    return answer(await statistics.profile(player, await caller_if_known(request)))


@routes.get("/api/players/{id}/history")
async def public_history(request: web.Request) -> web.Response:
    page, statistics = _paid_page(request), app_of(request).statistics
    player = await statistics.find_player(request.match_info["id"])
    return answer(await statistics.history(player, *page, public=True))


@routes.get("/api/me/history")
async def own_history(request: web.Request) -> web.Response:
    page, player = _paid_page(request), await caller(request)
    return answer(await app_of(request).statistics.history(player, *page, public=False))


@routes.get("/api/me/ghosts")
async def ghost_links(request: web.Request) -> web.Response:
    return answer(await app_of(request).ghost_tables.links_of((await caller(request)).id))


@routes.get("/api/me/games")
async def download(request: web.Request) -> web.StreamResponse:
    """Written a game at a time, as the whole can be large."""
    app, player = app_of(request), await caller(request)
    app.limits.spend(DOWNLOADS, player.id)
    charge = partial(app.limits.spend, DOWNLOADS_OF_A_NETWORK, address_of(request))
    charge(1 + await app.history.games.count(player.id) / _GAMES_PER_DOWNLOAD)
    disposition = {hdrs.CONTENT_DISPOSITION: 'attachment; filename="saratoga-games.json"'}
    response = web.StreamResponse(headers=disposition)
    response.content_type = "application/json"
    response.enable_compression()
    account = msgspec.json.encode(Account(player.id, player.name, player.tag))
    separator = b"\n"
    try:
        await response.prepare(request)
        await response.write(b'{"saratoga_games":1,"player":%s,"games":[' % account)
        async for game in app.statistics.export(player):
            charge(len(game.log or ()) / _MOVES_PER_DOWNLOAD, on_credit=True)
            await response.write(separator + msgspec.json.encode(game))
            separator = b",\n"
        await response.write(b"\n]}\n")
    except (Unavailable, ConnectionError):
        # Too late for a status. A cut line tells the caller that the file is not whole.
        if request.transport:
            request.transport.abort()
    return response
