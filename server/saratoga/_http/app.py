"""The aiohttp application."""

from aiohttp import web

from saratoga._app.application import Application
from saratoga._base.limits import MAX_MESSAGE_BYTES
from saratoga._http import (
    calendar,
    club_dailies,
    club_events,
    clubs,
    device_links,
    leaderboards,
    players,
    races,
    replays,
    reviews,
    statistics,
    status,
    tournaments,
)
from saratoga._http.middleware import add_headers, ids_in_any_case, refusals
from saratoga._http.requests import APP, SOCKETS
from saratoga._http.site import Site
from saratoga._realtime.sockets import Sockets

_ROUTE_MODULES = (
    *(status, players, device_links, races, replays, leaderboards),
    *(reviews, statistics, calendar, tournaments, clubs, club_dailies, club_events),
)


def make_app(application: Application, sockets: Sockets) -> web.Application:
    site = Site(application.settings.contact)
    app = web.Application(
        middlewares=[refusals, ids_in_any_case, site.not_found],
        client_max_size=MAX_MESSAGE_BYTES,
        handler_args={"auto_decompress": False},
    )
    app[APP], app[SOCKETS] = application, sockets
    app.on_response_prepare.append(add_headers)
    for module in _ROUTE_MODULES:
        app.add_routes(module.routes)
    app.add_routes(site.routes())
    return app
