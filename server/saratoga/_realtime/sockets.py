"""The realtime layer of one process, put together."""

from functools import partial

from aiohttp import web

from saratoga._app.application import Application
from saratoga._realtime.connection import RaceConnection
from saratoga._realtime.hub import Hub
from saratoga._realtime.inbox import Socket
from saratoga._realtime.session import SessionNeeds
from saratoga._realtime.tournaments import TournamentRooms
from saratoga._realtime.transport import Transport


class Sockets:
    def __init__(self, app: Application) -> None:
        store = app.store
        self.transport = Transport(app.limits, app.tasks)
        self.hub = Hub(app.settings, store, app.races, app.access, app.tasks, app.limits)
        self.tournaments = TournamentRooms(app)
        self._needs = SessionNeeds(
            store.players, app.access, store.moves, app.casual, app.solver, app.limits
        )

    async def serve_race(self, request: web.Request, address: str, race_id: str) -> Socket:
        connect = partial(RaceConnection, self.hub, self._needs, race_id)
        return await self.transport.serve(request, address, connect)

    def close(self) -> None:
        """Seats stay as they are, since their players are about to come back to another process."""
        self.hub.stopping = True
        self.transport.close_sockets()
