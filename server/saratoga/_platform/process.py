"""What one process offers to each feature's `setup()`."""

from collections.abc import Callable, Coroutine
from contextlib import ExitStack

from saratoga._platform.bus import Bus
from saratoga._platform.deadlines import Deadlines
from saratoga._platform.http.routing import Router
from saratoga._platform.limits import Limits
from saratoga._platform.metrics import watch_loop_lag
from saratoga._platform.quotas import Quotas
from saratoga._platform.redis.database import Database
from saratoga._platform.redis.pubsub import Subscriber
from saratoga._platform.settings import Settings
from saratoga._platform.sockets.transport import Transport
from saratoga._platform.tasks import Tasks


class Platform:
    def __init__(self, settings: Settings, database: Database) -> None:
        self.settings = settings
        self.database = database
        self.tasks = Tasks()
        self.bus = Bus()
        self.limits = Limits(enforced=not settings.no_limits)
        self.quotas = Quotas(database, enforced=not settings.no_limits)
        self.deadlines = Deadlines(database)
        self.subscriber = Subscriber(database)
        self.transport = Transport(self.limits, self.tasks)
        self.router = Router(settings, database, self.limits, self.quotas, self.transport)
        self.cleanup = ExitStack()
        # Loops that a server keeps running. `saratoga admin` starts none.
        self.duties: list[Callable[[], Coroutine[None, None, None]]] = [
            self.subscriber.run,
            lambda: self.deadlines.run(self.tasks),
            lambda: self.transport.ping_silent_peers(settings.heartbeat),
            watch_loop_lag,
        ]

    async def close(self) -> None:
        await self.tasks.cancel()
        self.cleanup.close()
