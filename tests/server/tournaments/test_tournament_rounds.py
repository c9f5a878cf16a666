"""How a tournament's rounds are dealt, ended and scored."""

import asyncio

import pytest

from saratoga._platform.errors import Unavailable
from saratoga._platform.redis.keys import in_bucket
from saratoga._races.store import keys
from saratoga_engine import shipped_deals
from tests.server.tournaments.helpers import Cup, pushed
from tests.support.people import GAME, eventually, refused, seat_of


async def test_a_points_tournament_runs_from_the_start_to_the_table(site, ada, ben, cy):
    cup = await Cup.of(site, ada, ben, ada, rounds=2, games=[GAME, "canfield-3"])
    waiting = await cup.get(ada)
    assert (waiting["state"], waiting["round"], waiting["total"]) == ("waiting", 0, 2)
    assert (waiting["organiser"], waiting["you"]["race"]) == (cup.organiser.id, None)
    assert (await cup.get())["you"] is None

    await cup.do("start")
    await cup.do("join", cy)
    assert await cup.heat_of(cy) is None
    heat = await ada.race(await cup.heat_of(ada))
    assert (heat["kind"], heat["hints"], heat["tournament"]) == ("heat", False, cup.id)
    await cup.play(ada)
    await cup.play(ben, 5)
    assert await cup.column("points") == {"Ada": 0, "Ben": 0, "Cy": 0}
    await cup.do("end-round")
    assert await cup.column("rounds") == {"Ada": [2], "Ben": [0], "Cy": [None]}

    site.clock.skip(600)
    await cup.until(round=2)
    assert (await ada.race(await cup.heat_of(cy)))["game"] == "canfield-3"
    await cup.play(cy)
    await cup.play(ben, 5)
    site.clock.skip(120)
    over = await cup.until(state="over", ending="finished")
    assert [
        (row["rank"], row["previous_rank"], row["name"], row["points"], row["wins"], row["rounds"])
        for row in over["standings"]
    ] == [(1, 2, "Cy", 3, 1, [None, 3]), (2, 1, "Ada", 2, 1, [2, 0]), (3, 2, "Ben", 1, 0, [0, 1])]
    assert [champion["name"] for champion in over["champions"]] == ["Cy"]


async def test_heats_share_cards_a_clock_a_grace_and_a_secret(site):
    people = await site.people(*(f"P{number}" for number in range(33)))
    first, last = people[0], people[-1]
    cup = await Cup.of(site, *people, grace_s=50)
    await cup.do("start")
    ids = (await cup.get())["heats"]
    heats = [await first.race(race_id) for race_id in ids]
    assert [len(heat["players"]) for heat in heats] == [17, 16]
    assert len({(cup.deal_of(heat["id"]), heat["starts_at"]) for heat in heats}) == 1

    await cup.play(last)
    won = await last.race(ids[1])
    ends_at = won["starts_at"] + seat_of(won, last)["time_ms"] + 50_000
    assert won["ends_at"] == ends_at

    async def reached_the_other_heat():
        return (await first.race(ids[0]))["ends_at"] == ends_at

    await eventually(reached_the_other_heat)
    for person in people[17:-1]:
        await person.request("POST", f"/api/races/{ids[1]}/resign")
    done = await last.race(ids[1])
    assert (done["state"], done["deal"]) == ("over", None)
    path = f"/api/races/{ids[1]}"
    for shut in (
        lambda: last.get(f"{path}/replay"),
        lambda: last.get(f"{path}/solution"),
        lambda: last.post(f"{path}/retry"),
        lambda: last.post(f"{path}/ghost", {"player": last.id}),
    ):
        assert (await refused(shut())).code == "forbidden"
    async with first.wire(ids[1], "watch") as spectator:
        await spectator.next("audience")
        assert "board" not in [message["type"] for message in await spectator.everything_so_far()]
    assert str(cup.deal_of(ids[0])) not in str(await cup.get(last))

    await cup.play(first, 5)
    await cup.do("end-round")
    assert (await last.race(ids[1]))["deal"] == cup.deal_of(ids[0])
    assert await last.get(f"{path}/replay")
    points = await cup.column("points")
    assert (points.pop(last.name), points.pop(first.name), set(points.values())) == (33, 31, {0})
    await cup.do("start")
    assert await cup.heat_of(last) == await cup.heat_of(first) == (await cup.get())["heats"][0]


async def test_ties_go_to_rounds_won_and_then_to_time(site, ada, ben, cy):
    cup = await Cup.of(site, ada, ben, cy, rounds=2)
    await cup.do("start")
    await cup.play(ada, after_s=20)
    await cup.play(ben, after_s=30)
    await cup.do("end-round")
    await cup.round({ben: 52, ada: 52})
    assert await cup.column("points") == {"Ada": 5, "Ben": 5, "Cy": 0}
    assert await cup.column("rank") == {"Ada": 1, "Ben": 2, "Cy": 3}
    assert await cup.column("tie_break") == {"Ada": "time", "Ben": "time", "Cy": None}


async def test_a_knockout_halves_the_field_and_keeps_ties(site):
    a, b, c, d, e, late = await site.people(*"ABCDEL")
    cup = await Cup.of(site, a, b, c, d, e, format="knockout", rounds=1)
    await cup.round({a: 52, b: 9, c: 4, d: 4})
    assert [name for name, out in (await cup.column("out")).items() if out] == ["E"]
    assert (await refused(cup.do("join", late))).code == "race_full"
    await cup.round({d: 9, c: 6, b: 3, a: 2})
    assert await cup.heat_of(e) is None
    over = await cup.round({c: 6, d: 3})
    assert (over["state"], over["round"]) == ("over", 3)
    table = [(row["name"], row["out"]) for row in over["standings"]]
    assert table == [("C", False), ("D", True), ("A", True), ("B", True), ("E", True)]


async def test_a_knockout_that_nobody_plays_goes_by_points(site):
    a, b, c, d = await site.people(*"ABCD")
    cup = await Cup.of(site, a, b, c, d, format="knockout")
    await cup.round({b: 9, a: 4, c: 2})
    over = await cup.round({})
    assert (over["state"], [champion["name"] for champion in over["champions"]]) == ("over", ["B"])


async def test_two_missed_rounds_leave_a_player_out_until_they_come_back(site, ada, ben, cy):
    cup = await Cup.of(site, ada, ben, cy)
    for _ in range(3):
        await cup.round({ada: 4, ben: 2})
    you = (await cup.get(cy))["you"]
    assert (you["rounds"], you["attendance"], you["race"]) == ([0, 0, None], "absent", None)
    await cup.do("join", cy)
    await cup.do("leave", ben)
    await cup.round({cy: 2})
    assert await cup.column("rounds") == {
        "Ada": [2, 2, 1, 0],
        "Ben": [1, 1, 0, None],
        "Cy": [0, 0, None, 1],
    }


async def test_a_tournament_that_everyone_has_deserted_ends(site, ada, ben):
    cup = await Cup.of(site, ada, ben)
    await cup.round({})
    over = await cup.round({})
    assert (over["state"], over["round"], over["champions"]) == ("over", 2, [])


async def test_a_held_win_starts_no_grace_and_scores_once_reinstated(strict_site):
    ada, ben = await strict_site.people("Ada", "Ben")
    cup = await Cup.of(strict_site, ada, ben, format="knockout")
    await cup.do("start")
    await cup.play(ada)
    heat = await ada.race(await cup.heat_of(ada))
    assert seat_of(heat, ada)["held"] and heat["ends_at"] == heat["starts_at"] + 600_000
    await cup.play(ben, 3)
    await cup.do("end-round")
    assert await cup.column("points") == {"Ben": 1, "Ada": 0}
    assert await cup.column("held") == {"Ben": False, "Ada": True}

    await strict_site.features.rulings.rule_on(heat["id"], counts=True)
    assert await cup.column("points") == {"Ada": 2, "Ben": 0}
    assert await cup.column("out") == {"Ada": False, "Ben": True}
    await strict_site.features.rulings.rule_on(heat["id"], counts=False)
    assert await cup.column("points") == {"Ben": 1, "Ada": 0}


async def test_british_canister_repeats_no_deal_and_avoids_the_daily(
    site, ada, ben, redis, monkeypatch
):
    game = "british-canister"
    redis.delete(keys.pool(game))
    listed = shipped_deals(game)[:4]
    monkeypatch.setattr("saratoga._races.dealer.shipped_deals", lambda *_: listed)
    cup = await Cup.of(site, ada, ben, games=[game], rounds=3)
    deals = [cup.deal_of(await ada.ranked("daily", game))]
    for _ in range(3):
        await cup.do("join", ada)
        deals.append(cup.deal_of((await cup.round({}))["heats"][0]))
    assert sorted(deals) == sorted(listed)


async def test_a_round_waits_for_fresh_cards(site, redis, ada, ben):
    cup = await Cup.of(site, ada, ben)
    redis.delete(keys.pool(GAME))
    await cup.do("start")
    assert (await cup.get())["state"] == "waiting"
    redis.rpush(keys.pool(GAME), 77)
    assert cup.deal_of((await cup.until(round=1))["heats"][0]) == 77


@pytest.mark.parametrize("writes", range(1, 12, 2))
async def test_any_write_may_be_the_last_of_a_process(serve, redis, writes):
    """From some write on, one process can write nothing. Another must finish, and only once."""
    dying, other = await serve(), await serve()
    ada, ben = await other.people("Ada", "Ben")
    cup = await Cup.of(other, ada, ben, rounds=2, pause_s=0)
    commit, left = dying.database.commit, writes

    async def failing(transaction):
        nonlocal left
        if (left := left - 1) < 0:
            raise Unavailable
        return await commit(transaction)

    dying.database.commit = failing
    await dying.features.tournaments.start(cup.id)
    for number in (1, 2):
        await cup.until(round=number)
        await cup.play(ada, 3)
        ending = (site.features.tournaments.end_round(cup.id, number) for site in (dying, other))
        await asyncio.gather(*ending, return_exceptions=True)
    await cup.until(state="over")
    assert await cup.column("rounds") == {"Ada": [1, 1], "Ben": [0, 0]}
    assert len(redis.keys(in_bucket("*", "race:*"))) == 2


async def test_standings_are_pushed_from_any_process(serve):
    site, other = await serve(), await serve()
    ada, ben = await site.people("Ada", "Ben")
    cup = await Cup.of(site, ada, rounds=1)
    async with cup.follow(ben, other.url) as player, cup.follow(live=True) as screen:
        assert (await pushed(player, total=1))[1]["you"] is None
        await cup.do("join", ben)
        tournament, _ = await pushed(screen, total=2)
        assert [arrival["name"] for arrival in tournament["arrivals"]] == ["Ben", "Ada"]
        await cup.do("start")
        tournament, you = await pushed(player, round=1)
        assert [you["you"]["race"]] == tournament["heats"]

        await cup.play(ben)
        live = await screen.next("live", cleared=1)
        assert [[each["name"] for each in live[part]] for part in ("leaders", "finishers")] == [
            ["Ada"],
            ["Ben"],
        ]
        await cup.do("leave", ada)
        _, you = await pushed(player, state="over")
        assert (you["you"]["rank"], you["you"]["points"]) == (1, 2)
        assert "live" not in [message["type"] for message in await player.everything_so_far()]


async def test_the_client_follows_a_tournament_to_its_end(site, ada, ben):
    cup = Cup(site, ada, await ada.create_tournament("Duel", [GAME], rounds=2, pause_s=0))

    async def play(person):
        await person.join_tournament(cup.id)
        played = {None}
        async for tournament in person.follow_tournament(cup.id):
            if person is ada and (tournament["state"], tournament["total"]) == ("waiting", 2):
                await cup.do("start")
            if (heat := tournament["you"]["race"]) not in played:
                played.add(heat)
                await (cup.play(ada) if person is ada else cup.do("leave", ben))
        return tournament["you"]["rounds"]

    assert await asyncio.gather(play(ada), play(ben)) == [[2, 1], [0, None]]
    assert (await refused(anext(ada.follow_tournament("b" * 14)))).code == "not_found"
