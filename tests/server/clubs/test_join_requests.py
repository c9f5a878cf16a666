"""A guest at a club's tournament asks to join, and an organiser answers."""

import asyncio
import json

import pytest

from saratoga._clubs.requests import rules
from saratoga._clubs.requests.routes import REQUESTS_OF_A_NETWORK, REQUESTS_OF_A_PLAYER
from saratoga._clubs.rules import club as club_rules
from saratoga._players.names.generated import generated_name
from tests.server.inbox.pages import inbox_of, page_of
from tests.server.tournaments.helpers import Cup
from tests.support.clubs import Club
from tests.support.people import eventually, refused


class Evening:
    @classmethod
    async def of(cls, site, host, *members, **settings):
        evening = cls()
        evening.host, evening.club = host, await Club.of(host, *members, **settings)
        evening.cup = await Cup.of(site, host, *members, organiser=host, club=evening.club.id)
        evening.path = f"{evening.cup.path}/request"
        return evening

    async def ask(self, guest):
        return (await guest.request("POST", self.path))["state"]

    async def state(self, guest):
        return (await guest.get(self.path))["state"]

    async def waiting(self, field="name"):
        return [each[field] for each in (await self.club.get("/requests"))["requests"]]

    async def answer(self, method, guest, by=None):
        return await (by or self.host).request(method, f"{self.club.path}/requests/{guest.id}")


@pytest.fixture
async def evening(site, ada, ben):
    return await Evening.of(site, ada, ben)


async def test_a_guest_knows_nothing_until_let_in(site, serve, http, evening, ada, ben, cy):
    nobody = {"state": "none", "generated_names": False, "name": None}
    assert await (await http.get(evening.path)).json() == nobody
    async with page_of(ada.via((await serve()).url)) as page:
        unread = (await page.next("inbox"))["unread"]
        for _ in range(2):
            told = await cy.request("POST", evening.path)
            assert told == nobody | {"state": "waiting", "name": "Cy"}
        await page.next("inbox", unread=unread + 1)
        assert ("join_request", evening.club.id) in await inbox_of(ada, "kind", "club")
        assert ("join_request",) not in await inbox_of(ben, "kind")
        assert await inbox_of(cy) == [] and (await cy.get("/api/clubs"))["clubs"] == []
        for asked in (cy.get(evening.cup.path), evening.club.get("/requests", by=ben)):
            assert (await refused(asked)).code == "forbidden"
        for method in ("POST", "DELETE"):
            assert (await refused(evening.answer(method, cy, by=ben))).code == "forbidden"
        assert await evening.waiting() == ["Cy"]
        assert await evening.answer("POST", cy) == {"entered": True}
        await page.next("inbox", unread=unread)
    assert await evening.state(cy) == "admitted" and await evening.waiting() == []
    assert (await cy.get(evening.cup.path))["you"]["name"] == "Cy"


async def test_a_new_organisers_page_hears_of_later_requests(site, evening, ben, cy):
    async with page_of(ben) as page:
        unread = (await page.next("inbox"))["unread"]
        await evening.ask(cy)
        await evening.club.appoint(ben)
        await page.next("inbox", unread=unread + 1)
        await cy.request("DELETE", evening.path)
        await page.next("inbox", unread=unread)


async def test_nobody_is_let_in_who_is_not_asking(site, evening, ada, cy):
    dee, eve, fay = await site.people("Dee", "Eve", "Fay")
    for guest in (dee, eve, fay):
        await evening.ask(guest)
    await dee.request("DELETE", evening.path)
    await eve.request("DELETE", "/api/me")
    await site.features.players.accounts.ban(fay.id)
    assert await evening.waiting() == [] and eve.id not in await site.everything_stored()
    await evening.ask(cy)
    site.clock.skip(rules.WAITS_MS // 1000)
    assert await evening.state(cy) == "none" and await evening.waiting() == []
    for guest in (cy, dee, eve, fay):
        assert (await refused(evening.answer("POST", guest))).code == "not_found"
    assert len(await evening.club.roster()) == 2


async def test_a_declined_guest_must_wait_to_ask_again(site, evening, cy):
    await evening.ask(cy)
    await evening.answer("DELETE", cy)
    await cy.request("DELETE", evening.path)
    assert await evening.ask(cy) == "declined" and await evening.waiting() == []
    site.clock.skip(rules.DECLINED_FOR_MS // 1000)
    assert await evening.ask(cy) == "waiting"


async def test_two_organisers_at_once(site, serve, evening, ben, cy):
    await evening.club.appoint(ben)
    far = ben.via((await serve()).url)
    await evening.ask(cy)
    await asyncio.gather(evening.answer("POST", cy), evening.answer("POST", cy, by=far))
    assert [name for name, _ in await evening.club.roster()] == ["Ada", "Ben", "Cy"]
    assert (await cy.get(evening.cup.path))["total"] == 3
    assert "already been let in" in str(await refused(evening.answer("DELETE", cy, by=far)))
    await evening.cup.do("leave", cy)
    assert await evening.answer("POST", cy) == {"entered": False}


async def test_a_removed_member_and_a_namesake_are_pointed_out(site, evening, ada, ben, cy):
    club, [twin] = evening.club, await site.people("émile  O’Neil")
    await club.join(cy)
    await club.remove(cy)
    await ada.request("PATCH", f"{club.path}/members/{ben.id}", {"name": "Emile O'Neil"})
    await evening.ask(cy)
    site.clock.skip(1)
    assert ben.id not in json.dumps(await twin.request("POST", evening.path))
    assert await evening.waiting("removed") == [True, False]
    assert [[m["id"] for m in each] for each in await evening.waiting("namesakes")] == [
        [],
        [ben.id],
    ]

    async def is_taken(name, invite):
        body = {"name": name, "invite": invite}
        return (await twin.request("POST", f"{club.path}/name-check", body))["taken"]

    assert (await refused(is_taken("Ben", club.invite))).code == "forbidden"
    invite = (await club.get())["invite"]
    taken = [await is_taken(name, invite) for name in (twin.name, "BEN", "Benny", "Cy")]
    assert taken == [True, True, False, False]
    await club.edit(generated_names=True)
    assert await evening.waiting() == [generated_name(cy.id), generated_name(twin.id)]
    assert await evening.waiting("namesakes") == [[], []] and not await is_taken("Ben", invite)
    assert (await twin.get(evening.path))["name"] == generated_name(twin.id)


async def test_a_full_club_and_an_evening_that_is_over(site, monkeypatch, evening, cy):
    await evening.ask(cy)
    with monkeypatch.context() as patch:
        patch.setattr(club_rules, "MAX_MEMBERS", 2)
        assert "club is full" in str(await refused(evening.answer("POST", cy)))
    await evening.cup.do("cancel")
    assert await evening.answer("POST", cy) == {"entered": False}
    assert await evening.state(cy) == "admitted"
    site.clock.skip(rules.OPEN_AFTER_END_MS // 1000)
    [late] = await site.people("Late")
    assert await evening.state(late) == "closed"
    assert (await refused(evening.ask(late))).code == "forbidden"


async def test_a_club_holds_only_so_many_and_they_go_with_it(site, redis, monkeypatch, evening):
    monkeypatch.setattr(rules, "MAX_WAITING", 2)
    first, second, third = await site.people("A", "B", "C")
    for guest in (first, second, first):
        await evening.ask(guest)
    assert "invite link" in str(await refused(evening.ask(third)))
    await evening.club.join(first)
    assert await evening.waiting() == ["B"]
    await evening.answer("DELETE", second)
    assert await evening.ask(third) == "waiting"
    await evening.host.request("DELETE", evening.club.path)
    await eventually(lambda: not redis.keys(f"*{evening.club.id}*"), "the club to be erased")


async def test_limits_on_asking(strict_site):
    each, everyone = REQUESTS_OF_A_PLAYER.burst, REQUESTS_OF_A_NETWORK.burst
    host, late, *guests = await strict_site.people(*"x" * (everyone // each + 2))
    evening = await Evening.of(strict_site, host)
    for guest in guests:
        for _ in range(each):
            await evening.ask(guest)
    assert "Too many requests to join." in str(await refused(evening.ask(guests[0])))
    assert "from your network" in str(await refused(evening.ask(late)))
