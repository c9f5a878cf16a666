"""The daily deal and its leaderboard."""

import asyncio

import pytest

from saratoga._races.store import keys
from saratoga_engine import GAMES, shipped_deals
from tests.support.peek import secret_deal
from tests.support.people import GAME, eventually, refused, seat_of

TODAY = f"/api/leaderboard/{GAME}/today"


def names(board):
    return [entry["name"] for entry in board["entries"]]


@pytest.mark.parametrize("game", GAMES)
async def test_a_win_has_its_row_and_there_is_one_attempt(site, ada, game):
    race_id = await ada.ranked("daily", game)
    result = seat_of(await site.win(race_id, ada), ada)
    board = await ada.get(f"/api/leaderboard/{game}/today")
    assert (board["day"], board["deal"], board["total"]) == ("2030-06-15", None, 1)
    assert board["you"] == board["entries"][0] | {"percentile": 100}
    assert (board["you"]["time_ms"], board["you"]["player"]) == (result["time_ms"], ada.id)
    assert await ada.ranked("daily", game) == race_id


async def test_servers_agree_on_the_deal_and_the_attempt(serve, ada, ben, redis_process):
    urls = [(await serve()).url for _ in range(3)]
    asks = [person.via(url).ranked("daily") for url in urls for person in (ada, ben)]
    race_ids = await asyncio.gather(*asks)
    assert len(set(race_ids)) == 2
    assert len({secret_deal(redis_process.url, race_id) for race_id in race_ids}) == 1


async def test_a_start_at_2359_that_ends_at_0002_counts_for_the_earlier_day(site, ada, ben, clock):
    clock.freeze("2030-06-15T23:59:00")
    race_id = await ada.ranked("daily")
    async with site.racing(race_id, ada) as [seat]:
        clock.freeze("2030-06-16T00:02:00")
        await seat.play(*site.line_for(race_id))
    yesterday = await ada.get(f"/api/leaderboard/{GAME}/2030-06-15")
    assert (yesterday["you"]["time_ms"], yesterday["deal"]) == (180_000, None)
    assert (await ada.get(TODAY))["entries"] == []
    today = await ada.ranked("daily")
    assert site.line_for(today) != site.line_for(race_id)
    clock.freeze("2030-06-16T01:00:00")
    closed = await ben.get(f"/api/leaderboard/{GAME}/2030-06-15")
    assert closed["deal"] == (await ben.get(f"/api/races/{race_id}/replay"))["deal"] is not None


async def test_the_order_down_to_an_exact_tie(site, clock):
    people = await site.people("hinted", "slow", "wordy", "later", "twin", "twin")
    plans = [(0, 1, 0), (0, 9, 0), (0, 5, 1), (1, 6, 0), (0, 5, 0), (0, 5, 0)]
    for person, (start, finish, detours) in zip(people, plans, strict=True):
        clock.freeze(f"2030-06-15T12:0{start}:00")
        race_id = await person.ranked("daily")
        async with site.racing(race_id, person) as [seat]:
            if person.name == "hinted":
                await seat.hint()
            clock.freeze(f"2030-06-15T12:0{finish}:00")
            await seat.play(*["S", "U"] * detours, *site.line_for(race_id))
    board = await people[1].get(TODAY)
    assert names(board) == ["twin", "twin", "later", "wordy", "slow", "hinted"]
    assert [entry["rank"] for entry in board["entries"]] == [1, 2, 3, 4, 5, 6]
    assert [entry["player"] for entry in board["entries"][:2]] == sorted(p.id for p in people[4:])
    assert [entry["assisted"] for entry in board["entries"]] == [False] * 5 + [True]
    assert {b["from_ms"]: b["count"] for b in board["histogram"] if b["count"]} == {
        60_000: 1,
        300_000: 4,
        420_000: 1,
    }
    page = await people[1].get(TODAY + "?offset=2&limit=2")
    assert (names(page), page["entries"][0]["rank"], page["total"]) == (["later", "wordy"], 3, 6)
    assert (page["you"]["rank"], page["you"]["percentile"]) == (5, 33)


async def test_the_number_stays_secret_everywhere_until_the_day_closes(
    site, ada, ben, clock, redis_process
):
    race_id = await ada.ranked("daily")
    assert (await refused(ada.post(f"/api/races/{race_id}/retry"))).code == "forbidden"
    async with site.racing(race_id, ada) as [seat]:
        await seat.send("resign")
        assert (await seat.finished())["deal"] is None
    retry_id = await ada.post(f"/api/races/{race_id}/retry")
    assert site.line_for(retry_id) == site.line_for(race_id)
    retried = await site.win(retry_id, ada)
    assert (retried["deal"], retried["ranked"]) == (None, False)
    assert (await ada.get(TODAY))["total"] == 0
    deal = secret_deal(redis_process.url, race_id)
    assert (await site.win(await ada.create_race(GAME, deal=deal, seats=1), ada))["deal"] is None
    assert str(deal) not in str(await ada.get("/api/me"))
    for secret_id in (race_id, retry_id):
        for path in ("replay", "chart", "solution", f"replay/{ada.id}"):
            assert (await refused(ben.get(f"/api/races/{secret_id}/{path}"))).code == "forbidden"
        ghost = ben.post(f"/api/races/{secret_id}/ghost", {"player": ada.id})
        assert (await refused(ghost)).code == "forbidden"
        assert (await refused(ben.post(f"/api/races/{secret_id}/retry"))).code == "forbidden"
        for hello in ("watch", "join"):
            async with ben.wire(secret_id, hello) as wire:
                assert (await wire.next())["code"] == "forbidden"
    clock.set("2030-06-16T01:00:00")
    async with ben.watch(race_id) as spectator:
        assert spectator.race["deal"] == deal


async def test_an_attempt_lasts_an_hour_and_never_past_the_close(site, ada, ben, cy, clock):
    early, late, never = [await person.ranked("daily") for person in (ada, ben, cy)]
    async with site.racing(early, ada) as [seat]:
        assert seat.race["ends_at"] - seat.race["starts_at"] == 3_600_000
    clock.set("2030-06-16T00:45:00")
    async with site.racing(late, ben) as [seat]:
        assert seat.race["ends_at"] == clock.instant("2030-06-16T01:00:00")
    assert (await cy.race(never))["state"] == "waiting"
    clock.set("2030-06-16T01:00:00")
    assert seat_of(await ben.race(late), ben)["status"] == "timed_out"
    assert (await refused(cy.race(never))).code == "no_such_race"


async def test_backing_out_before_the_start_keeps_the_attempt(site, ada):
    race_id = await ada.ranked("daily")
    async with ada.wire(race_id) as wire:
        await wire.send("resign")
        await wire.close_code()
    assert await ada.ranked("daily") == race_id
    assert (await site.win(race_id, ada))["ranked"]


async def test_assisted_lasts_across_a_reload(site, ada):
    race_id = await ada.ranked("daily")
    async with site.racing(race_id, ada) as [seat]:
        await seat.hint()
    await site.win(race_id, ada)
    assert (await ada.get(TODAY))["you"]["assisted"]


async def test_with_no_secret_number_the_daily_waits_and_others_do_not(http, ada, redis):
    redis.delete(keys.pool(GAME))
    reply = await http.post(f"/api/daily/{GAME}", headers={"Authorization": f"Bearer {ada.token}"})
    assert (reply.status, reply.headers["Retry-After"]) == (503, "1")
    assert (await reply.json())["code"] == "unavailable"
    assert (await ada.race(await ada.create_race(GAME)))["verdict"] == "won"


async def test_the_pool_refills_with_fresh_proven_numbers(serve, redis, redis_process):
    redis.delete(keys.pool(GAME))
    site = await serve(pool_size=2)
    [ada] = await site.people("Ada")
    race_id = await ada.ranked("daily")
    deal = secret_deal(redis_process.url, race_id)
    assert deal > 2**32 and deal not in shipped_deals(GAME)
    assert str(deal) not in redis.lrange(keys.pool(GAME), 0, -1)
    assert seat_of(await site.win(race_id, ada), ada)["status"] == "won"


async def test_the_profile_counts_streaks_and_best_times(site, ada, clock):
    for day, seconds in ((10, 90), (11, 70), (12, 80), (14, 100), (15, 110)):
        clock.set(f"2030-06-{day}T12:00:00")
        latest = await ada.ranked("daily")
        await site.win(latest, ada, after_s=seconds)
    profile = await ada.get("/api/me")
    assert (profile["streak"], profile["best_streak"], profile["races"][0]["id"]) == (2, 3, latest)
    assert profile["best_times"] == {GAME: seat_of(profile["races"][3], ada)["time_ms"]}
    clock.set("2030-06-17T00:00:00")
    assert (await ada.get("/api/me"))["streak"] == 0


async def test_deleting_an_account_leaves_no_trace_of_the_name(site, ben, redis):
    [leaver] = await site.people("Zebedee")
    await site.win(await leaver.ranked("daily"), leaver)
    match = await site.win(await site.pair(leaver, ben), leaver, ben)
    await leaver.request("DELETE", "/api/me")
    assert (await refused(leaver.get("/api/me"))).code == "bad_token"
    assert (await ben.get(TODAY))["total"] == 0
    assert names(await ben.get(f"/api/ratings/{GAME}")) == ["Ben"]
    assert seat_of(await ben.race(match["id"]), leaver)["name"] == "Deleted player"
    assert "Zebedee" not in await site.everything_stored()


async def test_a_new_name_reaches_a_cached_page_even_if_the_rename_is_cut_off(site, ada):
    await site.win(await ada.ranked("daily"), ada)
    assert names(await ada.get(TODAY)) == ["Ada"]
    await ada.request("PATCH", "/api/me", {"name": "Grace"})
    assert names(await ada.get(TODAY)) == ["Grace"]
    players = site.features.players.store
    stamp = await players.names_stamp()

    async def announced():
        return await players.names_stamp() != stamp

    await players.rename(ada.id, "Hedy", due=0)  # Only the first step, as if the process then died.
    await eventually(announced)
    assert names(await ada.get(TODAY)) == ["Hedy"]
