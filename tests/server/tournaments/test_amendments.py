"""Adding time to a round, voiding one, and correcting points."""

import pytest

from saratoga._platform.errors import Unavailable
from saratoga._tournaments.heats import Heats
from tests.server.tournaments.helpers import Cup
from tests.support.people import eventually, refused


def amend(cup, what, by=None, **body):
    method = "PUT" if body else "DELETE"
    return (by or cup.organiser).request(method, f"{cup.path}/rounds/{what}", body or None)


async def test_time_is_added_once_to_the_limit_and_to_the_countdown(site, ada, ben):
    cup = await Cup.of(site, ada, ben, time_limit_s=600, grace_s=60)
    assert (await refused(amend(cup, "1/time", added_s=60))).code == "not_found"
    await cup.do("start")
    before = (await cup.get())["latest_round"]
    for _ in range(2):
        await amend(cup, "1/time", added_s=120)
    heat = await ada.race(await cup.heat_of(ada))
    assert heat["ends_at"] == before["ends_at"] + 120_000

    await cup.play(ada)
    won = await ada.race(heat["id"])
    won_at = won["starts_at"] + won["players"][0]["time_ms"]
    assert won["ends_at"] == won_at + 180_000

    async def counting_down():
        return (await cup.get())["latest_round"]["ends_at"] == won["ends_at"]

    await eventually(counting_down)
    await amend(cup, "1/time", added_s=300)
    assert (await ada.race(heat["id"]))["ends_at"] == won_at + 360_000
    assert "120 minutes" in str(await refused(amend(cup, "1/time", added_s=7000)))
    await cup.play(ben, after_s=340)

    async def scored():
        return await cup.column("points") == {"Ada": 2, "Ben": 1}

    await eventually(scored)
    assert (await refused(amend(cup, "1/time", added_s=400))).code == "not_running"


async def test_time_reaches_the_heats_though_its_request_was_cut_off(site, ada, ben, monkeypatch):
    async def fail(*_):
        raise Unavailable

    cup = await Cup.of(site, ada, ben)
    await cup.do("start")
    heat = await ada.race(await cup.heat_of(ada))
    with monkeypatch.context() as patch:
        patch.setattr(Heats, "extend", fail)
        await amend(cup, "1/time", added_s=60)
    site.clock.skip(10)

    async def extended():
        return (await ada.race(heat["id"]))["ends_at"] == heat["ends_at"] + 60_000

    await eventually(extended)


@pytest.mark.parametrize("format_", ["points", "knockout"])
async def test_a_round_voided_in_play_is_dealt_again_on_new_cards(site, ada, ben, format_):
    cup = await Cup.of(site, ada, ben, format=format_, rounds=1, pause_s=0)
    await cup.do("start")
    spoiled = await cup.heat_of(ada)
    await cup.play(ada)
    await amend(cup, "1/void", reason="The power went")

    async def replayed():
        return (await cup.get())["latest_round"]["replay"]

    await eventually(replayed)
    await amend(cup, "1/void", reason="The power went")
    assert cup.deal_of(await cup.heat_of(ada)) != cup.deal_of(spoiled)
    await cup.play(ben, 5)
    await cup.do("end-round")
    over = await cup.until(state="over", round=1)
    assert await cup.column("rounds") == {"Ben": [1], "Ada": [0]}
    assert [(each["reason"], each["replayed"]) for each in over["voided"]] == [
        ("The power went", True)
    ]


async def test_a_scored_round_can_be_voided_and_restored_and_the_title_follows(site, ada, ben):
    cup = await Cup.of(site, ada, ben, rounds=2, teams=["A", "B"])
    await cup.round({ada: 52})
    await cup.round({ben: 5})
    assert await cup.champions() == ["Ada"]
    assert (await refused(amend(cup, "1/void", by=ben, reason="Mine"))).code == "forbidden"
    assert "reason" in str(await refused(amend(cup, "1/void", reason=" ")))

    for _ in range(2):
        await amend(cup, "1/void", reason="A practice round")
    seen = await cup.get(ben)
    assert [(each["round"], each["reason"]) for each in seen["voided"]] == [(1, "A practice round")]
    assert await cup.column("rounds") == {"Ben": [None, 1], "Ada": [None, 0]}
    assert [(r["team"], r["points"]) for r in seen["team_standings"]] == [("B", 1), ("A", 0)]
    assert (await cup.champions(), seen["winning_teams"]) == (["Ben"], ["B"])

    await amend(cup, "1/void")
    assert (await cup.champions(), (await cup.get())["voided"]) == (["Ada"], [])


async def test_a_knockouts_cut_cannot_be_voided(site, ada, ben, cy):
    cup = await Cup.of(site, ada, ben, cy, format="knockout")
    await cup.round({ada: 9, ben: 5})
    assert (await refused(amend(cup, "1/void", reason="Unlucky"))).code == "forbidden"


async def test_points_are_corrected_with_a_reason_that_everyone_sees(site, ada, ben, cy):
    cup = await Cup.of(site, ada, ben, rounds=2, teams=["A", "B"])
    await cup.do("start")
    await cup.do("join", cy)
    early = amend(cup, f"1/points/{ben.id}", points=1, reason="Too soon")
    assert (await refused(early)).code == "not_running"
    await cup.round({ada: 52})
    await cup.round({ada: 5})

    for points in (9, 4):
        await amend(cup, f"1/points/{ben.id}", points=points, reason="His phone  died")
    await amend(cup, f"1/points/{cy.id}", points=5, reason="Played with real cards")
    seen = await cup.get(ada)
    assert [(c["name"], c["was"], c["points"], c["reason"]) for c in seen["corrections"]] == [
        ("Ben", 0, 4, "His phone died"),
        ("Cy", None, 5, "Played with real cards"),
    ]
    assert await cup.column("rounds") == {"Cy": [5, 0], "Ada": [2, 2], "Ben": [4, 0]}
    assert [(r["team"], r["points"]) for r in seen["team_standings"]] == [("B", 4), ("A", 3)]
    assert await cup.champions() == ["Cy"]

    await amend(cup, f"1/points/{cy.id}")
    assert await cup.champions() == ["Ada"]
    for what in (f"1/points/{cup.organiser.id}", f"3/points/{ben.id}", f"x/points/{ben.id}"):
        assert (await refused(amend(cup, what, points=1, reason="No"))).code == "not_found"


async def test_what_was_said_of_a_deleted_account_goes_with_it(site, ada, ben, redis):
    cup = await Cup.of(site, ada, ben)
    await cup.round({ada: 5})
    await amend(cup, f"1/points/{ben.id}", points=1, reason="Ben was in hospital")
    await ben.request("DELETE", "/api/me")
    assert (await cup.get())["corrections"] == []
    [key] = redis.keys(f"*:tournament:{cup.id}")
    assert "hospital" not in redis.hget(key, "tournament")
