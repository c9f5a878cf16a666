"""Routes that carry a player to another device. A code travels in bodies, and never in a URL."""

from base64 import b64encode

from aiohttp import web

from saratoga._base.errors import NotFound
from saratoga._base.limits import DEVICE_LINKS
from saratoga._base.typed import plain
from saratoga._domain.race import Player
from saratoga._http.qr import qr_picture
from saratoga._http.requests import answer, app_of, body_of, caller, origin_of, token_of
from saratoga._http.status import invite_origin
from saratoga._protocol.answers import DeviceLink, Identity
from saratoga._protocol.bodies import DeviceCode
from saratoga._protocol.views import Account
from saratoga._store.device_links import DeviceLinks

routes = web.RouteTableDef()


@routes.post("/api/me/link")
async def create_link(request: web.Request) -> web.Response:
    app, player = app_of(request), await caller(request)
    await app.quotas.spend(DEVICE_LINKS, player.id)
    code, expires_at = await DeviceLinks(app.store.database).create(token_of(request) or "")
    url = f"{invite_origin(request) or origin_of(request)}/link#{code}"
    picture = "data:image/svg+xml;base64," + b64encode(qr_picture(request, url)).decode()
    return answer(DeviceLink(code, url, picture, expires_at), 201)


@routes.post("/api/link/preview")
async def preview_link(request: web.Request) -> web.Response:
    player, _ = await _owner(request, spend=False)
    return answer(Account(player.id, player.name, player.tag))


@routes.post("/api/link")
async def use_link(request: web.Request) -> web.Response:
    player, token = await _owner(request, spend=True)
    return answer(Identity(player.id, player.name, player.tag, token))


async def _owner(request: web.Request, *, spend: bool) -> tuple[Player, str]:
    store, code = app_of(request).store, plain((await body_of(request, DeviceCode)).code).strip()
    token = await DeviceLinks(store.database).token_for(code, spend=spend)
    if token is None or (player := await store.players.recognise(token)) is None:
        raise NotFound("That link has been used, or has expired. Make another from your profile.")
    return player, token
