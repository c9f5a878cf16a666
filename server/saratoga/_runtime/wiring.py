"""The parts of one server process, started and stopped."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from saratoga._app.application import Application
from saratoga._app.reaper import Reaper
from saratoga._base.errors import Unavailable
from saratoga._base.metrics import watch_loop_lag
from saratoga._base.settings import Settings
from saratoga._base.tasks import persist
from saratoga._realtime.heartbeat import ping_silent_peers
from saratoga._realtime.sockets import Sockets
from saratoga._store import Store, backup

_FAREWELL_S = 0.5


@asynccontextmanager
async def running(settings: Settings, store: Store) -> AsyncIterator[tuple[Application, Sockets]]:
    app = Application(settings, store)
    sockets = Sockets(app)
    hub = sockets.hub
    store.database.log_failures()
    for duty in (
        store.subscriber.run,
        app.races.outages.keep_marking,
        app.timers.run,
        Reaper(store, app.races, hub.process_id).run,
        hub.keep_lease,
        lambda: ping_silent_peers(sockets.transport.peers, settings.heartbeat),
        lambda: backup.stand_by_during_restores(store.database),
        app.dealer.keep_stocked,
        watch_loop_lag,
    ):
        app.tasks.keep_running(duty)
    app.tasks.start(persist(store.players.mend_lifetimes))
    try:
        yield app, sockets
    finally:
        sockets.close()
        await app.close()
        # Other processes then mark this one's players as away, unless they have come back.
        with suppress(Unavailable, TimeoutError):
            async with asyncio.timeout(_FAREWELL_S):
                await store.presence.end_lease(hub.process_id)
