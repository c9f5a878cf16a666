"""What is common to every answer: limits, the shape of a failure, and security headers."""

from aiohttp import hdrs, web
from aiohttp.typedefs import Handler

from saratoga._platform.errors import BadMessage, ErrorCode, NotFound, Refusal
from saratoga._platform.http.requests import answer, is_secure, spend
from saratoga._platform.limits import MAX_MESSAGE_BYTES, REQUESTS
from saratoga._platform.wire import failure
from saratoga_engine import phrase

_STATUS = {
    ErrorCode.BAD_MESSAGE: 400,
    ErrorCode.BAD_TOKEN: 401,
    ErrorCode.FORBIDDEN: 403,
    ErrorCode.NO_SUCH_RACE: 404,
    ErrorCode.NOT_FOUND: 404,
    ErrorCode.RACE_FULL: 409,
    ErrorCode.NOT_RUNNING: 409,
    ErrorCode.RATE_LIMITED: 429,
    ErrorCode.UNAVAILABLE: 503,
}
_REFUSED_BY_AIOHTTP = {
    404: NotFound("There is nothing at this address."),
    405: BadMessage("This address does not take that method."),
    413: BadMessage(
        phrase("A request's body can have at most {limit} bytes.", limit=MAX_MESSAGE_BYTES)
    ),
}
_IDS = ("id", "player", "tournament", "weekly", "game")
_SECURITY_HEADERS = {
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; object-src 'none';"
    " base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "X-Frame-Options": "DENY",
    "Referrer-Policy": "no-referrer",
    "Permissions-Policy": "camera=(), microphone=(), geolocation=()",
}


def is_for_programs(request: web.Request) -> bool:
    return request.path.startswith(("/api/", "/ws/", "/static/"))


@web.middleware
async def refusals(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        if request.path.startswith(("/api/", "/ws/")):
            spend(request, REQUESTS)
        return await handler(request)
    except Refusal as refusal:
        response = answer(failure(refusal), _STATUS[refusal.code])
        if refusal.temporary:
            response.headers[hdrs.RETRY_AFTER] = str(refusal.retry_after_s)
        elif response.status == 401:
            response.headers[hdrs.WWW_AUTHENTICATE] = "Bearer"
        return response
    except web.HTTPClientError as error:
        refused = _REFUSED_BY_AIOHTTP.get(error.status) or BadMessage(error.reason)
        response = answer(failure(refused), error.status)
        if hdrs.ALLOW in error.headers:
            response.headers[hdrs.ALLOW] = error.headers[hdrs.ALLOW]
        return response


@web.middleware
async def ids_in_any_case(request: web.Request, handler: Handler) -> web.StreamResponse:
    found = request.match_info
    found.update({name: found[name].lower() for name in _IDS if name in found})
    return await handler(request)


async def add_headers(request: web.Request, response: web.StreamResponse) -> None:
    if isinstance(response, web.WebSocketResponse):
        return
    response.headers.update(_SECURITY_HEADERS)
    response.headers.setdefault(hdrs.CACHE_CONTROL, "no-store")
    response.headers[hdrs.SERVER] = "Saratoga"
    if is_secure(request):
        # Browsers heed these two only over TLS.
        response.headers["Strict-Transport-Security"] = "max-age=31536000"
        response.headers["Cross-Origin-Opener-Policy"] = "same-origin"
