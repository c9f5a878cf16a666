"""The features of one server process, started and stopped, and its aiohttp application."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from aiohttp import web

from saratoga._moderation.guard import only_moderators
from saratoga._platform.errors import Unavailable
from saratoga._platform.http.middleware import add_headers, ids_in_any_case, refusals
from saratoga._platform.http.requests import LIMITS, QUOTAS, SETTINGS
from saratoga._platform.limits import MAX_MESSAGE_BYTES
from saratoga._platform.process import Platform
from saratoga._platform.redis.database import Database
from saratoga._platform.settings import Settings
from saratoga._players.names.filter import NameFilter
from saratoga._runtime.features import Features
from saratoga._site.notices import Notices
from saratoga._site.offline import Offline
from saratoga._site.pages import Pages
from saratoga._storage import backup

_FAREWELL_S = 0.5


def check_files(settings: Settings) -> None:
    """Fails in one line if a file of the operator's cannot be used, before anything is started."""
    Notices(settings)
    NameFilter(settings)


@asynccontextmanager
async def running(settings: Settings, database: Database) -> AsyncIterator[Features]:
    features = Features(settings, database)
    platform = features.platform
    database.log_failures()
    for duty in (*platform.duties, lambda: backup.stand_by_during_restores(database)):
        platform.tasks.keep_running(duty)
    try:
        yield features
    finally:
        platform.transport.close_sockets()
        await platform.close()
        with suppress(Unavailable, TimeoutError):
            async with asyncio.timeout(_FAREWELL_S):
                await features.races.hub.end_lease()


def make_app(platform: Platform) -> web.Application:
    pages = Pages(platform.settings, platform.router)
    app = web.Application(
        middlewares=[refusals, only_moderators(platform.router), ids_in_any_case, pages.not_found],
        client_max_size=MAX_MESSAGE_BYTES,
        handler_args={"auto_decompress": False},
    )
    app[SETTINGS], app[LIMITS], app[QUOTAS] = platform.settings, platform.limits, platform.quotas
    offline = Offline(pages)
    app.on_response_prepare.extend([add_headers, offline.name_release])
    app.add_routes([*platform.router.definitions(), *pages.routes(), *offline.routes()])
    return app
