"""Simulated people for the scenarios that go through lobbies and wins."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from typing import Any

import aiohttp

from saratoga._bench.crowd import in_parallel, post
from saratoga._bench.measuring import Plan
from saratoga._bench.rig import Rig, Target, open_rig
from saratoga._bench.sockets import BareSocket, Heard
from saratoga._platform.errors import OperatorError

Account = dict[str, Any]
_PATIENCE_S = 120
_MOVES_AT_ONCE = 100


def session_with(server: Target) -> aiohttp.ClientSession:
    return aiohttp.ClientSession(server.url, connector=aiohttp.TCPConnector(limit=0))


@asynccontextmanager
async def open_site(
    plan: Plan, appendfsync: str
) -> AsyncIterator[tuple[Rig, Target, aiohttp.ClientSession]]:
    """One server, and a client of it."""
    async with open_rig(plan.folder, appendfsync) as rig:
        server = await rig.server()
        async with session_with(server) as http:
            yield rig, server, http


async def sign_up(http: aiohttp.ClientSession, count: int) -> list[Account]:
    accounts = []

    async def one(number: int) -> None:
        accounts.append(await post(http, "/api/players", {"name": f"Bench {number}"}))

    await in_parallel(one, range(count))
    return accounts


class Person(BareSocket):
    def __init__(self, account: Account) -> None:
        super().__init__()
        self.account = account
        self.acknowledged = 0
        self._sent = 0
        self._changed = asyncio.Event()

    async def sit(self, server: Target, race_id: str, **options: object) -> None:
        """Joins, and says ready."""
        join = {"type": "join", "token": self.account["token"], **options}
        await self.open(server.port, race_id, join, {"type": "ready"})

    def heard(self, message: Heard) -> None:
        if message.type == "board":
            self.acknowledged = message.seq
            self._changed.set()

    def send_move(self, move: str) -> None:
        self._sent += 1
        self.send({"type": "move", "seq": self._sent, "move": move})

    async def play(self, moves: Sequence[str]) -> None:
        await asyncio.wait_for(self.started.wait(), _PATIENCE_S)
        for start in range(0, len(moves), _MOVES_AT_ONCE):
            for move in moves[start : start + _MOVES_AT_ONCE]:
                self.send_move(move)
            await self.caught_up()

    async def caught_up(self) -> None:
        while self.acknowledged < self._sent:
            self._changed.clear()
            try:
                await asyncio.wait_for(self._changed.wait(), _PATIENCE_S)
            except TimeoutError:
                raise OperatorError(f"A move was never acknowledged: {self.failure}") from None


@asynccontextmanager
async def racing(
    http: aiohttp.ClientSession,
    server: Target,
    accounts: list[Account],
    wish: dict[str, Any],
    **join_options: object,
) -> AsyncIterator[tuple[str, list[Person]]]:
    """A race of these people, once it has started."""
    wish = wish | {"seats": len(accounts), "time_limit_s": 7200}
    race_id = (await post(http, "/api/races", wish, accounts[0]["token"]))["id"]
    people = list(map(Person, accounts))
    for person in people:
        await person.sit(server, race_id, **join_options)
    try:
        await asyncio.gather(*(person.play([]) for person in people))
        yield race_id, people
    finally:
        for person in people:
            person.close()
