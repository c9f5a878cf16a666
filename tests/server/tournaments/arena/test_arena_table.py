"""Today's table, and all that it has to follow."""

import pytest

from saratoga._platform.errors import Unavailable
from saratoga._tournaments.arena.store import ArenaStore
from tests.server.fair_play.playing import COPIED, judge, verdict  # noqa: F401
from tests.server.tournaments.arena.helpers import Arena, table, table_becomes
from tests.support.people import Person, eventually, refused


@pytest.fixture
async def strict(serve):
    return await Arena.on(serve, no_limits=False)


async def test_a_point_for_each_person_beaten_and_one_for_clearing(arena, site, ada, ben, cy):
    [dee] = await site.people("Dee")
    await arena.round({ada: 52, ben: 6, cy: 6, dee: 2})
    shown = await cy.arena()
    rows = [(row["rank"], row["points"]) for row in shown["standings"]]
    assert rows == [(1, 4), (2, 1), (2, 1), (4, 0)]
    assert shown["you"] == {"rank": 2, "player": cy.id, "name": "Cy", "tag": cy.tag, "points": 1}
    await arena.round({dee: 52, ben: 3})
    assert await table(ada) == {"Ada": 4, "Dee": 2, "Ben": 1, "Cy": 1}
    shown = await ada.arena()
    assert [(row["name"], row["points"]) for row in shown["last"]["results"]] == [
        ("Dee", 2),
        ("Ben", 0),
    ]
    assert (shown["result"], shown["total"]) == (None, 4)
    assert [race["kind"] for race in (await ben.get("/api/me/history"))["races"]] == ["arena"] * 2


async def test_bots_are_in_no_table_and_beating_them_gives_nothing(arena, site, ada):
    program = await Person.at(site.url, "Program", bot=True)
    await arena.deal(ada, program)
    assert (await ada.arena())["players"] == 1
    await arena.play(ada)
    await arena.play(program, after_s=5)
    await arena.end_round(ada)
    assert await table(ada) == {"Ada": 1}
    assert (await program.arena())["you"] is None


async def test_someone_who_only_takes_a_seat_is_beaten_and_gets_no_row(strict):
    ada, ben, *idlers = await strict.site.people("Ada", "Ben", "Cy", "Dee", "Eve")
    await strict.round({ada: 5, ben: 2} | dict.fromkeys(idlers))
    assert await table(ada) == {"Ada": 4, "Ben": 3}


async def test_a_round_over_midnight_opens_the_new_table(arena, site, ada, ben):
    await arena.round({ada: 52})
    site.clock.set("2030-06-15T23:58:00")
    await arena.deal(ben)
    await arena.play(ben)
    assert await table(ada) == {"Ada": 1}
    site.clock.set("2030-06-16T00:00:01")
    await arena.step()
    assert (await table(ada), (await ada.arena())["day"]) == ({"Ben": 1}, "2030-06-16")


async def test_someone_below_the_first_rows_is_told_their_own(arena, ada, ben, cy, monkeypatch):
    monkeypatch.setattr("saratoga._tournaments.arena.tables._ROWS", 1)
    await arena.round({ada: 9, ben: 6, cy: 3})
    shown = await cy.arena()
    assert (len(shown["standings"]), shown["total"], shown["you"]["rank"]) == (1, 3, 3)


async def test_renames_bans_and_deletions(arena, site, redis, ada, ben, cy):
    accounts = site.features.players.accounts
    await arena.round({ada: 52, ben: 6, cy: 3})
    async with arena.follow(cy) as wire:
        await wire.next("table")
        await ben.request("PATCH", "/api/me", {"name": "Benedict"})
        assert (await wire.next("table"))["standings"][1]["name"] == "Benedict"
        await accounts.ban(ada.id)
        assert (await wire.next("you"))["you"]["rank"] == 2
        assert ada.id not in str(await wire.next("table"))
    await accounts.unban(ada.id)
    assert await table(cy) == {"Ada": 3, "Benedict": 1, "Cy": 0}
    await ben.request("DELETE", "/api/me")
    assert await table(cy) == {"Ada": 3, "Cy": 0}
    [key] = redis.keys("*:arena-table:*")
    assert redis.zcard(key) == 2 and ben.id not in str(await cy.arena())


async def test_a_ban_during_a_round_keeps_its_points_out_of_sight(arena, site, ada, ben):
    await arena.deal(ada, ben)
    await arena.play(ada)
    await arena.play(ben, 3)
    await site.features.players.accounts.ban(ada.id)
    await arena.end_round(ben)
    assert await table(ben) == {"Ben": 0}
    await site.features.players.accounts.unban(ada.id)
    assert await table(ben) == {"Ada": 2, "Ben": 0}


async def test_the_solvers_line_is_held_and_goes_to_the_moderators(strict):
    site = strict.site
    ada, ben = await site.people("Ada", "Ben")
    heat = await strict.deal(ada, ben)
    await strict.play(ben, 4)
    await strict.play(ada, after_s=50)
    assert (await verdict(site, heat, ada)).held
    await strict.end_round(ada)
    assert await table(ada) == {"Ben": 1, "Ada": 0}
    assert [(row.race, row.kind) for row in await site.features.rulings.held()] == [(heat, "arena")]


async def test_the_table_does_not_wait_for_a_verdict_and_follows_it(strict, judge):  # noqa: F811
    site, rulings = strict.site, strict.site.features.rulings
    ada, ben = await site.people("Ada", "Ben")
    heat = await strict.deal(ada, ben)
    await strict.play(ben, 4)
    await strict.play(ada, after_s=55)
    await strict.after(21)
    assert await table(ada) == {"Ada": 2, "Ben": 0}
    judge.finds(COPIED)
    await table_becomes(ada, {"Ada": 0, "Ben": 1})
    assert (await ada.arena())["result"]["held"]
    await strict.round({ben: 3, ada: 2})
    await rulings.rule_on(heat, counts=True, player_id=ada.id)
    assert await table(ada) == {"Ada": 2, "Ben": 1}
    await rulings.rule_on(heat, counts=False, player_id=ada.id)
    assert await table(ada) == {"Ada": 0, "Ben": 2}


@pytest.mark.parametrize("written", [False, True])
async def test_a_ruling_counts_once_if_its_process_dies(arena, site, ada, ben, written):
    heat, write = await arena.round({ada: 52, ben: 3}), ArenaStore._write

    async def die(*arguments):
        if written:
            await write(*arguments)
        raise Unavailable

    with pytest.MonkeyPatch.context() as patch, pytest.raises(Unavailable):
        patch.setattr(ArenaStore, "_write", die)
        await site.features.rulings.rule_on(heat, counts=False, player_id=ada.id)
    await eventually(lambda: ada.race(heat))
    assert await table(ada) == {"Ada": 0, "Ben": 1}


async def test_a_ruling_made_while_the_round_is_scored_is_not_lost(arena, site, ada, ben):
    heat = await arena.deal(ada, ben)
    await arena.play(ada)
    await arena.play(ben, 3)
    update = site.races.update

    async def rule_first(race_id, change):
        if getattr(change, "__name__", "") == "_unseal":
            patch.undo()
            await site.features.rulings.rule_on(heat, counts=False, player_id=ada.id)
        return await update(race_id, change)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(site.races, "update", rule_first)
        await arena.end_round(ada)
    assert await table(ada) == {"Ada": 0, "Ben": 1}


async def test_a_follower_is_pushed_each_round_and_its_table(arena, ada, ben):
    async with arena.follow(ben) as wire:
        assert [(await wire.next())["type"] for _ in range(3)] == ["arena", "you", "table"]
        await arena.deal(ada, ben)
        await wire.next("arena", round=1, players=2)
        await arena.play(ada)
        await arena.end_round(ada)
        you, shown, state = await wire.next("you"), await wire.next(), await wire.next()
    assert (you["result"]["rank"], shown["standings"][0]["points"]) == (2, 2)
    assert (state["round"], state["game"], state["ends_at"]) == (2, "klondike-1", None)


async def test_entering_needs_an_account_in_good_standing(site, ada):
    await site.features.players.accounts.ban(ada.id)
    assert (await refused(ada.enter_arena())).code == "forbidden"
    assert (await refused(Person(site.url).enter_arena())).code == "bad_token"
