"""What every route needs from a request, and how it answers."""

import asyncio
from contextlib import nullcontext
from functools import cache

import msgspec
from aiohttp import hdrs, web

from saratoga._platform.decoding import decoder
from saratoga._platform.errors import (
    BadMessage,
)
from saratoga._platform.http.addresses import client_address, is_this_machine, network_origin
from saratoga._platform.http.origin import comes_straight_from_here, host_of, site_origin
from saratoga._platform.limits import FIRST_FRAME_S, MAX_MESSAGE_BYTES, Limits, Rate
from saratoga._platform.logs import log
from saratoga._platform.quotas import Quotas
from saratoga._platform.settings import Settings

SETTINGS = web.AppKey("settings", Settings)
LIMITS = web.AppKey("limits", Limits)
QUOTAS = web.AppKey("quotas", Quotas)
_COMPRESS_FROM_BYTES = 2048


def address_of(request: web.Request) -> str:
    forwarded_for = request.headers.getall(hdrs.X_FORWARDED_FOR, ())
    trusted = request.app[SETTINGS].trusted_proxies
    if forwarded_for and not trusted:
        _warn_of_untrusted_proxy()
    return client_address(request.remote or "", forwarded_for, trusted)


def device_of(request: web.Request) -> str:
    """A random text that the site's page keeps in a browser. Empty for any other client."""
    return request.cookies.get("saratoga-device", "")[:64]


@cache
def _warn_of_untrusted_proxy() -> None:
    log.warning("behind a proxy, set --trusted-proxies, or all players share one address's limits")


def origin_of(request: web.Request) -> str:
    """The site as its visitors reach it, such as `https://cards.example`."""
    return request.app[SETTINGS].public_url or site_origin(request)


def is_secure(request: web.Request) -> bool:
    return origin_of(request).startswith("https:")


def spend(request: web.Request, rate: Rate, cost: float = 1) -> None:
    request.app[LIMITS].spend(rate, address_of(request), cost)


async def spend_shared(request: web.Request, rate: Rate) -> None:
    """Counted by all processes together."""
    await request.app[QUOTAS].spend(rate, address_of(request))


async def body_of(request: web.Request, schema: type, max_bytes: int = MAX_MESSAGE_BYTES) -> object:
    if max_bytes != request.client_max_size:
        request = request.clone(client_max_size=max_bytes)
    try:
        # Nearly every body comes with its headers, and a timer costs more than reading it.
        async with nullcontext() if request.content.is_eof() else asyncio.timeout(FIRST_FRAME_S):
            data = await request.read()
    except (TimeoutError, ConnectionError, web.RequestPayloadError):
        raise BadMessage("The request's body did not arrive whole.") from None
    return decoder(schema, max_bytes)(data or b"{}", False)


def answer(body: object, status: int = 200, headers: dict[str, str] | None = None) -> web.Response:
    data = msgspec.json.encode(body)
    response = web.Response(
        body=data, status=status, content_type="application/json", headers=headers
    )
    if len(data) >= _COMPRESS_FROM_BYTES:
        response.enable_compression()
    return response


def invite_origin(request: web.Request) -> str | None:
    """Where other devices should go, if not where the caller did."""
    settings = request.app[SETTINGS]
    if settings.public_url or not is_this_machine(host_of(origin_of(request))):
        return settings.public_url
    # Through a proxy or a container's published port, our own addresses are of no use to anyone.
    return (
        network_origin(settings.host, settings.port) if comes_straight_from_here(request) else None
    )
