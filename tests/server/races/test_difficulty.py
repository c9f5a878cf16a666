"""Deals of a chosen grade, in races, tournaments and a club's daily."""

import pytest

from saratoga._races import dealer
from saratoga._races.rare_deals import RARE_GAME
from saratoga._races.store import keys
from saratoga_engine import DIFFICULTIES, GAMES, grade, shipped_deals, shipped_difficulty
from tests.server.tournaments.helpers import Cup
from tests.support.clubs import Club
from tests.support.peek import secret_deal
from tests.support.people import GAME, eventually, refused


@pytest.fixture
def graded(redis_process):
    """The grade that a race shows, and the grade of its cards."""

    async def both(person, race_id):
        race = await person.race(race_id)
        deal = secret_deal(redis_process.url, race_id)
        return race["difficulty"], shipped_difficulty(race["game"], deal)

    return both


async def test_the_shipped_deals_are_listed_by_grade(ada):
    listed = await ada.get("/api/deals")
    assert list(listed) == list(GAMES)
    assert listed["pyramid"] == {name: [*shipped_deals("pyramid", name)] for name in DIFFICULTIES}


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
async def test_practice_is_in_its_grade_and_so_are_a_retry_and_its_rematch(
    site, ada, graded, difficulty
):
    race_id = await ada.create_race(GAME, seats=1, difficulty=difficulty)
    for action in ("retry", "rematch", "rematch"):
        async with site.racing(race_id, ada) as [seat]:
            await seat.send("resign")
            await seat.finished()
        race_id = await ada.post(f"/api/races/{race_id}/{action}")
        assert await graded(ada, race_id) == (difficulty, difficulty)


async def test_practice_takes_a_fresh_deal_but_leaves_some_for_rounds(ada, redis, redis_process):
    redis.lpush(keys.pool(GAME, "hard"), 77)
    races = [await ada.create_race(GAME, seats=1, difficulty="hard") for _ in range(2)]
    first, second = (secret_deal(redis_process.url, race_id) for race_id in races)
    assert first == 77 and second in shipped_deals(GAME, "hard")
    assert redis.llen(keys.pool(GAME, "hard")) == 4


async def test_a_lobby_that_is_dealt_again_keeps_its_grade(site, ada, ben, graded, redis_process):
    race_id = await ada.create_race(GAME, difficulty="medium")
    first = secret_deal(redis_process.url, race_id)
    async with site.racing(await ben.create_race(GAME, deal=first, seats=1), ben):
        pass
    async with site.racing(race_id, ada, ben) as seats:
        assert seats[0].race["deal"] != first
    assert await graded(ada, race_id) == ("medium", "medium")


async def test_a_typed_deal_shows_its_grade_but_does_not_bind_a_rematch(site, ada, redis):
    race_id = await ada.create_race(GAME, seats=1, deal=shipped_deals(GAME, "hard")[0])
    async with site.racing(race_id, ada) as [seat]:
        assert seat.race["difficulty"] == "hard"
        await seat.send("resign")
        await seat.finished()
    redis.lpush(keys.pool(GAME), 77)
    assert (await ada.race(await ada.post(f"/api/races/{race_id}/rematch")))["difficulty"] is None


async def test_a_bad_wish_is_refused(ada):
    assert "difficulty" in str(await refused(ada.create_race(GAME, difficulty="tough")))
    assert "not both" in str(await refused(ada.create_race(GAME, deal=5, difficulty="easy")))


async def test_each_round_has_the_grade_that_is_set_as_it_begins(site, ada, ben, graded, redis):
    cup = await Cup.of(site, ada, ben, difficulty="easy", pause_s=50)
    first = await cup.round({ada: 1, ben: 1})
    await eventually(lambda: redis.llen(keys.pool(GAME, "easy")) == 2, "the next deal to be drawn")
    await cup.edit(difficulty="hard")
    assert (await cup.get())["latest_round"]["difficulty"] == "easy"
    second = await cup.round({ada: 1, ben: 1})
    assert await graded(ada, first["heats"][0]) == ("easy", "easy")
    assert await graded(ada, second["heats"][0]) == ("hard", "hard")


async def test_a_deal_that_was_being_drawn_as_the_grade_changed_is_not_used(
    site, ada, ben, graded, monkeypatch
):
    cup, fresh = await Cup.of(site, ada, ben, difficulty="easy"), dealer.Dealer.fresh

    async def overtaken(*arguments):
        monkeypatch.setattr(dealer.Dealer, "fresh", fresh)
        await site.features.tournaments._rounds.update(
            cup.id, lambda edit: setattr(edit.tournament.terms, "difficulty", "hard")
        )
        return await fresh(*arguments)

    monkeypatch.setattr(dealer.Dealer, "fresh", overtaken)
    await cup.do("start")
    assert await graded(ada, (await cup.until(round=1))["heats"][0]) == ("hard", "hard")


async def test_a_new_server_finds_a_secret_deal_of_the_grade_for_a_round(serve, redis):
    redis.delete(*(keys.pool("tripeaks", difficulty) for difficulty in DIFFICULTIES))
    site = await serve(pool_size=1)
    cup = await Cup.of(site, *await site.people("A", "B"), games=["tripeaks"], difficulty="hard")
    await cup.do("start")
    deal = cup.deal_of((await cup.until(round=1))["heats"][0])
    assert grade("tripeaks", deal) == "hard" and deal not in shipped_deals("tripeaks")


async def test_a_settled_server_stocks_every_grade_unasked(serve, redis, monkeypatch):
    monkeypatch.setattr(dealer, "_SETTLED_AFTER_S", 0)
    redis.set(keys.next_daily(RARE_GAME), 1)
    redis.delete(key := keys.pool("pyramid", "medium"))
    await serve(pool_size=1)
    assert grade("pyramid", int(await eventually(lambda: redis.lindex(key, 0)))) == "medium"


async def test_a_rare_round_gets_its_grades_spare_or_else_a_listed_deal(site, ada, ben, redis):
    redis.delete(key := keys.pool(RARE_GAME, "hard"))
    for expected in (shipped_deals(RARE_GAME, "hard"), [77]):
        cup = await Cup.of(site, ada, ben, games=[RARE_GAME], difficulty="hard")
        await cup.do("start")
        assert cup.deal_of((await cup.until(round=1))["heats"][0]) in expected
        await cup.do("cancel")
        redis.rpush(key, 77)


async def test_a_clubs_new_grade_waits_for_a_day_that_nobody_has_begun(ada, ben, graded, clock):
    club = await Club.of(ada, ben, difficulty="hard")
    await club.edit(difficulty="easy")
    assert await graded(ada, await club.daily(ada)) == ("easy", "easy")
    await club.edit(difficulty="medium")
    await club.edit(name="Wednesday Club")
    view = await club.get()
    assert (view["difficulty"], view["today"]["difficulty"]) == ("medium", "easy")
    assert await graded(ben, await club.daily(ben)) == ("easy", "easy")
    clock.set("2030-06-16T12:00:00")
    assert await graded(ben, await club.daily(ben)) == ("medium", "medium")
    await club.edit(difficulty=None)
    clock.set("2030-06-17T12:00:00")
    assert (await ada.race(await club.daily(ada)))["difficulty"] is None


async def test_a_weekly_keeps_its_grade(ada):
    club = await Club.of(ada)
    starts_at = (await club.get())["now"] + 3_600_000
    terms = {"name": "Fridays", "games": [GAME], "difficulty": "hard", "starts_at": starts_at}
    await ada.request("POST", f"{club.path}/weekly", terms)
    events = await club.get("/tournaments")
    assert events["weekly"][0]["terms"]["difficulty"] == "hard"
    assert events["upcoming"][0]["difficulty"] == "hard"


async def test_the_public_daily_and_a_match_show_no_grade(site, ada, ben):
    """A grade would say that the deal is from the published list."""
    for race_id in (await ada.ranked("daily", RARE_GAME), await site.pair(ada, ben, RARE_GAME)):
        assert (await ada.race(race_id))["difficulty"] is None
