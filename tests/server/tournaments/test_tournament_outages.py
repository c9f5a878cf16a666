"""An outage of the server decides no tournament."""

import pytest

from saratoga._platform.errors import Unavailable
from saratoga._platform.redis import keys
from tests.server.tournaments.helpers import Cup
from tests.support.clubs import Club
from tests.support.people import GAME, eventually

DAY_S = 86_400


async def postponed(cup, from_):
    async def later():
        return (await cup.get())["next_round_at"] > from_

    await eventually(later, "the next deal to be put off")


async def test_an_outage_as_a_final_begins_ends_in_a_real_final(site):
    a, b, c, d = await site.people(*"ABCD")
    cup = await Cup.of(site, a, b, c, d, format="knockout")
    await cup.round({a: 9, b: 6, c: 3})
    await cup.do("start")
    spoiled = cup.deal_of(await cup.heat_of(a))
    await site.outage(11 * 60)
    waiting = await cup.interrupted()
    assert (waiting["state"], waiting["round"], waiting["remaining"]) == ("running", 2, 2)
    assert waiting["next_round_at"] > await site.database.now() + 30_000

    site.clock.skip(60)
    replay = await cup.until(next_round_at=None)
    assert (replay["round"], replay["latest_round"]["replay"]) == (2, True)
    assert cup.deal_of(replay["heats"][0]) != spoiled
    await cup.round({b: 6, a: 3})
    assert await cup.champions() == ["B"]
    assert (await cup.column("rounds"))["A"] == [3, 0]


async def test_an_interrupted_round_scores_nothing_and_is_nobodys_miss(site, ada, ben):
    cup = await Cup.of(site, ada, ben, rounds=2, games=[GAME, "canfield-3"])
    for _ in range(2):
        await cup.do("start")
        await cup.play(ada, 3)
        await site.outage(60)
        assert (await ada.race(await cup.heat_of(ada)))["interrupted"]
        waiting = await cup.interrupted()
    assert (waiting["round"], waiting["next_game"]) == (1, GAME)
    assert await cup.column("rounds") == {"Ada": [], "Ben": []}
    assert set((await cup.column("attendance")).values()) == {"present"}
    await cup.round({ben: 3})
    await cup.round({ben: 3})
    assert await cup.column("rounds") == {"Ben": [1, 1], "Ada": [0, 0]}


@pytest.mark.parametrize(("outage_s", "ending"), [(660, None), (45 * DAY_S, "overdue")])
async def test_a_round_whose_heats_were_never_made(site, redis, ada, ben, outage_s, ending):
    async def die(edit):
        raise Unavailable

    cup = await Cup.of(site, ada, ben, format="knockout")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(site.races, "create", die)
        await cup.do("start")
        begun = await site.database.now()
        await site.outage(outage_s)
    if ending:
        await cup.until(ending=ending, round=0)
        assert not redis.keys(keys.in_bucket("*", "race:*"))
        return
    await postponed(cup, begun)
    await cup.round({ben: 3})
    assert await cup.champions() == ["Ben"]


async def test_people_get_time_to_come_back_before_a_late_start(site, ada, ben):
    starts_at = site.clock.instant("2030-06-15T12:10:00")
    cup = await Cup.of(site, ada, starts_at=starts_at)
    await site.outage(1800)
    await postponed(cup, starts_at)
    await cup.do("join", ben)
    site.clock.skip(60)
    await cup.until(round=1)


async def test_what_is_long_overdue_is_called_off(site, redis, ada, ben):
    club, starts_at = await Club.of(ada, ben), site.clock.instant("2030-06-16T18:00:00")
    terms = {"name": "Club night", "games": [GAME], "starts_at": starts_at}
    weekly = Cup(site, ada, await ada.post(f"{club.path}/weekly", terms))
    for player in (ada, ben):
        await weekly.do("join", player)
    in_a_break, in_a_round = [await Cup.of(site, ada, ben, rounds=2) for _ in range(2)]
    for cup in (in_a_break, in_a_round):
        await cup.round({ada: 3})
    await in_a_round.do("start")
    races = set(redis.keys(keys.in_bucket("*", "race:*")))
    await site.outage(45 * DAY_S)
    for cup in (weekly, in_a_break, in_a_round):
        await cup.until(ending="overdue", champions=[])
    assert set(redis.keys(keys.in_bucket("*", "race:*"))) == races


async def test_a_wait_for_an_organiser_does_not_run_out_in_an_outage(site, ada, ben):
    unstarted, paused = await Cup.of(site, ada, ben), await Cup.of(site, ada, ben)
    await paused.round({ada: 3})
    await paused.do("pause")
    before = [(await cup.get())["expires_at"] for cup in (unstarted, paused)]
    await site.outage(10 * DAY_S)
    for cup, expires_at in zip((unstarted, paused), before, strict=True):

        async def reprieved(cup=cup, least=expires_at + 9 * DAY_S * 1000):
            return (await cup.get())["expires_at"] > least

        await eventually(reprieved)
    await paused.do("resume")
    assert (await paused.get())["round"] == 2
    site.clock.skip(7 * DAY_S + 60)
    await unstarted.until(ending="abandoned")
