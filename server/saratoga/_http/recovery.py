"""A copy of the browser's token in a cookie, for when its storage is erased.

The cookie authorises nothing. Its one use is to be exchanged for the token by this site's own page.
"""

from aiohttp import hdrs, web

from saratoga._base.errors import BadToken, Forbidden, Refusal
from saratoga._http.requests import answer, app_of, caller
from saratoga._protocol.answers import Done, Identity, Recovery

routes = web.RouteTableDef()
_PATH = "/api/recovery"
_LIFETIME_S = 400 * 24 * 3600  # The most that browsers allow.


@routes.put(_PATH)
async def remember(request: web.Request) -> web.Response:
    _check_origin(request)
    await caller(request)
    token = request.headers[hdrs.AUTHORIZATION].partition(" ")[2].strip()
    return _with_cookie(request, answer(Done()), token)


@routes.post(_PATH)
async def recover(request: web.Request) -> web.Response:
    _check_origin(request)
    token = request.cookies.get(_cookie_name(request))
    if not token:
        return answer(Recovery(None))
    try:
        player = await app_of(request).store.players.authenticate(token)
    except Refusal as refusal:
        if refusal.temporary:
            raise
        # A ban may be lifted, so only an unknown token loses its cookie.
        nobody = answer(Recovery(None))
        return _with_cookie(request, nobody, "") if isinstance(refusal, BadToken) else nobody
    return answer(Recovery(Identity(player.id, player.name, player.tag, token)))


def is_secure(request: web.Request) -> bool:
    return request.secure or request.headers.get(hdrs.X_FORWARDED_PROTO) == "https"


def _check_origin(request: web.Request) -> None:
    # Another origin needs a CORS preflight to send a custom header, and is never granted one.
    elsewhere = request.headers.get("Sec-Fetch-Site", "same-origin") != "same-origin"
    if elsewhere or "Saratoga-Page" not in request.headers:
        raise Forbidden("Only this site's own pages can use the recovery cookie.")


def _cookie_name(request: web.Request) -> str:
    # The prefix stops a sibling subdomain from planting a player of its own.
    return "__Host-saratoga" if is_secure(request) else "saratoga"


def _with_cookie(request: web.Request, response: web.Response, token: str) -> web.Response:
    secure = is_secure(request)
    response.set_cookie(
        _cookie_name(request),
        token,
        max_age=_LIFETIME_S if token else 0,
        path="/" if secure else _PATH,  # The prefix insists on the root.
        secure=secure,
        httponly=True,
        samesite="Strict",
    )
    return response
