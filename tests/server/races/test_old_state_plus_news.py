"""After any run of actions, what a room or a client has pieced together equals a fresh read."""

import asyncio
import json
import random
from collections import Counter
from contextlib import suppress

import msgspec
import pytest
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from saratoga._races.rules import seating
from saratoga._races.wire.views import race_view
from saratoga.client import ServerError
from tests.support.news import patched
from tests.support.people import DEAL, GAME, Person
from tests.support.processes import PATIENCE_S

CATCH_UP_S = 10


class Tab:
    """A socket that keeps all that it is sent."""

    def __init__(self, person, site, race_id, seated):
        self.person, self.site, self.race_id, self.seated = person, site, race_id, seated
        self.heard, self.woken = [], asyncio.Event()

    async def open(self, patches):
        url = f"ws{self.site.url.removeprefix('http')}/ws/races/{self.race_id}"
        self.socket = await connect(url, proxy=None)
        self.reader = asyncio.create_task(self._read())
        hello = "join" if self.seated else "watch"
        await self.send(hello, token=self.person.token, patches=patches)
        await self.until(lambda: self.race)

    async def _read(self):
        with suppress(ConnectionClosed):
            async for frame in self.socket:
                self.heard.append(json.loads(frame))
                self.woken.set()
        self.woken.set()

    async def write(self, kind, **fields):
        with suppress(ConnectionClosed):
            await self.socket.send(json.dumps({"type": kind} | fields))

    async def send(self, kind, **fields):
        """Returns once the server has dealt with the message."""
        before = len(self.heard)
        await self.write(kind, **fields)
        await self.write("ping")
        await self.until(lambda: any(each["type"] == "pong" for each in self.heard[before:]))

    async def play(self, count):
        made, before = self.me["move_count"], len(self.heard)
        for seq, move in enumerate(self.site.line_for(self.race_id)[made:][:count], made + 1):
            await self.write("move", seq=seq, move=move)
        await self.until(
            lambda: (
                self.me["move_count"] >= seq
                or any(each["type"] == "error" for each in self.heard[before:])
            )
        )

    async def until(self, condition):
        async with asyncio.timeout(PATIENCE_S):
            while not (self.reader.done() or condition()):
                self.woken.clear()
                await self.woken.wait()

    @property
    def race(self):
        return patched(self.heard)

    @property
    def me(self):
        return next(each for each in self.race["players"] if each["id"] == self.person.id)


class NotNow(Exception):
    """There is nobody who could take this action."""


class World:
    """Two servers and five people. Each `do_` method is an action, taken at random."""

    def __init__(self, sites, people, dice):
        self.sites, self.people, self.dice = sites, people, dice
        self.tabs, self.races = [], {}

    def pick(self, options):
        if not options:
            raise NotNow
        return self.dice.choice(options)

    def someone(self, among=None):
        person = self.pick([each for each in self.people if among is None or each.id in among])
        return person.via(self.pick(self.sites).url)

    def someone_shown(self):
        """Chosen by role, so that a ghost or a place in the queue comes up as often as a seat."""
        shown = [race for tab in self.tabs if (race := self.races.get(tab.race_id))]
        roles = [
            {seat.id for race in shown for seat in race.seats},
            {seat.id for race in shown for seat in race.queue},
            {seat.ghost_of for race in shown for seat in race.seats if seat.ghost_of},
        ]
        return self.someone(self.pick([role for role in roles if role]))

    def a_race(self, *states):
        recent = [*filter(None, self.races.values())][-3:]
        return self.pick([race for race in recent if race.state in states])

    def a_seat(self, state, condition=lambda tab: True):
        seated = [tab for tab in self.tabs if tab.seated and tab.race and not tab.reader.done()]
        return self.pick([tab for tab in seated if tab.race["state"] == state and condition(tab)])

    def a_host(self, state, players=1):
        return self.a_seat(
            state,
            lambda tab: tab.race["host"] == tab.person.id and len(tab.race["players"]) >= players,
        )

    def a_player(self):
        return self.a_seat("running", lambda tab: tab.me["status"] == "playing")

    async def connect(self, person, race_id, seated=True):
        self.races.setdefault(race_id, None)
        self.tabs.append(tab := Tab(person, self.pick(self.sites), race_id, seated))
        await tab.open(patches=self.dice.random() < 0.8)

    async def open_race(self, person, path, body=None):
        await self.connect(person, await person.post(path, body))

    async def do_create(self):
        if any(tab.race and tab.race["state"] == "waiting" for tab in self.tabs[-2:]):
            raise NotNow
        terms = {"seats": self.dice.randint(2, 3), "public": self.dice.random() < 0.3}
        await self.open_race(self.someone(), "/api/races", {"game": GAME, "deal": DEAL} | terms)

    async def do_join(self):
        await self.connect(self.someone(), self.a_race("waiting").id)

    async def do_return(self):
        race = self.a_race("waiting", "running", "over")
        await self.connect(self.someone([seat.id for seat in race.seats]), race.id)

    async def do_watch(self):
        race = self.a_race("waiting", "running", "over")
        await self.connect(self.someone(), race.id, seated=False)

    async def do_leave(self):
        self.tabs.remove(tab := self.pick(self.tabs[:-4]))
        await tab.socket.close()

    async def do_ready(self):
        tab = self.a_seat("waiting")
        await tab.send("unready" if tab.me["ready"] else "ready")

    async def do_configure(self):
        await self.a_host("waiting").send("configure", seats=self.dice.randint(2, 4), grace_s=600)

    async def do_kick(self):
        tab = self.a_host("waiting", players=2)
        await tab.send("kick", player=tab.race["players"][-1]["id"])

    async def do_start(self):
        await self.a_host("waiting", players=2).send("start")

    async def do_move(self):
        await self.a_player().play(self.dice.randint(1, 20))

    async def do_win(self):
        await self.a_player().play(None)

    async def do_resign(self):
        await self.a_seat(self.pick(["waiting", "running"])).send("resign")

    async def do_end(self):
        await self.a_host("running").send("end")

    async def do_queue(self):
        race, person = self.a_race("running", "over"), self.someone()
        method = "DELETE" if race.includes(person.id) else "POST"
        await person.request(method, f"/api/races/{race.id}/queue")

    async def do_rematch(self):
        tab = self.a_seat("over", lambda tab: not tab.race["rematch"])
        await self.open_race(tab.person, f"/api/races/{tab.race_id}/rematch")

    async def do_ghost(self):
        race = self.pick([race for race in self.races.values() if race and race.over])
        wish = {"player": self.pick([seat for seat in race.seats if seat.move_count]).id}
        await self.open_race(self.someone(), f"/api/races/{race.id}/ghost", wish)

    async def do_rename(self):
        name = f"N{self.dice.randrange(10**6)}"
        await self.someone_shown().request("PATCH", "/api/me", {"name": name})

    async def do_ban(self):
        person = self.someone_shown()
        await self.remove(person, self.pick(self.sites).features.players.accounts.ban(person.id))

    async def do_delete(self):
        person = self.someone_shown()
        await self.remove(person, person.request("DELETE", "/api/me"))

    async def remove(self, person, removal):
        self.people = [each for each in self.people if each.id != person.id]
        await removal
        self.people.append(await Person.at(person.url, "Newcomer"))

    async def differences(self):
        """Reads the store directly: a read through `Races` could commit, and so mend a copy."""
        readings = await self.sites[0].features.races.store.read(list(self.races))
        self.races = {each.race.id: each.race for each in readings if each.race}
        self.tabs = [tab for tab in self.tabs if not tab.reader.done()]
        found = []
        for tab in self.tabs:
            race, room = (
                self.races[tab.race_id],
                tab.site.features.races.hub._rooms.get(tab.race_id),
            )
            fresh = msgspec.json.decode(
                msgspec.json.encode(race_view(race, readings[0].now, insider=tab.seated))
            )
            if race.state == "countdown" or race.outbox:
                found.append(("still changing", race, None))
            found += [("client", tab.race, fresh), ("room", room and room.known_race(), race)]
        return [each for each in found if each[1] != each[2]]

    async def check(self, done):
        with suppress(TimeoutError):
            async with asyncio.timeout(CATCH_UP_S):
                while await self.differences():
                    await asyncio.sleep(0.002)
                return
        for whose, pieced_together, fresh in await self.differences():
            assert pieced_together == fresh, f"the {whose}'s copy, after {done[-10:]}"


ACTIONS = [name for name in vars(World) if name.startswith("do_")]
# Races must get under way more often than they are broken up.
WEIGHTS = [4 if name in ("do_join", "do_start", "do_move", "do_leave") else 1 for name in ACTIONS]


@pytest.mark.parametrize("seed", range(3))
async def test_old_state_plus_news_equals_a_fresh_read(serve, seed):
    sites, dice = [await serve(), await serve()], random.Random(seed)
    world = World(sites, await sites[0].people(*"ABCDE"), dice)
    done, counts = [], Counter(dict.fromkeys(ACTIONS, 0))

    async def attempt(name):
        with suppress(NotNow, ServerError):
            await getattr(world, name)()
            counts[name] += 1
            done.append(name)

    try:
        while min(counts.values()) < 2:
            assert len(done) < 2000, f"some actions never came up: {counts}"
            # Two at once, so that their commits and their news cross.
            await asyncio.gather(*map(attempt, dice.choices(ACTIONS, WEIGHTS, k=2)))
            await world.check(done)
    finally:
        await asyncio.gather(*(tab.socket.close() for tab in world.tabs))


async def test_a_new_name_reaches_a_queue_and_a_ghost_on_another_server(serve, site, ada, ben, cy):
    played = await site.win(await ada.create_race(GAME, deal=DEAL, seats=1), ada)
    race_id = await ben.post(f"/api/races/{played['id']}/ghost", {"player": ada.id})
    await cy.post(f"/api/races/{race_id}/queue")
    async with ben.via((await serve()).url).wire(race_id) as wire:
        await wire.race()
        await ada.request("PATCH", "/api/me", {"name": "Adelaide"})
        await wire.race(lambda race: race["players"][1]["name"] == "Adelaide")
        await cy.request("PATCH", "/api/me", {"name": "Cyril"})
        await wire.race(lambda race: race["queue"][0]["name"] == "Cyril")


async def test_a_name_that_changes_while_its_owner_sits_down_is_mended(site, ada, ben):
    race_id = await ada.create_race(GAME, deal=DEAL)
    as_he_was = await site.features.players.store.authenticate(ben.token)
    async with ada.wire(race_id) as wire:
        await wire.race()
        await ben.request("PATCH", "/api/me", {"name": "Benedict"})
        await site.races.update(race_id, lambda e: seating.join(e.race, as_he_was, "s", e.now))
        await wire.race(lambda race: race["players"][-1]["name"] == "Benedict")


async def test_a_rename_whose_news_was_lost_shows_after_the_gap(site, ada, ben, redis):
    async with ben.wire(await ada.create_race(GAME, deal=DEAL)) as wire:
        await wire.race()
        await site.features.players.store.rename(ada.id, "Adelaide", 10**13)
        redis.client_kill_filter(_type="pubsub")
        await wire.race(lambda race: race["players"][0]["name"] == "Adelaide")
