"""A copy of the browser's token in a cookie, for when its storage is erased.

The cookie authorises nothing. Its one use is to be exchanged for the token by this site's own page.
"""

import re
from typing import Annotated

from aiohttp import hdrs, web

from saratoga._platform.errors import BadToken, Forbidden, Refusal
from saratoga._platform.http.origin import PAGE_HEADER, port_of
from saratoga._platform.http.parameters import Token
from saratoga._platform.http.requests import answer, is_secure, origin_of
from saratoga._platform.http.routing import Routes
from saratoga._platform.wire import Done
from saratoga._players.parameters import Caller
from saratoga._players.store.players import Players
from saratoga._players.wire import Identity, Recovery

routes = Routes()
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
            # A ban may be lifted, and a cookie of another name may be another site's.
            if isinstance(refusal, BadToken) and name == _own_name(request):
                _set_cookie(nobody, name, "")
        else:
            return answer(Recovery(Identity(player.id, player.name, player.tag, token)))
    return nobody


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
    if (own := _own_name(request)) in request.cookies:
        return [own]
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
