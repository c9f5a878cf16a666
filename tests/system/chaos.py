"""Races and clubs over three servers while things break, and then an audit of what was stored.

The long form: python -m tests.system.chaos --seed 7 --races 300 --rounds 3
"""

import argparse
import asyncio
import random
import time
from collections import Counter
from contextlib import AsyncExitStack, ExitStack
from dataclasses import dataclass, field
from functools import partial

from redis import RedisError

from saratoga.client import ServerError
from tests.support.peek import secret_deal, stored_moves
from tests.support.people import GAME, Person, eventually, insist, seat_of, winning_line
from tests.support.proxy import Proxy
from tests.system import chaos_clubs
from tests.system.faults import ClusterFaults, SingleRedisFaults
from tests.system.rig import lasting_keys

# A quick match lane has a game to itself, so that its two players meet each other.
LANES = [
    *[("friends", "canister"), ("friends", GAME), ("daily", GAME), ("daily", "canfield-3")] * 2,
    *[("timed", GAME), ("timed", "canister"), ("match", "canfield-3"), ("match", "bucket")],
]
ROUNDS = 2


@dataclass
class Ledger:
    """One player's own record of one race."""

    person: Person
    race_id: str
    sent: list = field(default_factory=list)
    acknowledged: int = 0
    result: dict | None = None


class Chaos:
    def __init__(self, stack, seed, cluster=False):
        self.seed = seed
        self.ledgers = []
        self.tournaments = []
        self.clubs = []
        self.ranked = []  # The ids of dailies and quick matches under way.
        self.faults = (ClusterFaults if cluster else SingleRedisFaults)(stack, seed, self.ranked)
        self.servers = self.faults.servers
        self.front = stack.enter_context(Proxy(None))
        self.front.targets = [server.port for server in self.servers]
        self.inflicted = Counter()

    @property
    def race_ids(self):
        return {ledger.race_id for ledger in self.ledgers}

    async def run(self, races, rounds):
        async with asyncio.TaskGroup() as group:
            breaking = group.create_task(self._break_things(rounds))
            for number, (kind, game) in enumerate(LANES):
                dice = random.Random(f"{self.seed} {number}")
                enough = lambda: breaking.done() and len(self.race_ids) >= races  # noqa: E731
                group.create_task(self._lane(kind, game, dice, enough))
            for lane in self._tournament_lane, self._club_lane, self._roster_lane:
                group.create_task(lane(random.Random(f"{self.seed} {lane.__name__}"), enough))
        return await self._audit()

    async def _tournament_lane(self, dice, enough):
        while not enough():
            people = await self.sign_up(3)
            await self.play_tournament(await self.announce_tournament(people), people)

    async def _club_lane(self, dice, enough):
        while not enough():
            self.clubs.append(await chaos_clubs.evening(self, dice))

    async def _roster_lane(self, dice, enough):
        while not enough():
            for deleted in False, True:
                self.clubs.append(await chaos_clubs.comings_and_goings(self, dice, deleted=deleted))

    async def sign_up(self, count):
        return [await insist(lambda: Person.at(self.front.url)) for _ in range(count)]

    async def announce_tournament(self, people, **terms):
        terms |= {"rounds": ROUNDS, "pause_s": 0, "time_limit_s": 300, "grace_s": 1}
        tournament = await insist(lambda: people[0].create_tournament("Chaos", [GAME], **terms))
        for person in people:
            await insist(partial(person.join_tournament, tournament))
        return tournament

    async def play_tournament(self, tournament, people):
        await insist(partial(people[0].request, "POST", f"/api/tournaments/{tournament}/start"))

        async def take_part(person, plan):
            dice, heats = random.Random(person.id), []

            async def first_news():
                news = person.follow_tournament(tournament)
                return news, await anext(news)

            # The client reconnects by itself only once it has been connected.
            news, view = await insist(first_news)
            while view is not None:
                if (heat := view["you"]["race"]) and heat not in heats:
                    heats.append(heat)
                    await self.play(person, heat, plan, dice)
                view = await anext(news, None)

        await asyncio.gather(*map(take_part, people, ("win", "win", "resign")))
        self.tournaments.append((tournament, people))

    async def _lane(self, kind, game, dice, enough):
        while not enough():
            people = await self.sign_up(1 if kind == "daily" else 2)
            race_id = await insist(lambda people=people: self._open(kind, game, people))
            plans = ["win", dice.choice(["win", "resign"])] if kind != "timed" else ["dawdle"] * 2
            if kind in ("daily", "match"):
                self.ranked.append(race_id)
            await asyncio.gather(
                *(
                    self.play(person, race_id, plan, random.Random(dice.random()))
                    for person, plan in zip(people, plans, strict=False)
                )
            )
            if race_id in self.ranked:
                self.ranked.remove(race_id)

    async def _open(self, kind, game, people):
        if kind in ("friends", "timed"):
            return await people[0].create_race(game, time_limit_s=2 if kind == "timed" else 900)
        race_ids = {await person.ranked(kind, game) for person in people}
        if len(race_ids) > 1:
            raise ServerError("unavailable", "The first had been given up as gone.")
        return race_ids.pop()

    async def play(self, person, race_id, plan, dice):
        ledger = Ledger(person, race_id)
        async with AsyncExitStack() as stack:
            try:
                seat = await insist(lambda: stack.enter_async_context(person.join(race_id)))
                await seat.ready()
            except ServerError as error:
                assert error.code == "no_such_race"  # A quick match that did not start in time.
                return
            self.ledgers.append(ledger)
            deal = await insist(lambda: self._peek(race_id))
            line = list(winning_line(seat.race["game"], deal))
            line = line if plan == "win" else line[: dice.randrange(1, len(line))]
            try:
                while line:
                    burst = [line.pop(0) for _ in range(min(len(line), dice.randint(1, 12)))]
                    if line and dice.random() < 0.2:
                        burst += ["U", burst[-1]]
                    ledger.sent += burst
                    await seat.play(*burst)
                    await asyncio.sleep(dice.uniform(0, 0.15))
            except ServerError as error:
                assert error.code == "not_running", error
            if plan == "resign":
                await seat.resign()
            async with asyncio.timeout(120):
                ledger.result = await seat.finished()
            ledger.acknowledged = seat.seq

    async def _peek(self, race_id):
        try:
            return await asyncio.to_thread(
                lambda: secret_deal(self.faults.url_of(race_id), race_id)
            )
        except RedisError as error:
            raise ServerError("unavailable", str(error)) from error

    async def _break_things(self, rounds):
        dice, faults = random.Random(self.seed), self.faults.menu()
        prober = await Person.at(self.front.url)
        async with prober.join(await prober.create_race(GAME, seats=1)) as probe:
            await probe.ready()
            for _ in range(rounds):
                for name in dice.sample(sorted(faults), len(faults)):
                    await asyncio.sleep(dice.uniform(0.1, 0.6))
                    fault = asyncio.create_task(faults[name]())
                    # A move caught in the outage, so that the time includes the client's retries.
                    await asyncio.sleep(0.3)
                    caught = asyncio.create_task(probe.play("S"))
                    await fault
                    began = time.monotonic()
                    await caught
                    await probe.play("S")
                    self.faults.note_time(f"play resumed after {name}", began)
                    self.inflicted[name] += 1
                    await self.faults.recover()

    async def _audit(self):
        tally = Counter(races=len(self.race_ids))
        for ledger in self.ledgers:
            person = ledger.person
            stored = stored_moves(self.faults.url_of(ledger.race_id), ledger.race_id, person.id)
            assert len(stored) >= ledger.acknowledged, f"a move was lost in {ledger.race_id}"
            assert stored == ledger.sent[: len(stored)], f"a wrong log in {ledger.race_id}"
            tally["moves"] += len(stored)
            for server in self.servers:
                race = await insist(
                    lambda s=server, at=ledger: at.person.via(s.url).race(at.race_id)
                )
                assert outcome(race) == outcome(ledger.result), f"two results for {race['id']}"
            seat = seat_of(race, person)
            assert seat["move_count"] == len(stored)
            assert (seat["status"] == "won") == (seat["home"] == 52)
            profile = await person.get("/api/me")
            assert [past["id"] for past in profile["races"]].count(race["id"]) == 1
            assert race["id"] not in [other["id"] for other in profile["unfinished"]]
            if race["kind"] == "daily" and not race["club"]:
                assert seat["status"] == "won"
                assert await rows_of(person, race) == [seat["time_ms"]]
                tally["daily wins"] += 1
            elif race["kind"] == "match" and race["interrupted"]:
                assert (seat["rating"], profile["ratings"]) == (None, {})
                tally["interrupted matches"] += 1
            elif race["kind"] == "match":
                rated = {"rating": seat["rating"]["after"], "matches": 1, "provisional": True}
                assert profile["ratings"] == {race["game"]: rated}
                tally["ratings"] += 1
        for tournament, people in self.tournaments:
            await audit_tournament(tournament, people)
            tally["tournaments"] += 1
        for ledger in self.clubs:
            for server in self.servers:
                await insist(partial(chaos_clubs.audit_club, ledger, server.url))
            tally["clubs"] += 1
            tally["club evenings"] += bool(ledger.tournament)
            if ledger.deleted:
                await eventually(partial(self._is_erased, ledger.club.id), "a club to be erased")
                tally["deleted clubs"] += 1
        return tally

    def _is_erased(self, club_id):
        return not lasting_keys(self.faults.redis, club_id)


async def audit_tournament(tournament, people):
    """No round was skipped or doubled, and the table follows from the heats."""
    view = await people[0].get(f"/api/tournaments/{tournament}")
    assert (view["ending"], view["round"]) == ("finished", ROUNDS)
    rows = {row["player"]: row for row in view["standings"]}
    for person in people:
        races, row = (await person.get("/api/me"))["races"], rows[person.id]
        heats = [race for race in races if race["kind"] != "daily"]
        heats = [heat for heat in heats if not heat["interrupted"]]  # Their rounds were replayed.
        assert len(heats) == len(row["rounds"]) == ROUNDS
        assert row["points"] == sum(filter(None, row["rounds"]))
        seats = [seat_of(heat, person) for heat in heats]
        assert row["wins"] == sum(s["status"] == "won" and s["place"] == 1 for s in seats), row


def outcome(race):
    fields = ("id", "status", "place", "time_ms", "rating")
    return race["state"], [[player[name] for name in fields] for player in race["players"]]


async def rows_of(person, race):
    entries = []
    path = f"/api/leaderboard/{race['game']}/{race['day']}?limit=200&offset="
    while page := (await person.get(f"{path}{len(entries)}"))["entries"]:
        entries += page
    return [entry["time_ms"] for entry in entries if entry["player"] == person.id]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--races", type=int, default=1000, help="play at least this many")
    parser.add_argument("--rounds", type=int, default=6, help="times to inflict each fault")
    parser.add_argument("--cluster", action="store_true", help="on a Redis Cluster")
    args = parser.parse_args()
    with ExitStack() as stack:
        chaos = Chaos(stack, args.seed, args.cluster)
        tally = asyncio.run(chaos.run(args.races, args.rounds))
    print(f"The audit passed after {chaos.inflicted.total()} faults: {dict(tally)}")
    for what, seconds in sorted(chaos.faults.slowest_s.items()):
        print(f"  slowest {what}: {seconds:.2f} s")


if __name__ == "__main__":
    main()
