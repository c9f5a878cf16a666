"""What is common to every answer: limits, the shape of a failure, and security headers."""

from aiohttp import hdrs, web
from aiohttp.typedefs import Handler

from saratoga._base.errors import Refusal
from saratoga._base.limits import MAX_MESSAGE_BYTES, REQUESTS
from saratoga._http.requests import answer, spend

_STATUS = {
    "bad_message": 400,
    "bad_token": 401,
    "forbidden": 403,
    "no_such_race": 404,
    "not_found": 404,
    "race_full": 409,
    "not_running": 409,
    "rate_limited": 429,
    "unavailable": 503,
}
_REFUSED_BY_AIOHTTP = {
    404: ("not_found", "There is nothing at this address."),
    405: ("bad_message", "This address does not take that method."),
    413: ("bad_message", f"A request's body can have at most {MAX_MESSAGE_BYTES} bytes."),
}
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; object-src 'none';"
    " base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
    "Referrer-Policy": "no-referrer",
    "Cross-Origin-Resource-Policy": "same-origin",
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
        response = answer({"code": refusal.code, "message": refusal.message}, _STATUS[refusal.code])
        if refusal.passing:
            response.headers[hdrs.RETRY_AFTER] = str(refusal.retry_after_s)
        elif response.status == 401:
            response.headers[hdrs.WWW_AUTHENTICATE] = "Bearer"
        return response
    except web.HTTPClientError as error:
        code, message = _REFUSED_BY_AIOHTTP.get(error.status, ("bad_message", error.reason))
        response = answer({"code": code, "message": message}, error.status)
        if hdrs.ALLOW in error.headers:
            response.headers[hdrs.ALLOW] = error.headers[hdrs.ALLOW]
        return response


async def add_headers(request: web.Request, response: web.StreamResponse) -> None:
    if isinstance(response, web.WebSocketResponse):
        return
    response.headers.update(_HEADERS)
    response.headers.setdefault(hdrs.CACHE_CONTROL, "no-store")
    response.headers[hdrs.SERVER] = "Saratoga"
    if request.headers.get(hdrs.X_FORWARDED_PROTO) == "https":
        # Browsers heed these two only over TLS.
        response.headers["Strict-Transport-Security"] = "max-age=31536000"
        response.headers["Cross-Origin-Opener-Policy"] = "same-origin"
