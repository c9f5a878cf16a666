"""Real games on three different days establish an account."""

import pytest

from tests.support.people import DEAL, GAME, eventually, seat_of, winning_line

DAY_S = 86_400


async def lose(site, person, moves=20, seconds=30, *, race_id=None):
    race_id = race_id or await person.create_race(GAME, deal=DEAL, seats=1)
    async with site.racing(race_id, person) as [seat]:
        await seat.play(*["S"] * moves)
        site.clock.skip(seconds)
        await seat.resign()
    return race_id


async def is_established(person):
    own, public = [await person.get(path) for path in ("/api/me", f"/api/players/{person.id}")]
    assert own["established"] is public["established"]
    return own["established"]


async def test_three_days_of_honest_losses_are_enough(site, ada, redis):
    for day, games in enumerate((3, 1, 1)):
        assert not await is_established(ada)
        site.clock.skip(DAY_S * day)
        for _ in range(games):
            race_id = await lose(site, ada)
    assert await is_established(ada)
    assert seat_of(await ada.race(race_id), ada)["established"]
    assert not redis.hexists(*redis.keys(f"*:player:{ada.id}"), "real-days")


async def test_a_win_counts_however_quick_and_on_the_day_that_it_ends(site, ada):
    site.clock.set("2030-06-15T23:50:00")
    for after_s in (0, 900):
        await site.win(await ada.create_race(GAME, deal=DEAL, seats=1), ada, after_s=after_s)
    assert not await is_established(ada)
    site.clock.skip(DAY_S)
    await lose(site, ada)
    assert await is_established(ada)


@pytest.mark.parametrize("third", ["few moves", "at once", "idle", "rehearsal"])
async def test_what_is_no_real_game(site, ada, third):
    for _ in range(2):
        source = await lose(site, ada)
        site.clock.skip(DAY_S)
    if third == "idle":
        async with site.racing(race_id := await ada.ranked("daily"), ada):
            site.clock.skip(3600)
        assert seat_of(await ada.race(race_id), ada)["status"] == "timed_out"
    elif third == "rehearsal":
        body = {"player": ada.id, "move_count": 0}
        race_id = await ada.post(f"/api/races/{source}/try-again", body)
        async with site.racing(race_id, ada) as [seat]:
            await seat.play(*winning_line())
            assert (await seat.finished())["rehearsal"]
    else:
        await lose(site, ada, *{"few moves": (19, 600), "at once": (40, 0)}[third])
    assert not await is_established(ada)


async def test_earlier_rows_join_the_filtered_tables(site, ada):
    async def listed():
        paths = f"leaderboard/{GAME}/2030-06-15", f"leaderboard/{GAME}/2030-06-16"
        won, lost, month = [
            await ada.get(f"/api/{path}?established=1")
            for path in (*paths, f"standings/{GAME}/2030-06")
        ]
        rows = won["entries"] + lost["unfinished"] + month["standings"]
        return [row["established"] for row in rows]

    await site.win(await ada.ranked("daily"), ada)
    site.clock.skip(DAY_S)
    await lose(site, ada, race_id=await ada.ranked("daily"))
    site.clock.skip(DAY_S)
    assert await listed() == []

    async def all_listed():
        return await listed() == [True] * 3

    await lose(site, ada)
    await eventually(all_listed)
