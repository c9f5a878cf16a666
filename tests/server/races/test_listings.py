"""What the home page lists is true, and is not one visitor's."""

from saratoga._races.store.indexes import Pacer, Pacers
from tests.support.people import GAME, eventually


async def listed(reader):
    return [race["id"] for race in (await reader.get("/api/races"))["races"]]


async def start_and_walk_away(site, host):
    race_id = await host.create_race(GAME, seats=1, public=True)
    async with site.racing(race_id, host):
        return race_id


async def test_one_host_gets_one_row_and_loses_it_by_staying_away(site, ada, ben, cy, clock):
    match = await site.pair(ben, cy)
    async with site.racing(match, ben, cy):
        for _ in range(55):
            latest = await start_and_walk_away(site, ada)
        assert set(await listed(cy)) == {match, latest}

        async def lists(*race_ids):
            return await listed(cy) == list(race_ids)

        await eventually(lambda: lists(match, latest))
        clock.skip(60)
        await eventually(lambda: lists(match))


async def test_nobody_is_told_that_they_themselves_are_waiting(ada, ben):
    async with ada.join(await ada.ranked("match")):
        counts = [(await reader.get("/api/lobby"))["waiting"][GAME] for reader in (ada, ben)]
    assert counts == [0, 1]


async def test_a_crowd_of_secret_daily_wins_leaves_pacers_to_race(site):
    pacers, earlier = Pacers(site.database), Pacer(1, "earlier", "ada")
    await pacers.add(GAME, earlier, now=1000, opens_at=1000, keep_ms=60_000)
    for number in range(250):
        win = Pacer(number, "daily", "ben")
        await pacers.add(GAME, win, now=2000, opens_at=9000, keep_ms=60_000)
    assert await pacers.open_by(GAME, 3000) == [earlier]
    assert len(await pacers.open_by(GAME, 9000)) == 101
