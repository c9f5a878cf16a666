"""Routes about the server itself."""

import secrets
from importlib.metadata import version

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST

from saratoga._base.errors import Forbidden, Unavailable
from saratoga._base.metrics import render
from saratoga._http.addresses import is_this_machine, network_origin
from saratoga._http.origin import comes_straight_from_here, host_of
from saratoga._http.requests import answer, app_of, origin_of, token_of
from saratoga._protocol.answers import Health, Site
from saratoga._store.driver import health
from saratoga_engine import GAMES

routes = web.RouteTableDef()
_VERSION = version("saratoga-solitaire")


@routes.get("/healthz")
async def healthz(request: web.Request) -> web.Response:
    if not await health.answers(app_of(request).store.database):
        raise Unavailable("Redis is not answering.")
    return answer(Health("ok"))


@routes.get("/metrics")
async def metrics(request: web.Request) -> web.Response:
    settings = app_of(request).settings
    token, sent = settings.metrics_token, (token_of(request) or "").encode(errors="replace")
    scraper = token and secrets.compare_digest(token.encode(), sent)
    # A trusted proxy adds a header. Any other may be on this machine and leave no trace.
    may_be_hidden = settings.public_url and not settings.trusted_proxies
    if not scraper and (may_be_hidden or not comes_straight_from_here(request)):
        raise Forbidden(
            "Metrics need the server's --metrics-token, as Authorization: Bearer TOKEN."
        )
    return web.Response(body=render(), headers={"Content-Type": CONTENT_TYPE_LATEST})


def invite_origin(request: web.Request) -> str | None:
    """Where other devices should go, if not where the caller did."""
    settings = app_of(request).settings
    if settings.public_url or not is_this_machine(host_of(origin_of(request))):
        return settings.public_url
    # Through a proxy or a container's published port, our own addresses are of no use to anyone.
    return (
        network_origin(settings.host, settings.port) if comes_straight_from_here(request) else None
    )


@routes.get("/api/site")
async def site(request: web.Request) -> web.Response:
    app = app_of(request)
    settings, origin = app.settings, invite_origin(request)
    now, delay_ms = app.store.database.estimated_now(), round(settings.spectator_delay * 1000)
    return answer(Site(_VERSION, list(GAMES), now, origin, settings.retention_days, delay_ms))
