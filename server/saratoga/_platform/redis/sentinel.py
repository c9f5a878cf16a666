"""The primary that the sentinels name.

In a failover that an operator asks for, the old primary goes on taking writes, which are then lost.
So this listens to every sentinel, and names no primary from the moment that one begins a failover
until the replica has been promoted.
"""

import asyncio
from typing import Any, NamedTuple

from saratoga._platform.redis.connection import Connection, ReplyError, pack
from saratoga._platform.redis.topology import Topology
from saratoga._platform.redis.url import Address, Location
from saratoga._platform.tasks import RETRY_S, wait_for_event

_ASK_EVERY_S = 1
_BEFORE_PROMOTION = ("wait_start", "select_slave", "send_slaveof_noone", "wait_promotion")


class _Opinion(NamedTuple):
    epoch: int
    primary: Address
    failing_over: bool


class _Events(Connection):
    """Sets `heard` whenever a sentinel announces anything."""

    heard: asyncio.Event

    def answer(self, reply: Any) -> None:
        if isinstance(reply, list) and reply[0] == "pmessage":
            self.heard.set()
        else:
            super().answer(reply)


class Sentinels(Topology):
    def __init__(self, location: Location) -> None:
        super().__init__(None)
        self._location = location
        self._opinions: dict[Address, _Opinion] = {}
        self._watching = [asyncio.create_task(self._watch(seed)) for seed in set(location.seeds)]

    async def close(self) -> None:
        for task in self._watching:
            task.cancel()
        await asyncio.wait(self._watching)

    async def _watch(self, sentinel: Address) -> None:
        login = self._location.sentinel_login
        while True:
            events, questions = _Events(sentinel, login), Connection(sentinel, login)
            events.heard = asyncio.Event()
            try:
                await events.call("PSUBSCRIBE", "*")
                while not events.closed:
                    self._opinions[sentinel] = await self._ask(questions)
                    self._decide()
                    await wait_for_event(events.heard, _ASK_EVERY_S)
                    if not events.closed:  # Or a firewall would drop it for being idle.
                        events.send(pack(("PING",)), lambda _: None)
            except ReplyError as error:
                advice = " Add ?sentinel_password= to the URL." if error.code == "NOAUTH" else ""
                self.problem = OSError(f"the sentinel at {sentinel} says: {error}{advice}")
            except OSError as error:
                # One sentinel's refusal is a better explanation than another's silence.
                if " says: " not in str(self.problem):
                    self.problem = error
            finally:
                events.close()
                questions.close()
            self._opinions.pop(sentinel, None)
            self._decide()
            await asyncio.sleep(RETRY_S)

    async def _ask(self, sentinel: Connection) -> _Opinion:
        service = self._location.service
        flat = await sentinel.call("SENTINEL", "MASTER", service)
        facts = dict(zip(flat[::2], flat[1::2], strict=True))
        # Only this names the promoted replica while the others are still being repointed.
        named = await sentinel.call("SENTINEL", "GET-MASTER-ADDR-BY-NAME", service)
        if named is None:
            raise ReplyError("ERR No such master with that name")
        return _Opinion(
            int(facts["config-epoch"]),
            Address(named[0], int(named[1])),
            facts.get("failover-state") in _BEFORE_PROMOTION,
        )

    def _decide(self) -> None:
        if not self._opinions:
            return  # The primary may well outlive its sentinels.
        newest = max(self._opinions.values())
        primary: Address | None = newest.primary
        if any(one.failing_over and one.epoch == newest.epoch for one in self._opinions.values()):
            primary, self.problem = None, OSError("a failover is under way")
        if primary != self._primary:
            self._primary = primary
            self._changed()
