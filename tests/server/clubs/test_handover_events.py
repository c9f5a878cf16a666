"""A club's tournaments, when a membership passes to another player."""

import pytest

from tests.server.clubs.handovers import evening, merge, move, rounds
from tests.support.clubs import Club
from tests.support.people import eventually


@pytest.fixture
async def club(ada, ben):
    return await Club.of(ada, ben)


async def champions(cup):
    return [champion["id"] for champion in (await cup.get())["champions"]]


def correct(cup, number, person, points):
    path, body = f"{cup.path}/rounds/{number}/points/{person.id}", {"points": points}
    return cup.organiser.request("PUT", path, body | {"reason": "Flat battery"})


async def test_a_phone_dies_in_the_middle_of_an_evening(site, club, ada, ben, cy):
    cup = await evening(site, club, ada, ben, rounds=5, teams=["Reds", "Blues"])
    later = await evening(site, club, ben)
    await cup.round({ben: 52, ada: 3})
    await cup.round({ada: 3})
    await cup.do("start")
    await move(club, ben, cy)
    you = (await cup.get(cy))["you"]
    assert (you["name"], you["points"], you["team"], you["race"]) == ("Ben", 2, "Blues", None)
    await cup.play(ada)

    async def round_over():  # Which it would not be, if it waited for the old seat.
        return (await cup.get())["latest_round"]["over"]

    await eventually(round_over)
    await cup.round({cy: 52, ada: 3})  # Two rounds missed, but by the phone that died.
    assert await rounds(cup) == {cy.id: [2, 0, 0, 2], ada.id: [0, 1, 2, 0]}
    assert list(await rounds(later)) == [cy.id]
    assert len((await cy.get("/api/me/tournaments"))["tournaments"]) == 2


async def test_a_round_that_was_won_on_the_old_device_counts(site, club, ada, ben, cy):
    await club.join(cy)
    cup = await evening(site, club, ada, ben, cy)
    await cup.do("start")
    await cup.play(ben)
    await merge(club, ben, cy)
    await cup.play(ada, 3)
    await cup.do("end-round")
    assert await rounds(cup) == {cy.id: [3], ada.id: [1]}


async def test_the_new_device_plays_on_in_a_round_that_both_were_dealt(site, club, ada, ben, cy):
    await club.join(cy)
    cup = await evening(site, club, ada, ben, cy)
    await cup.do("start")
    await merge(club, ben, cy)
    await cup.play(cy)
    await cup.do("end-round")
    assert await rounds(cup) == {cy.id: [3], ada.id: [0]}


async def test_two_halves_of_an_evening_add_up_to_its_champion(site, club, ada, ben, cy):
    await club.join(cy)
    term = {"name": "Summer", "first_day": "2030-06-01", "last_day": "2030-08-31"}
    league = f"/leagues/{await ada.post(f'{club.path}/leagues', term)}"
    cup = await evening(site, club, ada, ben, cy, rounds=2)
    await cup.round({ben: 52, ada: 9})
    await cup.round({cy: 52, ada: 52, ben: 3})
    await correct(cup, 2, ada, 3)
    assert await rounds(cup) == {ada.id: [1, 3], ben.id: [3, 0], cy.id: [0, 3]}
    assert await champions(cup) == [ada.id]
    assert len((await club.get(league))["standings"]) == 3
    assert (await club.get(f"/members/{ben.id}/merge"))["member"]["tournaments"] == 1

    await merge(club, ben, cy)
    await club.join(ben)
    await ben.request("DELETE", "/api/me")
    assert await rounds(cup) == {cy.id: [3, 3], ada.id: [1, 3]}
    assert await champions(cup) == [cy.id]
    rows = (await club.get(league))["standings"]
    assert [(row["player"], row["points"]) for row in rows] == [(cy.id, 2), (ada.id, 1)]
    await cy.request("DELETE", "/api/me")
    assert await rounds(cup) == {ada.id: [1, 3]}


@pytest.mark.parametrize("taker", ["new", "also late", "played"])
async def test_points_given_for_a_missed_round_follow(site, club, ada, ben, cy, taker):
    [dot] = await site.people("Dot")
    await club.join(dot)
    if taker != "new":
        await club.join(cy)
    cup = await evening(site, club, ada, dot, *([cy] if taker == "played" else []))
    await cup.round({ada: 52})
    await cup.do("join", ben)
    await correct(cup, 1, ben, 5)
    if taker == "also late":
        await cup.do("join", cy)
        await correct(cup, 1, cy, 4)
    await move(club, ben, cy)
    assert (await rounds(cup))[cy.id] == [5]
    assert [each["player"] for each in (await cup.get())["corrections"]] == [cy.id]


async def test_a_correction_of_the_other_device_knocks_nobody_out(site, club, ada, ben, cy):
    await club.join(cy)
    cup = await evening(site, club, ada, ben, cy, format="knockout")
    await cup.round({ben: 52, ada: 9, cy: 3})
    await correct(cup, 1, cy, 1)
    await merge(club, ben, cy)
    you = (await cup.get(cy))["you"]
    assert (you["out"], you["points"]) == (False, 1)


async def test_a_title_and_a_correction_follow(site, club, ada, ben, cy):
    cup = await evening(site, club, ada, ben, rounds=1)
    await cup.round({ada: 52})
    await correct(cup, 1, ben, 5)
    await move(club, ben, cy)
    assert (await rounds(cup), await champions(cup)) == ({cy.id: [5], ada.id: [2]}, [cy.id])
    assert [each["player"] for each in (await cup.get())["corrections"]] == [cy.id]


async def test_a_duplicate_that_was_removed_takes_the_entry(site, club, ada, ben, cy):
    await club.join(cy)
    cup = await evening(site, club, ada, ben, cy)
    await cup.round({cy: 52, ben: 9, ada: 3})
    await cup.remove(cy)
    await merge(club, ben, cy)
    await cup.round({cy: 52})
    assert await rounds(cup) == {cy.id: [1, 2], ada.id: [0, 0]}


async def test_a_knockout_goes_on_with_the_new_device(site, club, ada, ben, cy):
    [dee] = await site.people("Dee")
    await club.join(dee)
    cup = await evening(site, club, ada, ben, dee, format="knockout")
    await cup.round({ben: 9, ada: 6, dee: 3})
    await move(club, ben, cy)
    await cup.round({cy: 9, ada: 3})
    assert await champions(cup) == [cy.id]


async def test_a_ruling_reaches_a_round_that_has_moved_twice(strict_site):
    ada, ben, cy, dee = await strict_site.people("Ada", "Ben", "Cy", "Dee")
    club = await Club.of(ada, ben)
    cup = await evening(strict_site, club, ada, ben, rounds=1)
    [heat] = (await cup.round({ben: 52, ada: 3}))["heats"]
    await move(club, ben, cy)
    await move(club, cy, dee)
    await ben.request("DELETE", "/api/me")
    assert await champions(cup) == [ada.id]
    assert [held.race for held in await strict_site.features.rulings.held()] == [heat]
    await strict_site.features.rulings.rule_on(heat, counts=True)
    assert (await rounds(cup), await champions(cup)) == ({dee.id: [2], ada.id: [0]}, [dee.id])
