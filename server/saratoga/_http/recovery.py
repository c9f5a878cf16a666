"""A copy of the browser's token in a cookie, for when its storage is erased.

The cookie authorises nothing. Its one use is to be exchanged for the token by this site's own page.
"""

import re

from aiohttp import hdrs, web

from saratoga._base.errors import BadToken, Forbidden, Refusal
from saratoga._http.origin import PAGE_HEADER, port_of
from saratoga._http.requests import answer, app_of, caller, is_secure, origin_of, token_of
from saratoga._protocol.answers import Done, Identity, Recovery

routes = web.RouteTableDef()
_PATH = "/api/recovery"
_LIFETIME_S = 400 * 24 * 3600  # The most that browsers allow.
_TLS_PREFIX = "__Host-"  # It stops a sibling subdomain from planting a player of its own.
_MAX_COOKIES_TRIED = 8


@routes.put(_PATH)
async def remember(request: web.Request) -> web.Response:
    _check_origin(request)
    await caller(request)
    token, response = token_of(request) or "", answer(Done())
    _set_cookie(response, _own_name(request), token)
    if request.cookies.get(shared := _shared_name(request)) == token:
        _set_cookie(response, shared, "")
    return response


@routes.post(_PATH)
async def recover(request: web.Request) -> web.Response:
    _check_origin(request)
    nobody = answer(Recovery(None))
    for name in _names_to_try(request):
        token = request.cookies[name]
        try:
            player = await app_of(request).store.players.authenticate(token)
        except Refusal as refusal:
            if refusal.temporary:
                raise
            # A ban may be lifted, and a cookie of another name may be another site's.
            if isinstance(refusal, BadToken) and name == _own_name(request):
                _set_cookie(nobody, name, "")
        else:
            return answer(Recovery(Identity(player.id, player.name, player.tag, token)))
    return nobody


def _check_origin(request: web.Request) -> None:
    # Another origin needs a CORS preflight to send a custom header, and is never granted one.
    elsewhere = request.headers.get("Sec-Fetch-Site", "same-origin") != "same-origin"
    if elsewhere or PAGE_HEADER not in request.headers:
        raise Forbidden("Only this site's own pages can use the recovery cookie.")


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
