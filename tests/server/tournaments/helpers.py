"""A tournament for the tests, and ways to play its rounds."""

import re
from contextlib import asynccontextmanager
from itertools import takewhile

from websockets.asyncio.client import connect

from saratoga_engine import Game
from tests.support.peek import secret_deal
from tests.support.people import GAME, Wire, eventually


class Cup:
    def __init__(self, site, organiser, id_):
        self.site, self.organiser, self.id = site, organiser, id_
        self.path = f"/api/tournaments/{id_}"

    @classmethod
    async def of(cls, site, *players, organiser=None, **terms):
        organiser = organiser or (await site.people("Olga"))[0]
        body = {"name": "Office cup", "games": [GAME], "pause_s": 600} | terms
        cup = cls(site, organiser, await organiser.post("/api/tournaments", body))
        for player in players:
            await cup.do("join", player)
        return cup

    def do(self, action, person=None, body=None):
        return (person or self.organiser).request("POST", f"{self.path}/{action}", body)

    def edit(self, **changes):
        return self.organiser.request("PATCH", self.path, changes)

    def get(self, person=None, query=""):
        return (person or self.organiser).get(self.path + query)

    async def until(self, **fields):
        async def check():
            found = await self.get()
            return fields.items() <= found.items() and found

        return await eventually(check, f"a tournament with {fields}")

    def remove(self, person):
        return self.organiser.request("DELETE", f"{self.path}/players/{person.id}")

    async def interrupted(self):
        async def check():
            found = await self.get()
            return found["latest_round"]["interrupted"] and found

        return await eventually(check, "the round to be set aside")

    async def champions(self):
        return [champion["name"] for champion in (await self.get())["champions"]]

    async def column(self, name):
        return {row["name"]: row[name] for row in (await self.get())["standings"]}

    async def heat_of(self, person):
        return (await self.get(person))["you"]["race"]

    def deal_of(self, race_id):
        return secret_deal(self.site.settings.redis_url, race_id)

    @asynccontextmanager
    async def seat(self, person):
        """Once the cards are dealt."""
        async with person.join(await self.heat_of(person)) as seat:
            await seat.until(lambda: seat.board is not None)
            yield seat

    async def play(self, person, home=None, after_s=0):
        """Plays until so many cards are home, and at least one move. Without a number, wins."""
        async with self.seat(person) as seat:
            self.site.clock.skip(after_s)
            line = self.site.line_for(seat.race["id"], seat.race["game"])
            if home in (None, seat.race["goal"]):
                await seat.play(*line)
                await seat.until(lambda: seat.me["status"] == "won")
                return
            game = Game(seat.race["game"], self.deal_of(seat.race["id"]))
            for count, move in enumerate(line, 1):
                game.play(move)
                if game.home >= home:
                    await seat.play(*line[:count])
                    return

    async def round(self, homes):
        """Plays a whole round, in which those not named make no move."""
        await self.do("start")
        for person, home in homes.items():
            await self.play(person, home, after_s=1)
        await self.do("end-round")
        return await self.get()

    @asynccontextmanager
    async def follow(self, person=None, url=None, **hello):
        address = f"ws{(url or self.site.url).removeprefix('http')}/ws/tournaments/{self.id}"
        async with connect(address, proxy=None, max_queue=None) as socket:
            wire = Wire(socket, binary=False)
            await wire.send("watch", token=person and person.token, **hello)
            yield wire


async def pushed(wire, **fields):
    """The next tournament on the socket that has these fields, and the `you` that came with it."""
    while True:
        you, tournament = await wire.next("you"), (await wire.next("tournament"))["tournament"]
        if fields.items() <= tournament.items():
            return tournament, you


async def commands_on(redis, kinds, work):
    """The commands that Redis runs during `work` on keys of these kinds, as "VERB kind"."""
    with redis.monitor() as monitor:
        await work
        redis.echo("end")
        lines = takewhile("ECHO end".__ne__, (each["command"] for each in monitor.listen()))
        found = [re.match(rf"(\w+) saratoga:\S+?:({kinds}):", line) for line in lines]
    return sorted(" ".join(match.groups()) for match in found if match)
