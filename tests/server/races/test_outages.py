"""Time in which no server could be reached decides nothing."""

from saratoga._platform.settings import Settings
from saratoga._runtime.features import Features
from saratoga._runtime.wiring import running
from saratoga._storage import open_store
from tests.server.conftest import MOVABLE_CLOCK, UPTIME
from tests.support.people import GAME, eventually, seat_of


async def test_a_gap_between_servers_is_an_outage_to_the_admin_and_to_the_next_server(
    redis_process, redis, clock
):
    settings = Settings(redis_process.url, pool_size=0)

    async def lengths_s(app):
        return [
            (end - start) // 60_000 * 60 for start, end in await app.races.service.outages.of("any")
        ]

    async with open_store(settings, MOVABLE_CLOCK) as database:
        async with running(settings, database) as first:
            await eventually(lambda: first.races.service.outages._marked)
            clock.skip(3000, served=False)  # Redis's clock is set while a server runs.
            await first.races.service.outages._mark(UPTIME)
            assert not any(await lengths_s(first))
        clock.skip(660, served=False)
        admin = Features(settings, database)
        assert (await lengths_s(admin))[-1] == 660
        await admin.platform.close()
        async with running(settings, database) as second:
            assert (await lengths_s(second))[-1] == 660
            await eventually(lambda: second.races.service.outages._marked)
            assert (await lengths_s(second))[-1] == 660


async def test_a_match_that_ran_out_meanwhile_is_unrated(site, ada, ben):
    race_id = await site.pair(ada, ben)
    async with site.racing(race_id, ada, ben) as (leader, _):
        await leader.play(*site.line_for(race_id)[:-1])
        await site.outage(1000)
        race = await leader.finished()
    assert (race["interrupted"], race["ranked"]) == (True, False)
    assert [player["rating"] for player in race["players"]] == [None, None]
    assert (await ada.get(f"/api/ratings/{GAME}"))["entries"] == []


async def test_a_match_after_an_outage_is_rated(site, ada, ben):
    await site.outage(1000)
    race = await site.win(await site.pair(ada, ben), ada, ben)
    assert not race["interrupted"] and seat_of(race, ada)["rating"]["after"] > 1500


async def test_a_daily_can_still_be_won_after_its_hour_was_spent_in_an_outage(site, ada):
    race_id = await ada.ranked("daily")
    async with site.racing(race_id, ada) as [seat]:
        ends_at = seat.race["ends_at"]
        await site.outage(2 * 3600)
        await seat.until(lambda: seat.race["ends_at"] > ends_at + 7_199_000)
        await seat.play(*site.line_for(race_id))
        await seat.finished()
    assert (await ada.get(f"/api/leaderboard/{GAME}/today"))["you"]["rank"] == 1
