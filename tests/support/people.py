"""Players for the tests, built on the public client, and a socket that hides nothing."""

import asyncio
import json
from contextlib import asynccontextmanager
from functools import cache

import msgpack
import pytest
from websockets.asyncio.client import connect

from saratoga.client import Client, ServerError
from saratoga_engine import shipped_deals, solve
from tests.support.processes import PATIENCE_S

GAME = "canfield-1"
DEAL = shipped_deals(GAME)[0]


@cache
def winning_line(game=GAME, deal=DEAL):
    solution = solve(game, deal)
    assert solution.verdict == "won"
    return solution.moves


async def eventually(check, what="a condition"):
    """Awaits `check()` until it gives something true, and returns that."""
    try:
        async with asyncio.timeout(PATIENCE_S):
            while True:
                result = check()
                if result := await result if asyncio.iscoroutine(result) else result:
                    return result
                await asyncio.sleep(0.02)
    except TimeoutError:
        pytest.fail(f"gave up waiting for {what}")


async def insist(attempt, what="the server to answer"):
    """Awaits `attempt()` again for as long as the answer is `unavailable`."""

    async def once():
        try:
            return [await attempt()]
        except ServerError as error:
            if error.code != "unavailable":
                raise

    return (await eventually(once, what))[0]


async def refused(awaitable):
    with pytest.raises(ServerError) as caught:
        await awaitable
    return caught.value


def seat_of(race, person):
    return next(player for player in race["players"] if player["id"] == person.id)


class Person(Client):
    @classmethod
    async def at(cls, url, name="Ada", **options):
        person = cls(url)
        made = await person.sign_up(name, **options)
        person.id, person.name, person.tag = made["id"], made["name"], made["tag"]
        return person

    def via(self, url):
        """The same player, through another server."""
        twin = Person(url, self.token)
        twin.id, twin.name, twin.tag = self.id, self.name, self.tag
        return twin

    async def get(self, path):
        return await self.request("GET", path)

    async def worked_out(self, path):
        """Asks again for as long as the answer is 202. The server waits a second each time."""
        async with asyncio.timeout(PATIENCE_S):
            while "ahead" in (answer := await self.get(path)):
                pass
        return answer

    async def post(self, path, body=None):
        return (await self.request("POST", path, body))["id"]

    async def race(self, race_id):
        return await self.get(f"/api/races/{race_id}")

    async def ranked(self, kind, game=GAME):
        """Asks for a `daily` or a `match`, for as long as the cards are being shuffled."""
        return await insist(lambda: self.post(f"/api/{kind}/{game}"), "a ranked race")

    @asynccontextmanager
    async def wire(self, race_id, hello="join", binary=False):
        address = f"ws{self.url.removeprefix('http')}/ws/races/{race_id}"
        async with connect(address, proxy=None, max_queue=None) as socket:
            wire = Wire(socket, binary)
            if hello:
                await wire.send(hello, **({"token": self.token} if hello == "join" else {}))
            yield wire


class Wire:
    def __init__(self, socket, binary):
        self.socket, self.binary = socket, binary
        self.heard = []

    async def send(self, kind, **fields):
        await self.socket.send(
            (msgpack.packb if self.binary else json.dumps)({"type": kind} | fields)
        )

    async def move(self, seq, move):
        await self.send("move", seq=seq, move=move)

    async def next(self, *kinds, **fields):
        """The next message, or the next of these types with these fields."""
        async with asyncio.timeout(PATIENCE_S):
            while True:
                frame = await self.socket.recv()
                assert isinstance(frame, bytes) == self.binary
                message = (msgpack.unpackb if self.binary else json.loads)(frame)
                self.heard.append(message)
                if (not kinds or message["type"] in kinds) and fields.items() <= message.items():
                    return message

    async def race(self, condition=lambda race: True):
        while not condition(race := (await self.next("race"))["race"]):
            pass
        return race

    async def start(self):
        await self.send("ready")
        return await self.next("board")

    async def everything_so_far(self):
        await self.send("ping")
        await self.next("pong")
        return self.heard

    async def close_code(self):
        async with asyncio.timeout(PATIENCE_S):
            await self.socket.wait_closed()
        return self.socket.close_code
