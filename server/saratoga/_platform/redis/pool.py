"""One command connection for each primary, opened when it is first needed."""

import asyncio
import random
from collections.abc import Callable

from saratoga._platform.redis.cluster import Cluster
from saratoga._platform.redis.connection import Connection
from saratoga._platform.redis.sentinel import Sentinels
from saratoga._platform.redis.topology import Topology
from saratoga._platform.redis.url import Address, Location


class Pool:
    def __init__(self, location: Location) -> None:
        self.location = location
        self.topology = _topology(location)
        self.topology.observers.append(self._drop_former_primaries)
        self.timeout_s = location.login.timeout_s
        self.closed = False
        self.paused: OSError | None = None  # While set, every request fails with it.
        self.on_resume: list[Callable[[], object]] = []
        self._connections: dict[Address, Connection] = {}

    def connection(self, address: Address) -> Connection:
        connection = self._connections.get(address)
        if connection is None or connection.closed:
            connection = Connection(address, self.location.login, self.timeout_s)
            self._connections[address] = connection
        return connection

    def any_primary(self) -> Address | None:
        """For a command with no key. One that is known to answer, if there is one."""
        primaries = self.topology.primaries()
        for address in primaries:
            if address in self._connections and self._connections[address].ready:
                return address
        return random.choice(primaries) if primaries else None

    def set_timeout(self, seconds: float) -> None:
        self.timeout_s = seconds
        for connection in self._connections.values():
            connection.timeout_s = seconds

    def pause(self, reason: str) -> None:
        self.paused = OSError(reason)

    def resume(self) -> None:
        if self.paused is not None:
            self.paused = None
            for observer in self.on_resume:
                observer()

    def flush(self) -> None:
        """Writes the waiting commands at once, and not a few turns of the loop later."""
        for connection in self._connections.values():
            connection.flush()

    async def disconnect(self) -> None:
        self.closed = True
        await self.topology.close()
        for connection in list(self._connections.values()):
            connection.close()
        await asyncio.sleep(0)  # Transports close their sockets on the next turn.

    def _drop_former_primaries(self) -> None:
        for address in self._connections.keys() - self.topology.primaries():
            self._connections.pop(address).close_when_answered()


def _topology(location: Location) -> Topology:
    if location.kind == "single":
        return Topology(location.seeds[0])
    return Cluster(location) if location.kind == "cluster" else Sentinels(location)
