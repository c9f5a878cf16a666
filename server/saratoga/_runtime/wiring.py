"""The parts of one server process, wired together, started and stopped."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from saratoga._app.casual import Casual
from saratoga._app.dealer import Dealer
from saratoga._app.ranked import Ranked
from saratoga._app.timers import Timers
from saratoga._base.errors import Unavailable
from saratoga._base.limits import Limits
from saratoga._base.metrics import watch_loop_lag
from saratoga._base.settings import Settings
from saratoga._base.tasks import Tasks
from saratoga._realtime.heartbeat import check_pulses
from saratoga._realtime.hub import Hub
from saratoga._solving.solver import Solver
from saratoga._store import Store

_FAREWELL_S = 0.5


class Services:
    def __init__(self, settings: Settings, store: Store) -> None:
        self.settings = settings
        self.store = store
        self.tasks = Tasks()
        self.limits = Limits(enforced=not settings.no_limits)
        self.solver = Solver(settings.workers)
        self.dealer = Dealer(store, settings.pool_size)
        self.casual = Casual(settings, store, self.dealer, self.solver, self.limits)
        self.ranked = Ranked(store, self.dealer, self.casual)
        self.hub = Hub(settings, store, self.tasks, self.limits)


@asynccontextmanager
async def running_services(settings: Settings, store: Store) -> AsyncIterator[Services]:
    services = Services(settings, store)
    hub = services.hub
    store.database.log_failures()
    for duty in (
        store.moves.run,
        store.subscriber.run,
        Timers(store, hub.process_id).run,
        hub.keep_lease,
        lambda: check_pulses(hub.peers, settings.heartbeat),
        services.dealer.keep_stocked,
        watch_loop_lag,
    ):
        services.tasks.keep_running(duty)
    try:
        yield services
    finally:
        hub.close_sockets()
        await services.tasks.cancel()
        services.solver.close()
        services.dealer.close()
        # Other processes then mark this one's players as away, unless they have come back.
        with suppress(Unavailable, TimeoutError):
            async with asyncio.timeout(_FAREWELL_S):
                await store.presence.end_lease(hub.process_id)
