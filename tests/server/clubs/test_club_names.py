"""The names that organisers give members, and a club's notice."""

import json

import pytest

from saratoga._players.names.generated import generated_name
from tests.server.inbox.pages import page_of
from tests.server.tournaments.helpers import Cup, pushed
from tests.support.clubs import Club
from tests.support.people import eventually, refused

GIVEN = "Margaret Hill"


async def name(club, member, given=GIVEN, by=None):
    path = f"{club.path}/members/{member.id}"
    await (by or club.founder).request("PATCH", path, {"name": given})


@pytest.fixture
def text_of(http):
    async def text_of(reader, path):
        answer = await http.get(path, headers={"Authorization": f"Bearer {reader.token}"})
        assert answer.status == 200, path
        return await answer.text()

    return text_of


async def test_it_is_in_every_table_of_the_club_and_in_no_other(site, text_of, ada, cy):
    [stoat] = await site.people("Own Name")
    club, other = await Club.of(ada, stoat), await Club.of(cy, stoat)
    attempt = await club.daily(stoat)
    await site.win(attempt, stoat)
    cup = await Cup.of(site, ada, stoat, organiser=ada, club=club.id, rounds=1)
    await cup.round({stoat: 3})
    heat = await cup.heat_of(stoat)
    rematch = await stoat.post(f"/api/races/{heat}/rematch")
    ghost = await ada.post(f"/api/races/{heat}/ghost", {"player": stoat.id})
    tables = [club.path + rest for rest in ("", "/leaderboard/2030-06-15", "/season/2030-06")]
    tables += [cup.path, f"/api/series/{heat}"]
    paths = [*tables, *(f"{path}?format=csv" for path in tables), f"{club.path}/tournaments"]
    paths += [f"/api/races/{id_}" for id_ in (heat, f"{heat}/replay", rematch, ghost)]

    async def shown_as(wanted, unwanted):
        for path in paths:
            text = await text_of(ada, path)
            assert wanted in text and unwanted not in text, path

    await shown_as(stoat.name, GIVEN)  # It fills the caches.
    await name(club, stoat)
    await shown_as(GIVEN, stoat.name)
    assert (await stoat.get("/api/me"))["name"] == stoat.name
    for path in (f"/api/players/{stoat.id}", f"/api/players/{stoat.id}/history", other.path):
        assert GIVEN not in await text_of(cy, path)
    await club.edit(generated_names=True)
    await shown_as(generated_name(stoat.id), GIVEN)
    await club.edit(generated_names=False)
    await name(club, stoat, None)
    await shown_as(stoat.name, GIVEN)

    await name(club, stoat)
    await club.remove(stoat, by=stoat)
    site.clock.set("2030-07-02T12:00:00")
    paths = [*tables[1:4], f"{club.path}/seasons"]
    await shown_as(GIVEN, stoat.name)
    await stoat.request("DELETE", "/api/me")
    assert GIVEN not in await site.everything_stored()


async def test_open_pages_follow_and_a_new_seat_has_it_at_once(site, serve, ada, ben, cy):
    club, far = await Club.of(ada, ben, cy), ada.via((await serve()).url)
    cup = await Cup.of(site, ada, ben, organiser=ada, club=club.id)
    await cup.do("start")
    heat = await cup.heat_of(ben)
    async with cup.follow(far) as table, far.wire(heat) as seat, page_of(far, club=club.id) as page:
        await seat.next("board")
        news = (await page.next("club"))["news"]
        await name(club, ben)
        await seat.race(lambda race: GIVEN in json.dumps(race))
        while GIVEN not in json.dumps(await pushed(table)):
            pass
        assert (await page.next("club"))["news"] > news
    await cup.do("end-round")
    await name(club, cy, "Cyril")
    rematch = await ada.post(f"/api/races/{heat}/rematch")
    async with ada.wire(rematch) as first:
        await first.race()
        await cy.request("POST", f"/api/races/{rematch}/queue")
        race = await first.race(lambda race: race["queue"])
    assert [each["name"] for each in race["queue"]] == ["Cyril"]


async def test_a_podium_that_is_still_on_the_screen_follows(site, ada, ben):
    club = await Club.of(ada, ben)
    cup = await Cup.of(site, ada, ben, organiser=ada, club=club.id, rounds=1)
    await cup.round({ben: 3})
    async with cup.follow(ada) as screen:
        await pushed(screen, state="over")
        await name(club, ben)
        await pushed(screen, champions=[{"id": ben.id, "name": GIVEN, "tag": ben.tag}])


async def test_who_may_give_which_name(strict_site):
    ada, ben, cy = await strict_site.people("Ada", "Ben", "Cy")
    club = await Club.of(ada, ben)
    assert (await refused(name(club, ben, by=ben))).code == "forbidden"
    assert (await refused(name(club, cy))).code == "not_found"
    for typed, cause in [("x" * 33, "32"), ("example.com", "link"), ("\u200b", "visible")]:
        assert cause in str(await refused(name(club, ben, typed)))
    path = f"{club.path}/members/{ben.id}"
    assert (await refused(ada.request("PATCH", path, {}))).code == "bad_message"
    await ada.request("PATCH", path, {"name": " Ben\u00a0 Old ", "organiser": True})
    await club.appoint(ben, False)
    await ben.request("PATCH", "/api/me", {"name": "Benjamin"})
    assert await club.roster() == [("Ada", True), ("Ben Old", False)]
    await name(club, ben, " ")
    assert await club.roster() == [("Ada", True), ("Benjamin", False)]


async def test_a_moderator_sees_it_and_a_forced_rename_removes_it(site, ada, ben, cy):
    club = await Club.of(ada, ben)
    await name(club, ada)
    await site.features.players.store.set_trait(cy.id, "moderator", on=True)
    await ben.post("/api/reports", {"reason": "name", "player": ada.id, "club": club.id})
    assert GIVEN in json.dumps(await cy.get("/api/admin/queue"))
    await cy.request("POST", f"/api/admin/players/{ada.id}/rename", {"name": "Plain"})
    assert await club.roster() == [("Plain", True), ("Ben", False)]
    assert (await refused(name(club, ada))).code == "forbidden"


async def test_it_goes_with_the_club(site, redis, ada, ben):
    club = await Club.of(ada, ben)
    await name(club, ben)
    await ada.request("DELETE", club.path)
    await eventually(lambda: not redis.keys(f"*{club.id}*"), "the club to be erased")
    assert not redis.keys("*named-in*")


async def test_a_notice_is_a_few_lines_of_text_for_members(ada, ben, cy):
    club = await Club.of(ada, ben)
    await club.edit(notice=" Thursday,\u200b 7 pm \r\n\r\n<b>hall</b>\thttps://example.com/map\n")
    await club.edit(name="Other")
    for typed, cause in [("x" * 501, "500 characters"), ("x\n" * 9, "8 lines")]:
        assert cause in str(await refused(club.edit(notice=typed)))
    assert (await refused(ben.request("PATCH", club.path, {"notice": ""}))).code == "forbidden"
    notice = "Thursday, 7 pm\n<b>hall</b> https://example.com/map"
    assert (await club.get(by=ben))["notice"] == notice
    assert [each["notice"] for each in (await ben.get("/api/clubs"))["clubs"]] == [notice]
    assert "hall" not in json.dumps(await club.get(f"/invite?invite={club.invite}", by=cy))
    await club.edit(notice=None)
    assert (await club.get())["notice"] == ""
