"""Routes that delete an account, and that bring it to a device."""

import re
from base64 import b64encode
from typing import Annotated

from aiohttp import hdrs, web

from saratoga._platform.errors import BadToken, Forbidden, NotFound, Refusal, SignedOut
from saratoga._platform.http.origin import PAGE_HEADER, port_of
from saratoga._platform.http.parameters import Token, qr_picture
from saratoga._platform.http.requests import (
    answer,
    invite_origin,
    is_secure,
    origin_of,
)
from saratoga._platform.http.routing import Body, Routes
from saratoga._platform.limits import Rate
from saratoga._platform.quotas import Quotas
from saratoga._platform.typed import plain
from saratoga._platform.wire import Done
from saratoga._players.parameters import Caller
from saratoga._players.service import Accounts
from saratoga._players.store.device_links import DeviceLinks
from saratoga._players.store.players import Players
from saratoga._players.wire import (
    Account,
    DeviceLink,
    Identity,
    Recovery,
    TypedCode,
)

routes = Routes()


@routes("DELETE /api/me")
async def delete_account(accounts: Accounts, player: Caller) -> None:
    await accounts.delete_account(player.id)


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


# A code travels in bodies, and never in a URL that a server could log.
@routes("POST /api/link/preview")
async def preview_device_link(
    links: DeviceLinks, players: Players, wish: Body[TypedCode]
) -> Account:
    owner = await _owner(players, await links.token_for(plain(wish.code).strip(), spend=False))
    return Account(owner.id, owner.name, owner.tag)


@routes("POST /api/link")
async def use_device_link(links: DeviceLinks, players: Players, wish: Body[TypedCode]) -> Identity:
    return await _owner(players, await links.token_for(plain(wish.code).strip(), spend=True))


async def _owner(players: Players, token: str | None) -> Identity:
    if token is None or (player := await players.recognise(token)) is None:
        raise NotFound("That link has been used, or has expired. Make another from your profile.")
    return Identity(player.id, player.name, player.tag, token)


# A cookie keeps a copy of the token, for when a browser's storage is erased. It authorises nothing:
# its one use is to be exchanged for the token by this site's own page.
_PATH = "/api/recovery"
_LIFETIME_S = 400 * 24 * 3600  # The most that browsers allow.
_TLS_PREFIX = "__Host-"  # It stops a sibling subdomain from planting a player of its own.
_MAX_COOKIES_TRIED = 8


def _from_own_page(request: web.Request) -> web.Request:
    # Another origin needs a CORS preflight to send a custom header, and is never granted one.
    elsewhere = request.headers.get("Sec-Fetch-Site", "same-origin") != "same-origin"
    if elsewhere or PAGE_HEADER not in request.headers:
        raise Forbidden("Only this site's own pages can use the recovery cookie.")
    return request


OwnPage = Annotated[web.Request, _from_own_page]


@routes(f"PUT {_PATH}")
async def set_recovery_cookie(
    request: OwnPage, player: Caller, token: Token
) -> Annotated[web.Response, Done]:
    response = answer(Done())
    _set_cookie(response, _own_name(request), token or "")
    if request.cookies.get(shared := _shared_name(request)) == token:
        _set_cookie(response, shared, "")
    return response


@routes(f"POST {_PATH}")
async def recover_token(request: OwnPage, players: Players) -> Annotated[web.Response, Recovery]:
    nobody = answer(Recovery(None))
    for name in _names_to_try(request):
        token = request.cookies[name]
        try:
            player = await players.authenticate(token)
        except Refusal as refusal:
            if refusal.temporary:
                raise
            if isinstance(refusal, SignedOut):
                nobody = answer(Recovery(None, signed_out=True))
                _set_cookie(nobody, name, "")
            # A ban may be lifted, and a cookie of another name may be another site's.
            if isinstance(refusal, BadToken) and name == _own_name(request):
                _set_cookie(nobody, name, "")
        else:
            return answer(Recovery(Identity(player.id, player.name, player.tag, token)))
    return nobody


@routes(f"DELETE {_PATH}")
async def clear_recovery_cookie(
    request: OwnPage, players: Players
) -> Annotated[web.Response, Done]:
    """With those that this site set on another port, which would sign the device in again."""
    response = answer(Done())
    _set_cookie(response, _own_name(request), "")
    for name in _other_names(request):
        if await players.recognise(request.cookies[name]):
            _set_cookie(response, name, "")
    return response


def _stem(*, secure: bool) -> str:
    return f"{_TLS_PREFIX if secure else ''}saratoga"


def _own_name(request: web.Request) -> str:
    """Browsers keep cookies by host alone, so the name tells the sites on one host apart."""
    return f"{_stem(secure=is_secure(request))}-{port_of(origin_of(request))}"


def _shared_name(request: web.Request) -> str:
    """What the first release called it, on any port. Such cookies are still in browsers."""
    return _stem(secure=request.headers.get(hdrs.X_FORWARDED_PROTO) == "https")


def _names_to_try(request: web.Request) -> list[str]:
    """With no cookie of its own, the site may have moved from another port."""
    return [own] if (own := _own_name(request)) in request.cookies else _other_names(request)


def _other_names(request: web.Request) -> list[str]:
    other_port = re.compile(rf"{_stem(secure=is_secure(request))}(-\d+)?")
    names = [n for n in request.cookies if other_port.fullmatch(n) or n == _shared_name(request)]
    return names[:_MAX_COOKIES_TRIED]


def _set_cookie(response: web.Response, name: str, token: str) -> None:
    secure = name.startswith(_TLS_PREFIX)
    response.set_cookie(
        name,
        token,
        max_age=_LIFETIME_S if token else 0,
        path="/" if secure else _PATH,  # The prefix insists on the root.
        secure=secure,
        httponly=True,
        samesite="Strict",
    )
