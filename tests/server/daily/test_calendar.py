"""The daily calendar, past days, and the tables of weeks and months."""

import pytest

from saratoga._daily.rules import days_of_period, period_standings
from tests.support.people import GAME, insist, refused


def test_periods_follow_the_calendar():
    assert days_of_period("2026-W53")[::6] == ["2026-12-28", "2027-01-03"]
    assert days_of_period("2028-02")[::28] == ["2028-02-01", "2028-02-29"]


def test_only_the_first_hundred_places_score_and_equal_points_share_a_rank():
    crowd = [f"p{n}" for n in range(101)]
    rows = period_standings([crowd, ["p1", "p0"]])
    assert [tuple(row) for row in rows[:3]] == [
        (1, "p0", 199, 2),
        (1, "p1", 199, 2),
        (3, "p2", 98, 1),
    ]
    assert rows[-1].player == "p99" and rows[-1].points == 1


@pytest.mark.parametrize("period", ["2030-13", "2030-W53", "2030-W00", "0000-01", "june", "2030-6"])
async def test_a_period_that_does_not_exist_is_refused(ada, period):
    for route in "standings", "calendar":
        error = await refused(ada.get(f"/api/{route}/{GAME}/{period}"))
        assert error.code == "bad_message" and "YYYY-MM" in str(error)


async def test_weeks_and_months_add_up_their_days(site, ada, ben):
    for day, order in ("16", (ada, ben)), ("17", (ben,)), ("18", (ben, ada)):
        site.clock.set(f"2030-06-{day}T12:00:00")
        for minutes, person in enumerate(order, 1):
            await site.win(await person.ranked("daily"), person, after_s=60 * minutes)

    async def table(period):
        answer = await ada.get(f"/api/standings/{GAME}/{period}")
        assert answer["you"] in answer["standings"]
        return [(row["name"], row["points"], row["days"]) for row in answer["standings"]]

    assert await table("2030-W24") == [("Ada", 100, 1), ("Ben", 99, 1)]
    assert await table("2030-W25") == [("Ben", 200, 2), ("Ada", 99, 1)]
    assert await table("2030-06") == [("Ben", 299, 3), ("Ada", 199, 2)]


async def test_the_calendar_shows_won_played_and_closed_days(site, http, ada):
    await site.win(await ada.ranked("daily"), ada)
    site.clock.set("2030-06-16T12:00:00")
    async with site.racing(await ada.ranked("daily"), ada) as (seat,):
        await seat.resign()
    site.clock.set("2030-06-17T00:30:00")
    calendar = await ada.get(f"/api/calendar/{GAME}/current")
    untouched, won, lost = calendar["days"][13:16]
    assert (calendar["month"], len(calendar["days"])) == ("2030-06", 30)
    assert untouched == {"day": "2030-06-14", "closed": True, "result": None}
    assert won["closed"] and won["result"]["time_ms"] is not None
    assert not lost["closed"] and lost["result"] == {"time_ms": None, "home": 1}
    stranger = await (await http.get(f"/api/calendar/{GAME}/2030-06")).json()
    assert not any(day["result"] for day in stranger["days"])


async def test_any_closed_day_can_be_played_unranked_on_one_deal(site, ada, ben):
    await site.win(attempt := await ada.ranked("daily"), ada)

    async def past(person, day):
        race_id = await insist(lambda: person.post(f"/api/daily/{GAME}/{day}/practice"))
        return await site.win(race_id, person)

    for day in "2030-06-15", "2030-06-16":
        assert (await refused(past(ben, day))).code == "forbidden"
    site.clock.set("2030-06-16T01:00:00")
    assert (await past(ben, "2030-06-15"))["deal"] == (await ben.race(attempt))["deal"]
    first, second = await past(ada, "2029-01-01"), await past(ben, "2029-01-01")
    board = await ben.get(f"/api/leaderboard/{GAME}/2029-01-01")
    assert first["deal"] == second["deal"] and not first["ranked"] and board["total"] == 0
    assert (await ben.get(f"/api/leaderboard/{GAME}/2030-06-15"))["total"] == 1


async def test_the_calendar_shows_a_missed_day_made_up_and_an_attempt_under_way(site, ada):
    async def calendar():
        return await ada.get(f"/api/calendar/{GAME}/current")

    attempt = await ada.ranked("daily")
    assert (await calendar())["playing"] == {}
    async with site.racing(attempt, ada):
        assert (await calendar())["playing"] == {"2030-06-15": attempt}
    path = f"/api/daily/{GAME}/2030-06-03/practice"
    won = await site.win(await ada.post(path), ada, after_s=100)
    async with site.racing(await ada.post(path), ada) as (seat,):
        await seat.play("S")
        await seat.resign()
    best = {"time_ms": won["players"][0]["time_ms"], "home": 52}
    assert (await calendar())["unranked"] == {"2030-06-03": best}
    assert not any(day["result"] for day in (await calendar())["days"])


async def test_a_shared_place_is_marked_on_any_page(site, ada, ben, cy):
    for day, order in ("17", (ada, ben, cy)), ("18", (ben, ada)):
        site.clock.set(f"2030-06-{day}T12:00:00")
        for minutes, person in enumerate(order, 1):
            await site.win(await person.ranked("daily"), person, after_s=60 * minutes)
    rows = (await ada.get(f"/api/standings/{GAME}/2030-W25?offset=1"))["standings"]
    assert [(row["rank"], row["tied"]) for row in rows] == [(1, True), (3, False)]


async def test_a_struck_win_is_a_day_played_and_not_won(site, ada):
    race = await site.win(await ada.ranked("daily"), ada)
    await site.features.rulings.rule_on(race["id"], counts=False)
    days = (await ada.get(f"/api/calendar/{GAME}/current"))["days"]
    assert [day["result"] for day in days if day["result"]] == [{"time_ms": None, "home": 52}]
