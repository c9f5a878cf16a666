"""Leaderboards with their newcomers left out."""

import pytest

from tests.server.matches.playing import establish
from tests.support.people import GAME, eventually

TODAY, MONTH = f"/api/leaderboard/{GAME}/today", f"/api/standings/{GAME}/2030-06"


@pytest.fixture
async def people(site):
    """By name, in the order of their results. Those in capitals are established."""
    names = ["ann", "BEN", "cat", "DAN", "eve", "FAY"]
    people = dict(zip(names, await site.people(*names), strict=True))
    await establish(site, *(person for name, person in people.items() if name.isupper()))
    for minutes, person in enumerate(people.values()):
        race_id = await person.ranked("daily")
        if minutes < 4:
            await site.win(race_id, person, after_s=60 * minutes)
        else:
            async with site.racing(race_id, person) as [seat]:
                await seat.resign()
    return people


def rows(board):
    listed = [*board.get("standings", ()), *board.get("entries", ()), *board.get("unfinished", ())]
    assert all(row["established"] is row["name"].isupper() for row in listed)
    return [(row.get("rank"), row["name"]) for row in listed]


async def test_ranks_totals_and_pages_leave_newcomers_out(site, people):
    dan = people["DAN"]
    assert [name for _, name in rows(await dan.get(TODAY))] == list(people)
    pages = [await dan.get(f"{TODAY}?established=1&limit=1&offset={n}") for n in range(4)]
    assert list(map(rows, pages)) == [[(1, "BEN")], [(2, "DAN")], [(None, "FAY")], []]
    assert {(p["total"], p["unfinished_total"], p["you"]["rank"]) for p in pages} == {(2, 1, 2)}
    assert [bar["count"] for bar in pages[0]["histogram"][:4]] == [0, 1, 0, 1]
    shared = await dan.get(f"{TODAY}?established=1&shared=1")
    assert rows(shared) == [(1, "BEN"), (2, "DAN"), (None, "FAY")]

    month = await dan.get(f"{MONTH}?established=1")
    assert (rows(month), month["total"]) == ([(1, "BEN"), (2, "DAN")], 2)
    assert (month["you"]["points"], (await dan.get(MONTH))["you"]["points"]) == (99, 97)

    await site.features.players.accounts.ban(people["BEN"].id)
    for path in (TODAY, MONTH):
        assert rows(await dan.get(f"{path}?established=1"))[0] == (1, "DAN")


async def test_a_newcomer_sees_the_place_that_they_would_take(site, people):
    you = (await people["cat"].get(f"{TODAY}?established=1"))["you"]
    assert (you["rank"], you["established"], you["percentile"]) == (2, False, 66)
    you = (await people["cat"].get(f"{MONTH}?established=1"))["you"]
    assert (you["rank"], you["points"], you["days"], you["tied"]) == (2, 99, 1, True)
    assert (await people["eve"].get(f"{TODAY}?established=1"))["your_unfinished"]["name"] == "eve"
    assert (await people["eve"].get(f"{MONTH}?established=1"))["you"] is None

    await site.features.rulings.rule_on(await people["cat"].ranked("daily"), counts=False)
    for path in (TODAY, MONTH):
        assert (await people["cat"].get(f"{path}?established=1"))["you"] is None


async def test_a_clubs_day_is_filtered_too_and_erased_whole(site, ada, ben, redis):
    club = await ada.request("POST", "/api/clubs", {"name": "Attic", "game": GAME})
    path = f"/api/clubs/{club['id']}"
    await ben.request("POST", f"{path}/join", {"invite": club["invite"]})
    await establish(site, ben)
    for person in (ada, ben):
        await site.win(await person.post(f"{path}/daily"), person)
    board = await ada.get(f"{path}/leaderboard/today?established=1")
    assert ([row["name"] for row in board["entries"]], board["you"]["name"]) == (["Ben"], "Ada")
    await ada.request("DELETE", path)
    await eventually(lambda: not redis.keys("*:leaderboard:*"))
