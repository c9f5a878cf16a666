"""A site with a past, in which everything that can grow is in proportion to one size."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace
from ipaddress import ip_network
from itertools import cycle, islice, pairwise
from typing import Any, NamedTuple

import aiohttp
from aiohttp import web
from aiohttp.test_utils import TestServer

from saratoga._bench.crowd import get, post
from saratoga._bench.passkeys import ORIGIN, give_credentials
from saratoga._bench.people import Account, sign_up
from saratoga._platform.days import DAY_MS, HOUR_MS, day_number
from saratoga._platform.redis import open_database
from saratoga._platform.settings import Settings
from saratoga._players.rules import Player
from saratoga._races.rules import seating
from saratoga._races.rules.games import goal_of
from saratoga._races.rules.race import MAX_SEATS
from saratoga._races.rules.seat import Entry
from saratoga._races.store.races import Edit
from saratoga._runtime.features import Features
from saratoga._runtime.wiring import make_app
from saratoga._storage.format import claim_format
from saratoga_engine import shipped_deals

GAME = "canfield-3"
# Time moves only when it is told to, so that nothing falls due during a measurement.
CLOCK = "local function now() return tonumber(redis.call('GET', 'bench:now') or 0) end"
NOON = day_number("2030-07-02") * DAY_MS + 12 * HOUR_MS
TERMS = {"name": "Cup", "games": [GAME], "rounds": 1, "grace_s": None}
SCHEDULED = TERMS | {"starts_at": NOON + DAY_MS}
LEAGUE = {"name": "League", "first_day": "2030-01-01", "last_day": "2030-12-31"}


class Served(NamedTuple):
    features: Features
    router: web.UrlDispatcher
    http: aiohttp.ClientSession


@asynccontextmanager
async def serving(redis_url: str) -> AsyncIterator[Served]:
    """A server in this process, with empty caches and none of the duties that poll Redis."""
    settings = Settings(redis_url, countdown=0, no_limits=True, pool_size=0)
    # Passkeys need a public address, and with one `/metrics` needs to know the proxies.
    settings = replace(settings, public_url=ORIGIN, trusted_proxies=(ip_network("127.0.0.1"),))
    async with open_database(redis_url, insecure_tls=False, clock=CLOCK) as database:
        features = Features(settings, database)
        app = make_app(features.platform)
        async with TestServer(app) as server, aiohttp.ClientSession(server.make_url("")) as http:
            try:
                await database.now()
                await get(http, "/healthz")  # Opens the connection.
                yield Served(features, app.router, http)
            finally:
                await features.platform.close()


class World:
    """Ada has played `10 * size` games alone, and `size` each of dailies, club dailies, rounds of
    a series, tournaments and club tournaments. A crowd of `4 * size` is in her club, in its latest
    tournaments, on the leaderboards, in the ratings and in her ghost's table, and each has reported
    another. Cy is a moderator.
    """

    def __init__(self, served: Served, size: int) -> None:
        self.names: dict[str, str] = {}  # The ids and tokens that requests refer to.
        features, _, self._http = served
        self._database, self._races = features.platform.database, features.races
        self._players = features.players.store
        self._size = size
        self._now = 0

    async def build(self) -> None:
        names, size = self.names, self._size
        await claim_format(self._database)
        await self._set_clock(NOON - (10 * size + 3) * DAY_MS)
        for deal in islice(cycle(shipped_deals(GAME)[1:]), 8 * size + 50):
            await self._races.deals.add_to_pool(GAME, deal)
        people = [await post(self._http, "/api/players", {"name": n}) for n in ("Ada", "Ben", "Cy")]
        for person in people:
            name = person["name"].lower()
            names |= {name: person["id"], f"{name}_token": person["token"]}
        self._ada, self._ben, cy = people
        await self._players.set_trait(cy["id"], "moderator", on=True)
        # At least a full heat, or the size of one race would pass for growth.
        others = await sign_up(self._http, max(MAX_SEATS, 4 * size) - 2)
        self._crowd = [self._ada, self._ben, *others]
        await self._hold_dailies(await self._found_clubs())
        await self._hold_tournaments()
        await self._hold_races()
        await self._file_reports()
        link = await post(self._http, "/api/me/link", {}, self._ada["token"])
        names["code"] = link["code"]
        bens = f"/api/clubs/{names['club']}/members/{names['ben']}/code"
        names["move_code"] = (await post(self._http, bens, {}, self._ada["token"]))["code"]
        names |= await give_credentials(self._http, self._ada)

    async def _found_clubs(self) -> str:
        wish = {"name": "Club", "game": GAME}
        club = await post(self._http, "/api/clubs", wish, self._ada["token"])
        self.names |= {"club": club["id"], "invite": club["invite"]}
        for member in self._crowd[1:]:
            await self._post(member, f"/api/clubs/{club['id']}/join", invite=club["invite"])
        for founder in self._crowd[-self._size :]:
            await self._post(founder, "/api/clubs", **wish)
        return f"/api/clubs/{club['id']}"

    async def _hold_dailies(self, club: str) -> None:
        """Ada plays three days a month, and today. The whole crowd plays 30 June and 1 July."""
        for days_ago in (*range(10 * self._size + 2, 2, -10), 2, 1, 0):
            await self._set_clock(NOON - days_ago * DAY_MS)
            for player in self._crowd if days_ago in (1, 2) else [self._ada]:
                for path in (f"/api/daily/{GAME}", f"{club}/daily"):
                    race = await self._play(await self._post(player, path), player)
                    self.names["daily"] = self.names.get("daily", race)

    async def _hold_tournaments(self) -> None:
        names, ada, club = self.names, self._ada, self.names["club"]
        for left in reversed(range(self._size)):
            await self._post(self._crowd[-1 - left], "/api/tournaments", **TERMS, public=True)
            for terms in ({"club": club}, {}):
                entrants = self._crowd[:2] if left else self._crowd
                played = await self._tournament(entrants, "start", **terms)
                await self._post(ada, f"/api/tournaments/{played}/end-round")
        names["played"] = played
        names["waiting"] = await self._tournament(self._crowd, **SCHEDULED)
        names["teams"] = await self._tournament(self._crowd, **SCHEDULED, teams=["Reds", "Blues"])
        names["paused"] = await self._tournament(self._crowd, "start", "pause", rounds=2)
        names["running"] = await self._tournament(self._crowd, "start", rounds=2)
        names["tournament"] = await self._post(ada, f"/api/clubs/{club}/weekly", **SCHEDULED)
        listed = await get(self._http, f"/api/clubs/{club}/tournaments", ada["token"])
        names["weekly"] = listed["weekly"][0]["id"]
        names["league"] = await self._post(ada, f"/api/clubs/{club}/leagues", **LEAGUE)
        # Some process has scored its tournaments, as is so after the first look at each.
        await get(self._http, f"/api/clubs/{club}/leagues/{names['league']}", ada["token"])

    async def _tournament(self, entrants: list[Account], *actions: str, **terms: Any) -> str:
        """One of a single round is played out. A longer one is left in its first round."""
        made = await self._post(self._ada, "/api/tournaments", **TERMS | terms)
        for entrant in entrants:
            await self._post(entrant, f"/api/tournaments/{made}/join")
        for action in actions:
            await self._post(self._ada, f"/api/tournaments/{made}/{action}")
        await self._set_clock(self._now + 15_000)  # Past the countdown.
        shown = await get(self._http, f"/api/tournaments/{made}", self._ada["token"])
        for heat in shown["heats"]:
            await (self._races.service.get if "rounds" in terms else self._win)(heat)
        return made

    async def _hold_races(self) -> None:
        names, ada, ben, crowd = self.names, self._ada, self._ben, self._crowd
        wish = {"game": GAME, "deal": shipped_deals(GAME)[0], "public": True}
        race = names["series"] = await self._post(ada, "/api/races", **wish)
        for _ in range(self._size):
            await self._play(race, ada, ben)
            race = await self._post(ada, f"/api/races/{race}/rematch")
        for number, pair in enumerate(zip(crowd[::2], crowd[1::2], strict=True)):
            match, _ = [await self._post(player, f"/api/match/{GAME}") for player in pair]
            await self._play(match, *pair, held=number % 2 == 1)
            if number == 1:
                names |= {"held": match, "suspect_token": pair[0]["token"]}
        for _ in range(10 * self._size):
            await self._set_clock(self._now + 100)
            race = await self._play(await self._post(ada, "/api/races", **wish, seats=1), ada)
        names["race"] = race
        for player in crowd[1:]:
            chase = await self._post(player, f"/api/races/{race}/ghost", player=ada["id"])
            await self._play(chase, player)
        for player in crowd[-self._size :]:
            await self._start(await self._post(player, "/api/races", **wish, seats=1), player)
        names["live"] = await self._post(ada, "/api/races", **wish | {"public": False})
        await self._start(names["live"], ada, ben)
        names["challenge"] = await self._post(ben, "/api/challenges", player=ada["id"], game=GAME)

    async def _file_reports(self) -> None:
        for reporter, reported in pairwise(reversed(self._crowd)):
            wish = {"reason": "name", "player": reported["id"]}
            self.names["item"] = await self._post(reporter, "/api/reports", **wish)

    async def _post(self, who: Account, path: str, **body: Any) -> str:
        return str((await post(self._http, path, body, who["token"])).get("id"))

    async def _set_clock(self, now: int) -> None:
        self._now = now
        await self._database.call("SET", "bench:now", now)

    async def _play(self, race_id: str, *players: Account, held: bool = False) -> str:
        await self._start(race_id, *players)
        await self._win(race_id, held=held)
        return race_id

    async def _start(self, race_id: str, *players: Account) -> None:
        def sit(edit: Edit) -> None:
            for each in players:
                player = Player(each["id"], each["name"], each["tag"])
                seating.join(edit.race, player, "-", edit.now)
                edit.race.seat_of(player.id).ready = True

        await self._races.service.update(race_id, sit)

    async def _win(self, race_id: str, *, held: bool = False) -> None:
        """Everyone wins with one move, since playing whole games would take far longer."""

        def win(edit: Edit) -> None:
            for place, seat in enumerate(edit.race.people):
                seat.move_count, seat.held = 1, held and not place
                edit.append_moves(seat, [Entry(1 + place, "S", goal_of(GAME), 0, 100)])
                seating.disconnect(edit.race, seat, edit.now)

        await self._races.service.update(race_id, win)
        await self._races.service.get(race_id)  # Which turns the moves into results.
