"""Who may move or merge a membership, and what becomes of the roster."""

import asyncio

import pytest

from tests.server.clubs.handovers import code_for, evening, merge, move, preview, take
from tests.support.clubs import Club
from tests.support.people import refused


@pytest.fixture
async def club(ada, ben):
    return await Club.of(ada, ben)


async def moved_at(person, query):
    return (await person.get(f"/api/me/moved?{query}"))["moved_at"]


async def test_a_code_moves_the_membership_and_no_account(site, club, ada, ben, cy):
    await club.appoint(ben)
    cup, before = await evening(site, club), (await club.get())["members"][1]
    made = await ada.request("POST", f"{club.path}/members/{ben.id}/code")
    code = made["code"]
    assert made["url"] == f"{site.url}/move/{club.id}#{code}"
    assert code.removeprefix(ben.id) not in await site.everything_stored()
    for _ in range(2):
        offer = await preview(club, f" {code.upper()}\n", cy)
        assert (offer["member"]["name"], offer["into"]) == ("Ben", None)
    assert await asyncio.gather(take(club, code, cy), take(club, code, cy)) == [{}, {}]

    me = await cy.get("/api/me")
    assert (me["id"], me["name"]) == (cy.id, "Cy")
    assert (await club.get(by=cy))["members"][1:] == [before | {"player": cy.id, "tag": me["tag"]}]
    assert [each["id"] for each in (await cy.get("/api/clubs"))["clubs"]] == [club.id]
    assert (await ben.get("/api/clubs"))["clubs"] == []
    assert (await refused(club.get(by=ben))).code == "forbidden"
    assert (await refused(take(club, code, ben))).code == "not_found"
    assert await moved_at(ben, f"club={club.id}") and await moved_at(ben, f"tournament={cup.id}")
    assert await moved_at(cy, f"club={club.id}") is None

    await club.join(ben)
    await club.remove(ben)
    assert await moved_at(ben, f"club={club.id}") is None


async def test_of_two_who_scan_at_once_one_gets_it(serve, site, club, ben):
    code, other = await code_for(club, ben), await serve()
    scanners = [*await site.people("One"), *await other.people("Two")]
    answers = await asyncio.gather(*(take(club, code, s) for s in scanners), return_exceptions=True)
    assert answers.count({}) == 1
    assert await club.roster() == [("Ada", True), ("Ben", False)]


async def test_trying_a_code_swallows_nobody(club, ada, ben, cy):
    code = await code_for(club, ben)
    for scanner in (ada, ben):
        for ask in (preview, take):
            assert (await refused(ask(club, code, scanner))).code == "forbidden"
    await take(club, code, cy)


async def test_an_only_organiser_moves_to_a_new_device(club, ada, cy):
    await move(club, ada, cy)
    assert await club.roster(by=cy) == [("Ada", True), ("Ben", False)]


@pytest.mark.parametrize(
    "why", ["expired", "replaced", "withdrawn", "demoted", "maker banned", "rejoined", "banned"]
)
async def test_a_code_stops_working(site, club, ada, ben, cy, why):
    [olga] = await site.people("Olga")
    await club.join(olga)
    await club.appoint(olga)
    code, ban = await code_for(club, ben, by=olga), site.features.players.accounts.ban
    match why:
        case "expired":
            site.clock.skip(601)
        case "replaced":
            await code_for(club, ben)
        case "withdrawn":
            await ada.request("DELETE", f"{club.path}/members/{ben.id}/code")
        case "demoted":
            await club.appoint(olga, False)
        case "rejoined":
            await club.remove(ben, by=ben)
            await club.join(ben)
        case _:
            await ban(ben.id if why == "banned" else olga.id)
    for ask in (preview, take):
        assert (await refused(ask(club, code, cy))).code == "not_found"


async def test_a_wrong_code_tells_nothing(club, ben, cy):
    code = await code_for(club, ben)
    wrong = ["", "é" * 42, code[:-1], ben.id * 3, cy.id + code[14:], code * 20]
    refusals = [await refused(preview(club, each, cy)) for each in wrong]
    assert len({(each.code, str(each)) for each in refusals}) == 1


async def test_a_merge_keeps_the_longer_standing_and_its_name(site, club, ada, ben, cy):
    await club.join(cy)
    await club.appoint(cy)
    joined_at = (await club.get())["members"][1]["joined_at"]
    assert (await club.get(f"/members/{cy.id}/merge?into={ben.id}"))["name"] == "Ben"
    await merge(club, cy, ben)
    assert await club.roster() == [("Ada", True), ("Ben", True)]

    await club.join(cy)
    await ada.request("PATCH", f"{club.path}/members/{cy.id}", {"name": "Ben Lee"})
    await move(club, cy, (await site.people("Tablet"))[0])
    assert await club.roster() == [("Ada", True), ("Ben", True), ("Ben Lee", False)]
    await club.join(cy)
    await move(club, ben, cy)
    member = (await club.get())["members"][1]
    assert (member["player"], member["joined_at"]) == (cy.id, joined_at)


async def test_only_an_organiser_merges_and_only_members_in_good_standing(site, club, ada, ben, cy):
    assert (await refused(merge(club, ben, cy))).code == "not_found"
    assert (await refused(merge(club, ben, ben))).code == "bad_message"
    await club.join(cy)
    look = club.get(f"/members/{cy.id}/merge?into={ben.id}", by=ben)
    for ask in (merge(club, ada, ben, by=ben), code_for(club, ada, by=ben), look):
        assert (await refused(ask)).code == "forbidden"
    await site.features.players.accounts.ban(cy.id)
    for pair in ((cy, ben), (ben, cy)):
        assert (await refused(merge(club, *pair))).code == "forbidden"


async def test_an_offer_shows_no_typed_name_where_names_are_generated(ada, ben, cy):
    club = await Club.of(ada, ben, cy, generated_names=True)
    offer = await preview(club, await code_for(club, ben), cy)
    shown = [name for name, _ in await club.roster()]
    assert [offer["member"]["name"], offer["into"]["name"], offer["name"]] == [*shown[1:], None]
