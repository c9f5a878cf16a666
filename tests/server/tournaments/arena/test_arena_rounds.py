"""Who plays which deal, with whom, and for how long."""

import asyncio

import pytest

from saratoga._platform import deadlines
from saratoga._platform.errors import Unavailable
from saratoga._platform.jobs.queue import StillWorking
from saratoga._races.store import keys
from saratoga_engine import GAMES, shipped_deals
from tests.server.tournaments.arena.helpers import ROUND_S, Arena, bots_in, table
from tests.support.people import GAME, Person, refused


async def test_the_first_visitor_gets_a_secret_deal_and_bots_with_no_pool(arena, redis, ada):
    redis.delete(*map(keys.pool, GAMES))
    idle = await ada.arena()
    assert (idle["game"], idle["round"], idle["ends_at"], idle["players"]) == (GAME, 1, None, 0)
    [heat] = await arena.enter(ada)
    race, shown = await ada.race(heat), await ada.arena()
    assert (race["kind"], race["deal"], race["arena_round"]) == ("arena", None, 1)
    assert race["starts_at"] - shown["now"] <= 3000
    assert (shown["players"], shown["race"], shown["ends_at"]) == (1, heat, race["ends_at"])
    assert race["ends_at"] - race["starts_at"] == ROUND_S * 1000
    assert arena.deal_of(heat) not in shipped_deals(GAME)
    assert len(bots_in(race)) == 3
    await arena.skip_to(race["starts_at"])
    await arena.play(ada)
    assert (await ada.get("/api/races"))["races"] == []


async def test_it_leaves_the_deals_that_matches_need(arena, redis, ada):
    redis.ltrim(keys.pool(GAME), 0, 3)
    await arena.enter(ada)
    assert redis.llen(keys.pool(GAME)) == 4


async def test_a_deal_that_is_slow_to_solve_is_played_without_bots(arena, site, ada, monkeypatch):
    async def still_working(*_):
        raise StillWorking(0)

    monkeypatch.setattr(site.features.races.solver, "proven_win", still_working)
    heat = await arena.round({ada: 52})
    assert len((await ada.race(heat))["players"]) == 1


async def test_those_who_come_together_share_a_heat_and_bots_make_room(arena, site):
    people = await site.people(*"ABCDE")
    site.clock.freeze("2030-06-15T12:00:00")
    heats = set()
    for count, person in enumerate(people, 1):
        heats.add(heat := await person.enter_arena())
        race = await person.race(heat)
        assert len(race["players"]) - len(bots_in(race)) == count
        assert len(bots_in(race)) == max(0, 4 - count)
    assert len(heats) == 1


async def test_a_crowd_that_taps_twice_on_two_processes_is_seated_once(arena, serve, site):
    other = await Arena.on(serve)
    people = await site.people(*(f"P{n}" for n in range(40)))
    site.clock.freeze("2030-06-15T12:00:00")
    taps = [p.via(url).post("/api/arena") for p in people for url in (site.url, other.site.url)]
    heats = await asyncio.gather(*taps)
    assert heats[::2] == heats[1::2]
    races = [await people[0].race(heat) for heat in set(heats)]
    assert sorted(len(race["players"]) for race in races) == [8, 32]
    assert len({race["starts_at"] for race in races}) == 2  # A crowd's heats start in turn.
    assert len({arena.deal_of(heat) for heat in set(heats)}) == 1
    assert (await people[0].arena())["players"] == 40


async def test_a_latecomer_is_timed_from_their_own_start_and_ends_with_the_round(arena, ada, ben):
    first = await arena.deal(ada)
    await arena.play(ada, after_s=60)
    late = await arena.deal(ben)
    assert late != first and arena.deal_of(late) == arena.deal_of(first)
    assert (await ben.race(late))["ends_at"] == (await ben.race(first))["ends_at"]
    await arena.after(10)
    assert (await ada.race(first))["deal"] is None
    assert (await refused(ada.get(f"/api/races/{first}/replay"))).code == "forbidden"
    await arena.play(ben, after_s=10)
    await arena.end_round(ada)
    assert await table(ada) == {"Ben": 2, "Ada": 1}
    assert (await ada.race(first))["deal"] == arena.deal_of(first)


async def test_resigning_gives_no_second_go_at_a_deal(arena, ada, ben):
    heat = await arena.deal(ada, ben)
    await arena.play(ada, 3)
    assert await arena.enter(ada) == [heat]
    await arena.end_round(ada)
    [following] = await arena.enter(ada)
    race = await ada.race(following)
    assert (race["game"], race["arena_round"]) == ("klondike-1", 2)
    assert (await ada.arena())["players"] == 1  # Ben did not ask again.


async def test_a_lone_player_does_not_sit_out_the_round(arena, ada):
    await arena.deal(ada)
    await arena.play(ada, after_s=20)
    await arena.after(5)
    shown = await ada.arena()
    assert (shown["round"], shown["you"]["points"], shown["result"]["rank"]) == (2, 1, 1)
    [heat] = await arena.enter(ada)
    assert (await ada.race(heat))["starts_at"] == shown["last"]["ended_at"] + 10_000


async def test_two_accounts_cannot_hurry_through_rounds(arena, ada, ben):
    await arena.deal(ada, ben)
    await arena.play(ada, 3)
    await arena.play(ben, 2)
    await arena.after(30)
    assert (await ada.arena())["round"] == 1
    await arena.after(45)
    assert await table(ada) == {"Ada": 1, "Ben": 0}


async def test_an_idle_tab_keeps_nobody_waiting(arena, ada, ben):
    await arena.deal(ada, ben)
    async with arena.seat(ben):
        await arena.play(ada)
        await arena.after(80)
        assert (await ada.arena())["round"] == 1
        await arena.after(11)
        assert (await ada.arena())["round"] == 2


async def test_a_round_that_is_nearly_over_sends_people_to_the_next(arena, ada, ben):
    heat = await arena.deal(ada)
    async with arena.seat(ada) as seat:
        arena.site.clock.skip(ROUND_S - 55)
        await seat.play("S")
        [following] = await arena.enter(ben)
        await arena.step()
        planned = await ben.race(following)
        assert planned["arena_round"] == 2
        assert planned["starts_at"] == (await ada.race(heat))["ends_at"] + 10_000
        await seat.send("resign")
        await seat.finished()
    async with ben.join(following) as seat:
        await arena.after(5)
        assert await arena.enter(ada, ben) == [following, following]
        shown = await ben.arena()
        assert shown["starts_at"] == shown["last"]["ended_at"] + 10_000 < planned["starts_at"]
        race = await ben.race(following)
        assert (race["starts_at"], race["ends_at"]) == (shown["starts_at"], shown["ends_at"])
        await arena.skip_to(race["starts_at"] + 1000)
        await seat.until(lambda: seat.board is not None)
        await seat.play(*arena.site.line_for(following, race["game"]))
        await seat.until(lambda: seat.me["status"] == "won")
        assert 1000 <= seat.me["time_ms"] < 30_000


async def test_with_nobody_there_it_costs_nothing(arena, site, redis, ada):
    def arenas():
        return {key: redis.dump(key) for key in redis.keys("*:arena*")}

    def deadline():
        return redis.zscore(deadlines.key_for("arena"), "arena:arena")

    async with arena.follow() as wire:
        await wire.next("arena")
        await ada.arena()
        assert not arenas() and deadline() is None
        await arena.round({ada: 52})
        kept, pools = arenas(), [redis.llen(keys.pool(game)) for game in GAMES]
        assert deadline() is None
        assert sum(redis.pttl(key) < 0 for key in kept) == 1
        await arena.after(3600)
        await ada.arena()
    assert (arenas(), deadline()) == (kept, None)
    assert [redis.llen(keys.pool(game)) for game in GAMES] == pools


@pytest.mark.parametrize("asks_first", [True, False])
async def test_a_process_that_dies_before_making_the_heat(arena, site, ada, asks_first):
    async def die(edit):
        raise Unavailable

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(site.races, "create", die)
        site.clock.freeze("2030-06-15T12:00:00")
        assert (await refused(ada.enter_arena())).code == "unavailable"
    heat = (await ada.arena())["race"]
    if not asks_first:
        await arena.step()
        assert (await ada.race(heat))["players"][0]["id"] == ada.id
    assert await ada.enter_arena() == heat
    assert len(bots_in(await ada.race(heat))) == 3
    site.clock.set("2030-06-15T12:00:01")
    assert (await arena.end_round(ada))["round"] == 2


async def test_someone_whose_heat_was_played_without_them_gets_another(arena, site, ada, ben):
    async def die(*_):
        raise Unavailable

    [heat] = await arena.enter(ada)
    site.clock.freeze("2030-06-15T12:00:00")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(site.races, "update", die)
        await refused(ben.post("/api/arena"))
    site.clock.set("2030-06-15T12:00:10")
    await arena.play(ada)
    assert await arena.enter(ben) != [heat]
    assert (await ben.arena())["players"] == 2


@pytest.mark.parametrize("outage_s", [60, 45 * 86_400])
async def test_a_round_that_an_outage_spoils_gives_no_points(arena, site, ada, ben, outage_s):
    heat = await arena.deal(ada, ben)
    await arena.play(ada)
    await site.outage(outage_s)
    await arena.step()
    shown = await ada.arena()
    assert (shown["round"], shown["standings"]) == (2, [])
    race = await ada.race(heat)
    assert race["interrupted"] and race["deal"]
    assert outage_s > 60 or shown["last"]["interrupted"]
    await arena.round({ada: 52})
    assert await table(ada) == {"Ada": 1}


async def test_rounds_of_two_seconds_follow_each_other_by_the_clock(serve):
    arena = await Arena.on(serve, arena_round=2, arena=(GAME,))
    ada = await Person.at(arena.site.url)
    async with arena.follow(ada) as wire:
        for number in (1, 2):
            async with arena.seat(ada) as seat:
                assert seat.race["arena_round"] == number
                await wire.next("arena", round=number + 1)


async def test_it_can_be_turned_off(serve):
    arena = await Arena.on(serve, arena=())
    ada = await Person.at(arena.site.url)
    for method in ("GET", "POST"):
        assert (await refused(ada.request(method, "/api/arena"))).code == "not_found"
    async with arena.follow() as wire:
        assert (await wire.next("error"))["code"] == "not_found"
