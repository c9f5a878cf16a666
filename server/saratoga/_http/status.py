"""Routes about the server itself."""

from importlib.metadata import version

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST

from saratoga._base import metrics as _metrics
from saratoga._base.errors import Refusal, Unavailable
from saratoga._http.addresses import is_this_machine, network_origin
from saratoga._http.requests import answer, services_of
from saratoga._store.driver import health
from saratoga_engine import GAMES

routes = web.RouteTableDef()
_VERSION = version("saratoga-solitaire")


@routes.get("/healthz")
async def healthz(request: web.Request) -> web.Response:
    if not await health.answers(services_of(request).store.database):
        raise Unavailable("Redis is not answering.")
    return answer({"status": "ok"})


@routes.get("/metrics")
async def metrics(request: web.Request) -> web.Response:
    return web.Response(body=_metrics.render(), headers={"Content-Type": CONTENT_TYPE_LATEST})


@routes.get("/api/site")
async def site(request: web.Request) -> web.Response:
    services = services_of(request)
    settings = services.settings
    try:
        asked_for = request.url.host or ""
    except ValueError:
        raise Refusal("bad_message", "The Host header cannot be read.") from None
    invite_origin = settings.public_url
    if invite_origin is None and is_this_machine(asked_for):
        invite_origin = network_origin(settings.host, settings.port)
    return answer(
        {
            "version": _VERSION,
            "games": list(GAMES),
            "now": services.store.database.estimated_now(),
            "invite_origin": invite_origin,
            "retention_days": settings.retention_days,
            "spectator_delay_ms": round(settings.spectator_delay * 1000),
        }
    )
