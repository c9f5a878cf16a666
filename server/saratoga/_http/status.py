"""Routes about the server itself."""

from importlib.metadata import version

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST

from saratoga._base.errors import BadMessage, Unavailable
from saratoga._base.metrics import render
from saratoga._http.addresses import is_this_machine, network_origin
from saratoga._http.requests import answer, app_of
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
    return web.Response(body=render(), headers={"Content-Type": CONTENT_TYPE_LATEST})


@routes.get("/api/site")
async def site(request: web.Request) -> web.Response:
    app = app_of(request)
    settings = app.settings
    try:
        asked_for = request.url.host or ""
    except ValueError:
        raise BadMessage("The Host header cannot be read.") from None
    invite_origin = settings.public_url
    if invite_origin is None and is_this_machine(asked_for):
        invite_origin = network_origin(settings.host, settings.port)
    now, delay_ms = app.store.database.estimated_now(), round(settings.spectator_delay * 1000)
    return answer(
        Site(_VERSION, list(GAMES), now, invite_origin, settings.retention_days, delay_ms)
    )
