"""A race that anyone can find does not lead to one that is unlisted."""

import json

from saratoga._platform.ids import derived_id
from tests.server.races.test_rematches import rematch
from tests.support.people import GAME, refused


async def everything_shown(stranger, race_id):
    routes = ("races/{}", "races/{}/current", "series/{}")
    return json.dumps([await stranger.get("/api/" + route.format(race_id)) for route in routes])


async def test_a_quick_match_keeps_its_rematch_to_its_players(site, ada, ben, cy):
    match = await site.win(await site.pair(ada, ben), ada, ben)
    async with cy.wire(match["id"], "watch") as spectator, ben.join(match["id"]) as seat:
        await spectator.race()
        second = await rematch(ada, match)
        await seat.until(lambda: seat.race["rematch"] == second)
        assert second not in await everything_shown(cy, match["id"])
        await site.win(second, ada, ben)
        assert second not in await everything_shown(cy, match["id"])
        assert second not in json.dumps(await spectator.everything_so_far())
    assert second not in json.dumps(await cy.get(f"/api/players/{ada.id}"))
    assert second != derived_id(match["id"], "")
    assert (await ben.race(match["id"]))["rematch"] == second
    assert (await ben.get(f"/api/races/{match['id']}/current"))["id"] == second
    assert (await ben.get(f"/api/series/{match['id']}"))["rounds"] == [match["id"], second]


async def test_a_daily_on_the_leaderboard_keeps_its_rematch_to_its_player(site, ada, cy):
    daily = await site.win(await ada.ranked("daily"), ada)
    assert await rematch(ada, daily) not in await everything_shown(cy, daily["id"])


async def test_strangers_follow_a_public_series_and_get_no_seat(site, ada, ben, cy):
    first = await site.win(await ada.create_race(GAME, public=True), ada, ben)
    assert (await refused(cy.post(f"/api/races/{first['id']}/queue"))).code == "forbidden"
    second = await rematch(ada, first)
    assert second not in await everything_shown(cy, first["id"])
    await site.win(second, ada, ben)
    current = await cy.get(f"/api/races/{first['id']}/current")
    assert (current["id"], current["series"]) == (second, first["id"])
    assert (await cy.get(f"/api/series/{first['id']}"))["rounds"] == [first["id"], second]


async def test_a_public_round_does_not_lead_back_to_an_unlisted_one(site, ada, ben, cy):
    first = await site.win(await ada.create_race(GAME), ada, ben)
    second = await rematch(ada, first)
    assert (await cy.race(first["id"]))["rematch"] == second
    async with ada.join(second) as host:
        await host.send("configure", public=True)
        await host.until(lambda: host.race["public"])
    await site.win(second, ada, ben)
    assert first["id"] not in json.dumps(await cy.race(second))
