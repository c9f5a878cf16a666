"""Reviews, and trying again from a position."""

from dataclasses import asdict

import pytest

from saratoga._replays import reviews
from saratoga._replays.store import ReviewStore
from saratoga._replays.wire import Review
from saratoga._storage.migration import format_2
from saratoga_engine import Game, review
from tests.support.people import eventually, refused

GAME, DEAL = "canister", 1000004
# The sixth move loses. Two before it cancel out.
LOST = ["AC-F", "5H-4", "U", "5H-4", "5H-2", "TD-6", "2C-F"]


async def resigned(site, person, moves=LOST):
    race_id = await person.create_race(GAME, deal=DEAL, seats=1)
    async with site.racing(race_id, person) as (seat,):
        await seat.play(*moves)
        await seat.resign()
    return race_id


async def review_of(http, race_id, person):
    async def ask():
        response = await http.get(f"/api/races/{race_id}/review/{person.id}")
        assert response.status in (200, 202)
        return response.status == 200 and await response.json()

    return await eventually(ask, "the review")


async def test_a_review_is_queued_and_then_kept_with_its_race(
    site, serve, http, ada, aiohttp_client, monkeypatch
):
    monkeypatch.setattr(reviews, "_SOLVER_WAIT_S", 0)
    race_id = await resigned(site, ada)
    path = f"/api/races/{race_id}/review/{ada.id}"
    first = await http.get(path)
    assert first.status == 202 and first.headers["Retry-After"]
    found = await review_of(http, race_id, ada)
    assert found == asdict(review(Game(GAME, DEAL, LOST)))
    assert (found["winnable_until"], found["lost_from"], found["mistake"]) == (3, 4, True)
    assert Game(GAME, DEAL, found["line"][:3] + found["win"]).won

    elsewhere = await (await aiohttp_client((await serve()).server)).get(path)
    assert (elsewhere.status, await elsewhere.json()) == (200, found)


async def test_a_review_that_format_2_stored_without_its_key_move_is_done_again(site, http, ada):
    race_id = await resigned(site, ada)
    found = await review_of(http, race_id, ada)
    await ReviewStore(site.database).put(race_id, ada.id, Review(**found | {"key_move": None}))
    await format_2.PASSES[0]["race"](site.database, race_id)
    assert (await review_of(http, race_id, ada))["key_move"] == found["key_move"] is not None


async def test_a_review_expires_with_its_race(site, http, ada, redis):
    race_id = await resigned(site, ada)
    await review_of(http, race_id, ada)
    lifetimes = [redis.pttl(key) for key in redis.keys(f"*:{race_id}*")]
    assert min(lifetimes) > 0 and max(lifetimes) - min(lifetimes) < 1000


async def test_nothing_is_revealed_before_the_replay(site, http, ada, ben):
    running = await ada.create_race(GAME, deal=DEAL)
    daily = await ada.ranked("daily")
    await site.win(daily, ada)
    async with site.racing(running, ada, ben):
        for race_id in running, daily:
            assert (await http.get(f"/api/races/{race_id}/review/{ada.id}")).status == 403
            asking = ben.post(
                f"/api/races/{race_id}/try-again", {"player": ada.id, "move_count": 0}
            )
            assert (await refused(asking)).code == "forbidden"
    site.clock.set("2030-06-16T01:00:00")
    await site.database.now()
    found = await review_of(http, daily, ada)
    assert found["winnable_until"] == len(found["line"]) and found["lost_from"] is None
    assert (await http.get(f"/api/races/{daily}/review/{ben.id}")).status == 404


@pytest.mark.parametrize("move_count", [0, 5])
async def test_trying_again_and_restarting_begin_in_the_position_and_count_for_nothing(
    site, http, ada, ben, move_count
):
    race_id = await resigned(site, ada)
    win = LOST[move_count:5] + (await review_of(http, race_id, ada))["win"]
    wish = {"player": ada.id, "move_count": move_count}
    again = await ben.post(f"/api/races/{race_id}/try-again", wish)
    for _ in range(3):
        async with site.racing(again, ben) as (seat,):
            assert seat.board == Game(GAME, DEAL, LOST[:move_count]).view()
            await seat.play(*win)
            assert (await seat.finished())["players"][0]["status"] == "won"
        again = await ben.post(f"/api/races/{again}/retry")
    assert (await ben.get("/api/me"))["best_times"] == {}
    assert (await ben.get(f"/api/players/{ben.id}"))["stats"] == {}
    assert (await ben.get("/api/me/history"))["races"] == []


@pytest.mark.parametrize("move_count", [-1, 8, "3", None])
async def test_trying_again_needs_a_position_of_the_game(site, ada, move_count):
    race_id = await resigned(site, ada)
    body = {"player": ada.id, "move_count": move_count}
    error = await refused(ada.post(f"/api/races/{race_id}/try-again", body))
    assert error.code == "bad_message" and "move" in str(error)


async def test_a_won_position_cannot_be_tried_again(site, ada):
    race = await site.win(await ada.create_race(GAME, deal=DEAL, seats=1), ada)
    body = {"player": ada.id, "move_count": race["players"][0]["move_count"]}
    error = await refused(ada.post(f"/api/races/{race['id']}/try-again", body))
    assert "already won" in str(error)
