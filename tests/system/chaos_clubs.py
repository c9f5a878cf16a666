"""The clubs' part in the chaos run: what their members do, and what must hold afterwards."""

import asyncio
from contextlib import AsyncExitStack
from dataclasses import dataclass, field
from datetime import UTC, datetime

from saratoga.client import ServerError
from tests.support.clubs import Club
from tests.support.people import eventually, insist, refused, seat_of

CHANGES_EACH = 4


@dataclass
class ClubLedger:
    """What the servers have acknowledged of one club."""

    club: Club
    people: list  # Everyone who has ever been in it.
    members: set = field(default_factory=set)
    attempts: dict = field(default_factory=dict)  # A player's id to that of their daily race.
    tournament: str | None = None
    deleted: bool = False

    @classmethod
    async def found(cls, founder, *others):
        # Where the day will not end while the club plays.
        zone = "Asia/Tokyo" if datetime.now(UTC).hour == 23 else "UTC"
        club = await insist(lambda: Club.of(founder, time_zone=zone))
        ledger = cls(club, [founder, *others], {founder})
        await asyncio.gather(*map(ledger.join, others))
        return ledger

    async def join(self, person):
        while person not in self.members:
            invite = await self._invite()
            if await _accepted(lambda invite=invite: self.club.join(person, invite), "forbidden"):
                self.members.add(person)
            else:
                assert await self._invite() != invite, "the present invite was refused"

    async def _invite(self):
        """Every removal replaces it."""
        return (await insist(self.club.get))["invite"]

    async def leave(self, person):
        # If only the answer was lost, the second try is a stranger's.
        await _accepted(lambda: self.club.remove(person, by=person), "forbidden")
        self.members.remove(person)

    async def remove(self, person):
        await insist(lambda: self.club.remove(person))
        self.members.remove(person)

    async def delete(self):
        await _accepted(lambda: self.club.founder.request("DELETE", self.club.path), "not_found")
        self.members, self.deleted = set(), True

    async def attempt(self, person):
        self.attempts[person.id] = await insist(lambda: self.club.daily(person))
        return self.attempts[person.id]


async def _accepted(attempt, refusal):
    try:
        await insist(attempt)
    except ServerError as error:
        assert error.code == refusal, error
        return False
    return True


async def comings_and_goings(chaos, dice, *, deleted):
    """Members join, leave and are removed, all at once."""
    founder, *others = await chaos.sign_up(4)
    ledger = await ClubLedger.found(founder, *others)

    async def come_and_go(person, changes):
        for go in changes:
            await asyncio.sleep(dice.uniform(0, 0.3))
            await (go if person in ledger.members else ledger.join)(person)

    ways = ledger.leave, ledger.remove
    plans = [dice.choices(ways, k=CHANGES_EACH - dice.randrange(2)) for _ in others]
    await asyncio.gather(*map(come_and_go, others, plans))
    if deleted:
        await ledger.delete()
    return ledger


async def evening(chaos, dice):
    """The day's deal and then a tournament. One member is removed in the middle of a game."""
    *players, outcast = await chaos.sign_up(4)
    ledger = await ClubLedger.found(*players, outcast)
    ledger.tournament = await chaos.announce_tournament([*players, outcast], club=ledger.club.id)

    async def play_daily(person, plan):
        await chaos.play(person, await ledger.attempt(person), plan, dice)

    async def be_removed():
        race_id = await ledger.attempt(outcast)
        async with AsyncExitStack() as stack:
            seat = await insist(lambda: stack.enter_async_context(outcast.join(race_id)))
            await seat.ready()
            await seat.play("S")
            await ledger.remove(outcast)

    async def is_withdrawn():
        view = await insist(lambda: players[0].get(f"/api/tournaments/{ledger.tournament}"))
        return {row["player"] for row in view["standings"]} == {each.id for each in players}

    await asyncio.gather(be_removed(), *map(play_daily, players, ("win", "win", "resign")))
    await eventually(is_withdrawn, "a removed member to be taken out of the club's tournament")
    await chaos.play_tournament(ledger.tournament, players)
    return ledger


async def audit_club(ledger, url):
    """As the server at `url` tells it."""
    club, founder = ledger.club, ledger.club.founder.via(url)
    for person in ledger.people:
        listed = [each["id"] for each in (await person.via(url).get("/api/clubs"))["clubs"]]
        assert listed.count(club.id) == (person in ledger.members), f"a wrong list for {club.id}"
        if person not in ledger.members:
            refusal = await refused(club.get(by=person.via(url)))
            assert refusal.code == ("not_found" if ledger.deleted else "forbidden")
    if ledger.deleted:
        return
    roster = [
        (each["player"], each["organiser"]) for each in (await club.get(by=founder))["members"]
    ]
    assert sorted(roster) == sorted((each.id, each is club.founder) for each in ledger.members)
    if ledger.tournament:
        await _audit_daily(ledger, founder)
        await _audit_past_tournaments(ledger, founder)


async def _audit_daily(ledger, founder):
    """Each attempt is on the day's board once, and in the season once."""

    async def ended():
        races = [await founder.race(ledger.attempts[person.id]) for person in ledger.people]
        return all(race["state"] == "over" for race in races) and races

    races = await eventually(ended, "a removed member's game to be resigned")
    seats, day = list(map(seat_of, races, ledger.people)), races[0]["day"]
    assert [seat["status"] for seat in seats] == ["won", "won", "resigned", "resigned"]
    board = await ledger.club.get(f"/leaderboard/{day}", founder)
    assert sorted((row["player"], row["time_ms"]) for row in board["entries"]) == sorted(
        (seat["id"], seat["time_ms"]) for seat in seats[:2]
    )
    assert sorted((row["player"], row["home"]) for row in board["unfinished"]) == sorted(
        (seat["id"], seat["home"]) for seat in seats[2:]
    )

    def merit(seat):
        return seat["home"], -seat["time_ms"] if seat["status"] == "won" else 0

    def points(seat):
        return sum(merit(other) < merit(seat) for other in seats) + (seat["status"] == "won")

    season = (await ledger.club.get(f"/season/{day[:7]}", founder))["standings"]
    assert sorted((row["player"], row["played"], row["points"]) for row in season) == sorted(
        (seat["id"], 1, points(seat)) for seat in seats
    )


async def _audit_past_tournaments(ledger, founder):
    listed = await ledger.club.get("/tournaments", founder)
    assert [past["id"] for past in listed["past"]] == [ledger.tournament]
    standings = (await founder.get(f"/api/tournaments/{ledger.tournament}"))["standings"]
    champions = {champion["id"] for champion in listed["past"][0]["champions"]}
    assert champions == {row["player"] for row in standings if row["rank"] == 1}
