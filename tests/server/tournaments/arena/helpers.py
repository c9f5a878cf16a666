"""Ways to play the arena's rounds, on a clock that the test moves."""

from contextlib import asynccontextmanager

from websockets.asyncio.client import connect

from saratoga._tournaments.arena.store import DEADLINE_KIND
from saratoga_engine import Game
from tests.support.peek import secret_deal
from tests.support.people import GAME, Wire, eventually

ROUND_S = 300


class Arena:
    def __init__(self, site):
        self.site = site

    @classmethod
    async def on(cls, serve, **settings):
        usual = {"arena": (GAME, "klondike-1"), "arena_round": ROUND_S, "countdown": 3}
        return cls(await serve(**usual | settings))

    async def enter(self, *people):
        """Together: the clock stands still meanwhile. Returns their heats."""
        client = self.site.clock._redis
        client.hset("test:clock", "frozen", await self.site.database.now())
        try:
            return [await person.enter_arena() for person in people]
        finally:
            client.hdel("test:clock", "frozen")

    async def skip_to(self, instant):
        self.site.clock.skip(max(0, instant - await self.site.database.now()) / 1000)
        await self.site.database.now()

    async def deal(self, *people):
        """Enters them, and skips the countdown. Returns the heat of the first."""
        [heat, *_] = await self.enter(*people)
        await self.skip_to((await people[0].race(heat))["starts_at"])
        return heat

    async def step(self):
        """What the deadline does, without the wait for it."""
        await self.site.platform.deadlines._handlers[DEADLINE_KIND]("arena")

    async def after(self, seconds):
        self.site.clock.skip(seconds)
        await self.step()

    async def end_round(self, person):
        await self.skip_to((await person.arena())["ends_at"])
        await self.step()
        return await person.arena()

    def deal_of(self, heat):
        return secret_deal(self.site.settings.redis_url, heat)

    @asynccontextmanager
    async def seat(self, person):
        async with person.join(await person.enter_arena()) as seat:
            await seat.until(lambda: seat.board is not None)
            yield seat

    async def play(self, person, home=52, after_s=0, line=None):
        """Plays until so many cards are home, and resigns unless that is all of them."""
        async with self.seat(person) as seat:
            self.site.clock.skip(after_s)
            heat, name = seat.race["id"], seat.race["game"]
            game = Game(name, self.deal_of(heat))
            for move in line or self.site.line_for(heat, name):
                if game.home < home or not game.moves:
                    game.play(move)
            await seat.play(*game.moves)
            if home < 52:
                await seat.send("resign")
            await seat.until(lambda: seat.me["status"] != "playing")

    async def round(self, homes, after_s=0):
        """A whole round. Someone who is given None takes a seat and never plays."""
        heat = await self.deal(*homes)
        for person, home in homes.items():
            if home is not None:
                await self.play(person, home, after_s)
        await self.end_round(person)
        return heat

    @asynccontextmanager
    async def follow(self, person=None, **hello):
        address = f"ws{self.site.url.removeprefix('http')}/ws/arena"
        async with connect(address, proxy=None, max_queue=None) as socket:
            wire = Wire(socket, binary=False)
            await wire.send("watch", token=person and person.token, **hello)
            yield wire


async def table(person):
    return {row["name"]: row["points"] for row in (await person.arena())["standings"]}


async def table_becomes(person, expected):
    async def check():
        return await table(person) == expected

    await eventually(check, f"the table {expected}")


def bots_in(race):
    return [player for player in race["players"] if player["bot"]]
