"""Routes that carry a player to another device. A code travels in bodies, and never in a URL."""

from base64 import b64encode

from aiohttp import web

from saratoga._platform.errors import NotFound
from saratoga._platform.http.parameters import Token, qr_picture
from saratoga._platform.http.requests import invite_origin, origin_of
from saratoga._platform.http.routing import Body, Routes
from saratoga._platform.limits import Rate
from saratoga._platform.quotas import Quotas
from saratoga._platform.typed import plain
from saratoga._players.parameters import Caller
from saratoga._players.store.device_links import DeviceLinks
from saratoga._players.store.players import Players
from saratoga._players.wire import Account, DeviceCode, DeviceLink, Identity

routes = Routes()
DEVICE_LINKS = Rate(10, 1 / 60, "links for other devices")


@routes("POST /api/me/link", status=201)
async def create_device_link(
    request: web.Request, links: DeviceLinks, quotas: Quotas, player: Caller, token: Token
) -> DeviceLink:
    await quotas.spend(DEVICE_LINKS, player.id)
    code, expires_at = await links.create(token or "")
    url = f"{invite_origin(request) or origin_of(request)}/link#{code}"
    picture = "data:image/svg+xml;base64," + b64encode(qr_picture(request, url)).decode()
    return DeviceLink(code, url, picture, expires_at)


@routes("POST /api/link/preview")
async def preview_device_link(
    links: DeviceLinks, players: Players, wish: Body[DeviceCode]
) -> Account:
    owner = await _owner(players, await links.token_for(plain(wish.code).strip(), spend=False))
    return Account(owner.id, owner.name, owner.tag)


@routes("POST /api/link")
async def use_device_link(links: DeviceLinks, players: Players, wish: Body[DeviceCode]) -> Identity:
    return await _owner(players, await links.token_for(plain(wish.code).strip(), spend=True))


async def _owner(players: Players, token: str | None) -> Identity:
    if token is None or (player := await players.recognise(token)) is None:
        raise NotFound("That link has been used, or has expired. Make another from your profile.")
    return Identity(player.id, player.name, player.tag, token)
