"""Who is at their screen, who is away, and who has not joined."""

import asyncio
from contextlib import asynccontextmanager

import pytest

from saratoga._players.names.generated import generated_name
from saratoga._tournaments import roll_call, sockets
from tests.server.inbox.test_presence import skip
from tests.server.tournaments.helpers import Cup, commands_on, pushed
from tests.support.clubs import Club
from tests.support.people import eventually


@pytest.fixture(autouse=True)
def _brisk(monkeypatch):
    monkeypatch.setattr(sockets, "_ROLL_EVERY_S", 0.02)
    monkeypatch.setattr(roll_call, "_PEOPLE_EVERY_S", 0.05)


class Page:
    def __init__(self, wire):
        self.wire, self.roll = wire, {}

    async def ping(self, in_view=True):
        await self.wire.send("ping", in_view=in_view)

    async def shows(self, **statuses):
        while {each["name"]: each["status"] for each in self.roll.values()} != statuses:
            news = await self.wire.next("roll")
            kept = {} if news["whole"] else self.roll
            self.roll = {id_: each for id_, each in kept.items() if id_ not in news["gone"]}
            self.roll |= {each["player"]: each for each in news["people"]}

    async def rolls(self):
        return [each for each in await self.wire.everything_so_far() if each["type"] == "roll"]


@asynccontextmanager
async def page_of(cup, person, url=None, in_view=True):
    async with cup.follow(person, url) as wire:
        await wire.next("tournament")
        await (page := Page(wire)).ping(in_view)
        await wire.next("pong")
        yield page


async def test_a_page_counts_on_any_process_only_while_it_says_that_it_is_in_view(
    site, serve, ada, ben, cy
):
    other, cup = await serve(), await Cup.of(site, ada, ben, cy)
    elsewhere = await Cup.of(site, cy)
    async with (
        page_of(cup, cup.organiser) as olga,
        page_of(cup, ben, other.url, in_view=False) as bens,
        page_of(elsewhere, cy),
    ):
        async with page_of(cup, ada, other.url):
            await olga.shows(Ada="here", Ben="away", Cy="away")
        await skip(roll_call.LEASE_MS / 1000 - 6, site, other)
        await olga.ping(in_view=False)
        await bens.ping()
        await olga.ping()
        await olga.shows(Ada="here", Ben="here", Cy="away")  # Ada may be reloading.
        await skip(7, site, other)
        await olga.shows(Ada="away", Ben="here", Cy="away")
        await skip(7, site, other)  # His socket is open, but silent.
        await olga.shows(Ada="away", Ben="away", Cy="away")
        sent = [len(each["people"]) for each in await olga.rolls()]
        assert (sent[0], set(sent[1:])) == (3, {1})


async def test_a_clubs_roll_follows_its_members_and_their_names(site, ada, ben, cy):
    dee, eve, fay = await site.people("Dee", "Eve", "Fay")
    club = await Club.of(ada, ben, cy, dee, eve)
    cup = await Cup.of(site, ben, cy, dee, organiser=ada, club=club.id)
    async with page_of(cup, ada) as page:
        await page.shows(Ada="not_joined", Ben="away", Cy="away", Dee="away", Eve="not_joined")
        await cup.do("leave", ben)
        await cup.remove(cy)
        await club.join(fay)
        await club.remove(dee)
        await site.features.players.accounts.ban(eve.id)
        await cup.do("join", ada)
        await ada.request("PATCH", f"{club.path}/members/{ben.id}", {"name": "Benedict"})
        await page.shows(Ada="here", Benedict="not_joined", Fay="not_joined")
        await cup.edit(generated_names=True)
        statuses = {ada.id: "here", ben.id: "not_joined", fay.id: "not_joined"}
        await page.shows(**{generated_name(id_): each for id_, each in statuses.items()})


async def test_whoever_hides_that_they_are_here_is_neither_here_nor_away(site, ada, ben):
    cup = await Cup.of(site, ada, ben)
    async with page_of(cup, cup.organiser) as olga, page_of(cup, ada):
        await olga.shows(Ada="here", Ben="away")
        for person in (ada, ben):
            await person.request("PATCH", "/api/me/preferences", {"unseen": True})
        await olga.shows(Ada="private", Ben="private")


async def test_only_someone_who_is_still_an_organiser_is_told(site, ada, ben, cy):
    club = await Club.of(ada, ben, cy)
    await club.appoint(ben)
    cup = await Cup.of(site, cy, organiser=ada, club=club.id)
    async with page_of(cup, ada) as adas, page_of(cup, ben) as bens, page_of(cup, cy) as cys:
        await bens.shows(Ada="not_joined", Ben="not_joined", Cy="here")
        await club.appoint(ben, organiser=False)
        await bens.wire.next("you", organising=False)
        told = len(await bens.rolls())
        await bens.ping()
        await cup.do("join", ada)
        await adas.shows(Ada="here", Ben="not_joined", Cy="here")
        assert (len(await bens.rolls()), await cys.rolls()) == (told, [])


async def test_a_pause_has_a_roll_call_without_those_who_are_out(site, ada, ben, cy):
    dee, eve = await site.people("Dee", "Eve")
    club = await Club.of(eve, ada, ben, cy, dee)
    cup = await Cup.of(site, ada, ben, cy, dee, organiser=eve, club=club.id, format="knockout")
    await cup.round({ada: 4, ben: 2})
    await cup.do("pause")
    async with page_of(cup, eve) as page, page_of(cup, ada):
        await page.shows(Ada="here", Ben="away")


async def test_it_costs_one_write_for_a_crowd_and_no_read_until_an_organiser_looks(
    site, redis, monkeypatch, ada, ben, cy
):
    monkeypatch.setattr(sockets, "_ROLL_EVERY_S", 0.5)
    cup = await Cup.of(site, ada, ben, cy)

    async def arrive(wires):
        for wire in wires:
            await pushed(wire)
        await asyncio.gather(*(wire.send("ping", in_view=True) for wire in wires))
        await eventually(written)

    async def written():
        return redis.keys(f"*:here:{cup.id}")

    async with (
        page_of(cup, cup.organiser, in_view=False),
        cup.follow(ada) as first,
        cup.follow(ben) as second,
        cup.follow(cy) as third,
    ):
        commands = await commands_on(redis, "here", arrive([first, second, third]))
    assert commands == ["PEXPIRE here", "ZADD here", "ZREMRANGEBYSCORE here"]


async def test_someone_who_is_no_longer_dealt_in_is_marked(site, ada, ben):
    cup = await Cup.of(site, ada, ben)
    for _ in range(2):
        await cup.round({ada: 1})
    async with page_of(cup, cup.organiser) as olga, page_of(cup, ben):
        await olga.shows(Ada="away", Ben="here")
        assert [id_ for id_, each in olga.roll.items() if each["sitting_out"]] == [ben.id]
