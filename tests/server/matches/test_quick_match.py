"""Pairing, forfeits, ratings and the speed check."""

import pytest

from tests.support.people import GAME, Person, eventually, refused, seat_of

RATINGS = f"/api/ratings/{GAME}"


async def gone(person, race_id):
    async def check():
        return not seat_of(await person.race(race_id), person)["connected"]

    await eventually(check)


async def test_the_first_win_ends_it_and_moves_both_ratings(site, ada, ben, cy):
    race_id = await ada.ranked("match")
    assert await ada.ranked("match") == race_id == await ben.ranked("match")
    assert await cy.ranked("match") != race_id
    async with cy.wire(race_id) as intruder:
        assert (await intruder.next())["code"] == "forbidden"
    async with site.racing(race_id, ada, ben) as (loser, winner):
        assert [race["id"] for race in (await cy.get("/api/races"))["races"]] == [race_id]
        assert (await refused(loser.hint())).code == "forbidden"
        await winner.play(*site.line_for(race_id))
        race = await loser.finished()
    lost, won = (seat_of(race, person)["rating"] for person in (ada, ben))
    assert lost["after"] < lost["before"] == 1500 == won["before"] < won["after"]
    table = await ada.get(RATINGS)
    assert [(row["name"], row["rating"], row["matches"]) for row in table["entries"]] == [
        ("Ben", won["after"], 1),
        ("Ada", lost["after"], 1),
    ]
    assert table["you"]["rank"] == 2
    assert (await ben.get("/api/me"))["ratings"] == {
        GAME: {"rating": won["after"], "matches": 1, "provisional": True}
    }
    assert await ada.ranked("match") != race_id


@pytest.mark.parametrize("how", ["resigns", "closes the page", "never connects"])
async def test_nobody_is_paired_with_someone_who_left(ada, ben, clock, how):
    race_id = await ada.ranked("match")
    if how == "never connects":
        clock.skip(11)
    else:
        async with ada.wire(race_id) as wire:
            await wire.race()
            if how == "resigns":
                await wire.send("resign")
                await wire.close_code()
        if how == "closes the page":
            await gone(ada, race_id)
    fresh = await ben.race(await ben.ranked("match"))
    assert [player["id"] for player in fresh["players"]] == [ben.id]


async def test_a_no_show_frees_the_other_player(site, ada, ben, clock):
    race_id = await site.pair(ada, ben)
    async with ada.wire(race_id) as wire:
        await wire.race()
        clock.skip(20)
        assert (await wire.next("error"))["code"] == "no_such_race"
    assert await ada.ranked("match") != race_id
    assert (await ada.get(RATINGS))["entries"] == []


async def test_sixty_seconds_away_is_a_loss_whatever_the_lead(site, ada, ben, clock):
    race_id = await site.pair(ada, ben)
    async with ben.join(race_id) as stayer:
        await stayer.send("ready")
        async with site.racing(race_id, ada) as [leaver]:
            await leaver.play(*site.line_for(race_id)[:-1])
        await gone(ada, race_id)
        clock.skip(45)
        assert seat_of(await ben.race(race_id), ada)["status"] == "playing"
        clock.skip(15)
        await stayer.until(lambda: seat_of(stayer.race, ada)["forfeited"])
        await stayer.send("resign")
        result = seat_of(await stayer.finished(), ada)
    assert result["place"] == 2 and result["rating"]["after"] < 1500


async def test_a_bot_cannot_enter_a_ranked_race(site):
    bot = await Person.at(site.url, "Tin", bot=True)
    for kind in ("match", "daily"):
        assert (await refused(bot.ranked(kind))).code == "forbidden"


async def test_an_impossible_speed_is_held_until_the_organiser_rules(strict_site):
    site = strict_site
    ada, ben = await site.people("Ada", "Ben")
    daily = await site.win(await ada.ranked("daily"), ada)
    match = await site.win(await site.pair(ada, ben), ada, ben)
    assert seat_of(daily, ada)["held"] and seat_of(match, ada)["held"]

    async def counted():
        board = await ada.get(f"/api/leaderboard/{GAME}/today")
        return board["total"], [row["matches"] for row in (await ada.get(RATINGS))["entries"]]

    assert await counted() == (0, [])
    assert [row.race for row in await site.features.rulings.held()] == [daily["id"], match["id"]]
    for counts, expected in ((True, (1, [1, 1])), (True, (1, [1, 1])), (False, (0, []))):
        for race in (daily, match):
            await site.features.rulings.rule_on(race["id"], counts=counts)
        assert await counted() == expected
    assert await site.features.rulings.held() == []


async def test_a_burst_after_a_long_gap_is_not_held(strict_site):
    [ada] = await strict_site.people("Ada")
    race = await strict_site.win(await ada.ranked("daily"), ada, after_s=90)
    assert not seat_of(race, ada)["held"]
    assert (await ada.get(f"/api/leaderboard/{GAME}/today"))["total"] == 1
