"""Provisional ratings, and matches against new or related accounts."""

from saratoga._matches.rules import CERTAIN_AFTER
from tests.server.matches.playing import beat, establish, points, rated, rating_of
from tests.support.people import GAME, seat_of

RATINGS = f"/api/ratings/{GAME}"


async def test_twenty_thrown_matches_leave_a_rating_low_and_provisional(strict_site):
    site = strict_site
    ada, twin, regular = await site.people("Ada", "Twin", "Regular")
    await establish(site, ada, twin)
    for number in range(20):
        # A relative, one newcomer from elsewhere, and a fresh account each time.
        puppet = (twin, regular, *await site.people("Fresh"))[number % 3]
        race = await beat(site, ada, puppet, forfeit=number > 2, strangers=puppet is not twin)
        assert seat_of(race, ada)["rating"]["limited"] == ("related" if puppet is twin else "new")
    rating = await rating_of(ada)
    assert 1500 < rating["rating"] <= 1550 and rating["provisional"] and rating["matches"] == 20


async def test_a_newcomer_gains_in_full_from_a_regular_and_takes_little(strict_site):
    site = strict_site
    regular, smurf = await site.people("Regular", "Smurf")
    await establish(site, regular)
    for _ in range(3):
        race = await beat(site, smurf, regular, forfeit=True, strangers=True)
    assert [seat["rating"]["limited"] for seat in race["players"]] == [None, "new"]
    gained, kept = await points(smurf, regular)
    assert gained > 1700 and 1450 <= kept < 1500


async def test_deleting_a_puppet_during_the_match_does_not_hide_the_relation(strict_site):
    ada, twin = await strict_site.people("Ada", "Twin")
    await establish(strict_site, ada, twin)
    race_id = await strict_site.pair(ada, twin)
    async with strict_site.racing(race_id, ada, twin) as (seat, _):
        await twin.request("DELETE", "/api/me")
        await seat.resign()
        assert seat_of(await rated(ada, race_id), ada)["rating"]["limited"] == "deleted"


async def test_a_reinstated_match_is_as_limited_as_it_was(strict_site):
    site = strict_site
    ada, ben = await site.people("Ada", "Ben")
    race = await beat(site, ada, ben, forfeit=True, strangers=True)
    await site.features.rulings.rule_on(race["id"], counts=False)
    await establish(site, ben)
    await site.features.rulings.rule_on(race["id"], counts=True)
    assert seat_of(await ada.race(race["id"]), ada)["rating"] == seat_of(race, ada)["rating"]


async def test_certain_ratings_come_first_and_newcomers_can_be_left_out(site, ada, ben, cy):
    async def table(reader, query=""):
        answer = await reader.get(RATINGS + query)
        rows = [(row["rank"], row["name"], row["provisional"]) for row in answer["entries"]]
        return rows, answer["you"]["rank"], answer["you"]["established"]

    for number in range(CERTAIN_AFTER):
        race = await beat(site, ada, ben, forfeit=True)
        change = seat_of(race, ben)["rating"]
        assert (change["provisional"], change["limited"]) == (number + 1 < CERTAIN_AFTER, None)
    await beat(site, cy, ada, forfeit=True)
    assert await points(cy) > await points(ben)
    assert await table(cy) == ([(1, "Ada", False), (2, "Ben", False), (3, "Cy", True)], 3, False)
    assert await table(cy, "?established=1") == ([], 1, False)
    await establish(site, ben)
    assert await table(cy, "?established=1") == ([(1, "Ben", False)], 2, False)
    assert await table(ada, "?established=1") == ([(1, "Ben", False)], 1, False)
    assert await table(ben, "?established=1") == ([(1, "Ben", False)], 1, True)
    public = await ada.get(f"/api/players/{cy.id}")
    assert public["ratings"] == {GAME: await rating_of(cy)}
