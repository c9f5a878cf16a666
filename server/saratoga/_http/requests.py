"""What every route needs from a request, and how it answers."""

import asyncio
import re
from functools import cache
from typing import Any, TypeVar

import msgspec
from aiohttp import hdrs, web

from saratoga._base.errors import Refusal
from saratoga._base.limits import FIRST_FRAME_S, Rate
from saratoga._base.logs import log
from saratoga._domain.race import Player
from saratoga._http.addresses import client_address
from saratoga._protocol.decoding import decode
from saratoga._runtime.wiring import Services
from saratoga_engine import GAMES

SERVICES = web.AppKey("services", Services)
Body = TypeVar("Body")
_COMPRESS_FROM_BYTES = 2048


def services_of(request: web.Request) -> Services:
    return request.app[SERVICES]


def address_of(request: web.Request) -> str:
    forwarded_for = request.headers.getall(hdrs.X_FORWARDED_FOR, ())
    trusted = services_of(request).settings.trusted_proxies
    if forwarded_for and not trusted:
        _warn_of_untrusted_proxy()
    return client_address(request.remote or "", forwarded_for, trusted)


@cache
def _warn_of_untrusted_proxy() -> None:
    log.warning("behind a proxy, set --trusted-proxies, or all players share one address's limits")


def spend(request: web.Request, rate: Rate) -> None:
    services_of(request).limits.spend(rate, address_of(request))


async def caller(request: web.Request) -> Player:
    scheme, _, token = request.headers.get(hdrs.AUTHORIZATION, "").partition(" ")
    if scheme.lower() != "bearer":
        raise Refusal("bad_token", "This needs the header Authorization: Bearer TOKEN.")
    return await services_of(request).store.players.authenticate(token.strip())


async def caller_if_known(request: web.Request) -> Player | None:
    """For pages that anyone may read: a stale token is no reason to withhold them."""
    try:
        return await caller(request)
    except Refusal as refusal:
        if refusal.code == "unavailable":
            raise
        return None


async def body_of(request: web.Request, schema: type[Body]) -> Body:
    try:
        async with asyncio.timeout(FIRST_FRAME_S):
            data = await request.read()
    except (TimeoutError, ConnectionError, web.RequestPayloadError):
        raise Refusal("bad_message", "The request's body did not arrive whole.") from None
    body: Body = decode(data, schema)
    return body


def known_game(name: str, code: str = "not_found") -> str:
    if name not in GAMES:
        raise Refusal(code, f"There is no such game. The games are {', '.join(GAMES)}.")
    return name


def whole_number(request: web.Request, name: str, default: int) -> int:
    text = request.query.get(name) or str(default)
    if not re.fullmatch(r"[0-9]{1,15}", text):
        raise Refusal("bad_message", f"{name} must be a whole number, 0 or more.")
    return int(text)


def answer(body: dict[str, Any], status: int = 200) -> web.Response:
    data = msgspec.json.encode(body)
    response = web.Response(body=data, status=status, content_type="application/json")
    if len(data) >= _COMPRESS_FROM_BYTES:
        response.enable_compression()
    return response
