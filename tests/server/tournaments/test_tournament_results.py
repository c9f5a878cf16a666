"""What a tournament has decided stands, whoever leaves it afterwards."""

import csv
import io
import json

import pytest

from saratoga._races.rules.places import tie_breaks
from saratoga._storage.migration.format_2_events import STEPS
from saratoga._tournaments.store import tournament_key
from tests.server.tournaments.helpers import Cup
from tests.support.people import refused


@pytest.fixture
async def four(site):
    return await site.people(*"ABCD")


@pytest.fixture(params=["removed", "banned", "deleted"])
def lose(request, site):
    """Takes a player out of a tournament."""

    async def take_out(cup, person):
        if request.param == "removed":
            await cup.remove(person)
        elif request.param == "banned":
            await site.features.players.accounts.ban(person.id)
        else:
            await person.request("DELETE", "/api/me")

    return take_out


async def migrate_from_first_release(redis, cup):
    """The first release stored no cuts or champions, so the migration must work them out."""
    key = tournament_key(cup.id)
    tournament = json.loads(redis.hget(key, "tournament"))
    tournament.pop("champions", None)
    for round_ in tournament["rounds"]:
        del round_["spectator_delay_s"]
        outcomes = json.loads(redis.hget(key, name := f"round:{round_['id']}"))
        for outcome in outcomes["players"]:
            outcome.pop("cut", None)
        redis.hset(key, name, json.dumps(outcomes))
    redis.hset(key, mapping={"tournament": json.dumps(tournament), "stamp": "older"})
    await STEPS["tournament"](cup.site.database, cup.id)


@pytest.mark.parametrize("older", [False, True])
async def test_a_cut_outlasts_those_who_were_cut(site, redis, four, lose, older):
    a, b, c, d = four
    cup = await Cup.of(site, *four, format="knockout")
    await cup.round({a: 9, b: 6, c: 3})
    await lose(cup, c)
    if older:
        await migrate_from_first_release(redis, cup)
    await lose(cup, d)
    assert await cup.column("out") == {"A": False, "B": False}
    final = await cup.round({b: 6, a: 3})
    assert (final["round"], await cup.champions()) == (2, ["B"])


@pytest.mark.parametrize("older", [False, True])
async def test_nobody_is_let_back_in_when_a_survivor_goes(site, redis, four, lose, older):
    a, b, c, _ = four
    cup = await Cup.of(site, *four, format="knockout")
    await cup.round({a: 9, b: 6, c: 3})
    if older:
        await migrate_from_first_release(redis, cup)
    await lose(cup, a)
    await cup.do("start")
    assert await cup.column("out") == {"B": False, "C": True, "D": True}
    assert await cup.champions() == ["B"]


@pytest.mark.parametrize(("other_moves", "champions"), [(True, ["Ben"]), (False, [])])
async def test_the_leader_who_leaves_a_final_loses_it(site, ada, ben, other_moves, champions):
    cup = await Cup.of(site, ada, ben, format="knockout")
    await cup.do("start")
    await cup.play(ada, 9)
    if other_moves:
        await cup.play(ben, 3)
    await cup.do("leave", ada)
    await cup.do("end-round")
    assert ((await cup.get())["ending"], await cup.champions()) == ("finished", champions)
    assert await cup.column("rank") == {"Ben": 1, "Ada": 2}


async def test_those_who_never_moved_do_not_survive(site, http):
    a, b, *idle = await site.people(*"ABCDEF")
    cup = await Cup.of(site, a, b, *idle, format="knockout")
    assert (await cup.round({a: 6, b: 3}))["remaining"] == 2
    await cup.round({b: 3})
    table = csv.DictReader(io.StringIO(await (await http.get(f"{cup.path}?format=csv")).text()))
    assert [(row["Name"], row["Points"], row["Rounds survived"]) for row in table][:3] == [
        ("B", "5", "2"),
        ("A", "5", "1"),
        ("C", "0", "0"),
    ]


@pytest.mark.parametrize("older", [False, True])
@pytest.mark.parametrize("format_", ["points", "knockout"])
async def test_a_title_does_not_pass_to_the_runner_up(site, redis, ada, ben, cy, format_, older):
    cup = await Cup.of(site, ada, ben, cy, format=format_, rounds=2)
    await cup.round({ada: 9, ben: 6, cy: 3})
    await cup.round({ada: 9, ben: 6})
    if older:
        await migrate_from_first_release(redis, cup)
    assert await cup.champions() == ["Ada"]
    await site.features.players.accounts.ban(ada.id)
    assert await cup.champions() == []
    await site.features.players.accounts.unban(ada.id)
    assert await cup.champions() == ["Ada"]
    await ada.request("DELETE", "/api/me")
    assert await cup.champions() == []


async def test_a_ban_that_is_lifted_too_late_takes_no_title(site, ada, ben, cy):
    cup = await Cup.of(site, ada, ben, cy, rounds=2)
    await cup.round({ada: 9, ben: 6})
    await site.features.players.accounts.ban(ada.id)
    await cup.edit(rounds=1)
    await site.features.players.accounts.unban(ada.id)
    assert (await cup.champions(), (await cup.column("rank"))["Ben"]) == (["Ben"], 1)


async def test_a_ruling_leaves_as_many_places_whoever_has_gone_since(strict_site):
    a, b, c, d = await strict_site.people(*"ABCD")
    cup = await Cup.of(strict_site, a, b, c, d, format="knockout")
    [heat] = (await cup.round({a: 52, b: 6, c: 3}))["heats"]
    await cup.remove(d)
    await strict_site.features.rulings.rule_on(heat, counts=True)
    assert await cup.column("out") == {"A": False, "B": False, "C": True}
    await cup.do("start")
    await strict_site.features.rulings.rule_on(heat, counts=False)
    assert await cup.column("out") == {"B": False, "C": True, "A": True}


async def test_a_reinstated_win_takes_the_title(strict_site):
    ada, ben = await strict_site.people("Ada", "Ben")
    cup = await Cup.of(strict_site, ada, ben, rounds=1)
    [heat] = (await cup.round({ada: 52, ben: 3}))["heats"]
    assert await cup.champions() == ["Ben"]
    await strict_site.features.rulings.rule_on(heat, counts=True)
    assert await cup.champions() == ["Ada"]


async def test_a_player_who_goes_in_mid_round_leaves_the_screen(site, ada, ben, cy, lose):
    cup = await Cup.of(site, ada, ben, cy)
    await cup.do("start")
    await cup.play(ada)
    async with cup.follow(live=True) as screen:
        await screen.next("live", cleared=1, moved=1, gone=[])
        await lose(cup, ada)
        await screen.next("live", gone=[ada.id], players=2, cleared=0, moved=0, finishers=[])


async def test_a_banned_entrant_takes_no_seat(site, ada, ben, cy, monkeypatch):
    monkeypatch.setattr("saratoga._tournaments.rules.controls.MAX_ENTRANTS", 2)
    cup = await Cup.of(site, ada, ben)
    assert (await refused(cup.do("join", cy))).code == "race_full"
    await site.features.players.accounts.ban(ben.id)
    assert (await ada.get("/api/me/tournaments"))["tournaments"][0]["total"] == 1
    assert "two players" in str(await refused(cup.do("start")))
    await cup.do("join", cy)
    assert list(await cup.column("rank")) == ["Ada", "Cy"]


def test_a_tie_break_is_named_only_where_it_parted_rows():
    rows = [(9, 2, 50), (7, 2, 50), (7, 1, 40), (7, 1, 45), (3, 0, 60), (3, 0, 60)]
    assert tie_breaks(rows) == [None, "wins", "time", "time", None, None]
