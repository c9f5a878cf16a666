"""Works out the site's origin from a request's headers, for when `--public-url` is not set."""

import re
from functools import cache

from aiohttp import HttpVersion11, hdrs, web

from saratoga._platform.http.addresses import is_this_machine
from saratoga._platform.logs import log

PAGE_HEADER = "Saratoga-Page"
_ORIGIN = re.compile(
    r"(https?)://(?:([\w.-]{1,200})|\[([0-9A-Fa-f:.]+)\])(?::(\d{1,5}))?", re.ASCII
)
_PROXY_HEADERS = ("forwarded", "x-forwarded-", "x-real-ip", "via", "cf-connecting-ip")


def is_origin(text: str) -> bool:
    return _ORIGIN.fullmatch(text) is not None


def host_of(origin: str) -> str:
    found = _ORIGIN.fullmatch(origin)
    return (found[2] or found[3]).lower() if found else ""


def port_of(origin: str) -> int:
    found = _ORIGIN.fullmatch(origin)
    return int(found[4]) if found and found[4] else 443 if origin.startswith("https:") else 80


def site_origin(request: web.Request) -> str:
    """Anyone can write these headers, so it is fit only for the answer to this same request."""
    headers = request.headers
    if PAGE_HEADER in headers:  # Another site's page cannot send this header.
        for claimed in (headers[PAGE_HEADER], headers.get(hdrs.ORIGIN, "")):
            if is_origin(claimed):
                return claimed
    scheme = "https" if _forwarded(request, "proto").lower() == "https" else request.scheme
    origin = f"{scheme}://{headers.get(hdrs.HOST, '')}"
    if is_this_machine(host_of(origin)) and _is_proxied(request):
        # The proxy has put our own address in the place of the one that the visitor asked for.
        if is_origin(asked_for := f"{scheme}://{_forwarded(request, 'host')}"):
            return asked_for
        _warn_of_hidden_origin()
    return origin if is_origin(origin) else f"{scheme}://localhost"


def comes_straight_from_here(request: web.Request) -> bool:
    """From a program on this machine, with no sign of a proxy or a forwarded port on the way."""
    own = request.get_extra_info("sockname")
    if own is None or _is_proxied(request):
        return False
    asked_for = f"http://{request.headers.get(hdrs.HOST, '')}"
    hosts = (request.remote or "", host_of(asked_for))
    return port_of(asked_for) == own[1] and all(h == own[0] or is_this_machine(h) for h in hosts)


def _is_proxied(request: web.Request) -> bool:
    headers = request.headers
    return (
        any(name.lower().startswith(_PROXY_HEADERS) for name in headers)
        # A plain nginx adds no header, but speaks HTTP/1.0 as no browser or scraper does.
        or request.version < HttpVersion11
        # With its usual recipe for sockets, it asks every request to upgrade to nothing.
        or (headers.get(hdrs.CONNECTION, "").lower() == "upgrade" and hdrs.UPGRADE not in headers)
    )


def _forwarded(request: web.Request, what: str) -> str:
    """The `proto` or the `host`, as the proxy nearest to the visitor saw it."""
    standard = request.forwarded[0].get(what, "") if request.forwarded else ""
    return request.headers.get(f"X-Forwarded-{what}", standard).partition(",")[0].strip()


@cache
def _warn_of_hidden_origin() -> None:
    log.warning("the proxy hides the site's address: set --public-url, or link previews will fail")
