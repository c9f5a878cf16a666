"""Redis Cluster's map from slots to primaries."""

import asyncio
import random
from contextlib import suppress
from functools import lru_cache
from typing import Any

from redis.crc import REDIS_CLUSTER_HASH_SLOTS, key_slot

from saratoga._platform.redis.connection import Connection, ReplyError
from saratoga._platform.redis.topology import Topology
from saratoga._platform.redis.url import Address, Location
from saratoga._platform.tasks import wait_for_event

_REFRESH_EVERY_S = 5  # A process that only subscribes gets no MOVED to tell it of a change.
_REFRESH_PAUSE_S = 0.1


@lru_cache(maxsize=4096)
def hash_tag(key: str) -> str:
    """The part of a key that decides its slot."""
    tag, closed, _ = key.partition("{")[2].partition("}")
    return tag if tag and closed else key


@lru_cache(maxsize=256)
def _slot_of_tag(tag: str) -> int:
    return key_slot(tag.encode())


class Cluster(Topology):
    def __init__(self, location: Location) -> None:
        super().__init__(None)
        self._location = location
        self._owners: list[Address | None] = [None] * REDIS_CLUSTER_HASH_SLOTS
        self._primaries: list[Address] = []
        self._nodes: list[Address] = []
        self._stale = asyncio.Event()
        self._watching = asyncio.create_task(self._watch())

    def slot(self, key: object) -> int:
        return _slot_of_tag(hash_tag(str(key)))

    def owner(self, slot: int) -> Address | None:
        return self._owners[slot]

    def primaries(self) -> list[Address]:
        return self._primaries

    def refresh_soon(self) -> None:
        self._stale.set()

    def follow(self, redirection: str, sender: Address) -> tuple[int, Address]:
        code, slot, endpoint = redirection.split()
        host, _, port = endpoint.rpartition(":")
        address = _address(host, int(port), sender)
        if code == "MOVED" and self._owners[int(slot)] != address:
            self._owners[int(slot)] = address
            self.refresh_soon()
        return int(slot), address

    async def layout(self) -> object:
        await self._refresh()
        if None in self._owners:
            raise self.problem
        for address in self._primaries:
            # A node lists the slots that it is giving or taking in brackets.
            if "[" in await self._ask(address, "NODES"):
                raise OSError("the cluster is being resharded")
        return list(self._owners)

    async def close(self) -> None:
        self._watching.cancel()
        await asyncio.wait([self._watching])

    async def _watch(self) -> None:
        while True:
            with suppress(OSError, ReplyError):
                await self._refresh()
            await asyncio.sleep(_REFRESH_PAUSE_S)
            await wait_for_event(self._stale, _REFRESH_EVERY_S)

    async def _refresh(self) -> None:
        """Asks nodes in random order, so that none that is cut off is believed for long."""
        known = list({*self._nodes, *self._location.seeds})
        for address in random.sample(known, len(known)):
            try:
                ranges = await self._ask(address, "SLOTS")
            except (OSError, ReplyError) as error:
                self.problem = error
                continue
            self.problem = OSError("the cluster has slots that no node serves")
            if ranges:
                return self._adopt(ranges, address)
        raise self.problem

    async def _ask(self, address: Address, subject: str) -> Any:
        # A short timeout, because the node may be a dead one.
        connection = Connection(address, self._location.login, timeout_s=1)
        try:
            return await connection.call("CLUSTER", subject)
        finally:
            connection.close()

    def _adopt(self, ranges: list[Any], sender: Address) -> None:
        owners: list[Address | None] = [None] * REDIS_CLUSTER_HASH_SLOTS
        primaries, nodes = set(), set()
        for first, last, *shard in ranges:
            addresses = [_address(host, port, sender) for host, port, *_ in shard]
            owners[first : last + 1] = [addresses[0]] * (last + 1 - first)
            primaries.add(addresses[0])
            nodes.update(addresses)
        self._nodes = list(nodes)
        if owners != self._owners or sorted(primaries) != self._primaries:
            self._owners, self._primaries = owners, sorted(primaries)
            self._changed()


def _address(host: str | None, port: int, sender: Address) -> Address:
    """A node that does not know its own name leaves it out."""
    return Address(host or sender.host, port)
