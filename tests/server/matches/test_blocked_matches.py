"""Quick matches keep apart those who have blocked each other, and hold up nobody else."""

from itertools import combinations

import pytest

from saratoga._matches.store import queue
from tests.support.people import GAME


async def waiting_for(person):
    return (await person.get("/api/lobby"))["waiting"][GAME]


@pytest.mark.parametrize("waiter_blocks", [True, False])
async def test_each_is_paired_with_the_next_person_in_turn(serve, site, ada, ben, waiter_blocks):
    await (ada.block(ben.id) if waiter_blocks else ben.block(ada.id))
    cy, dee, eve = await site.people("Cy", "Dee", "Eve")
    first, second = await ada.ranked("match"), await ben.via((await serve()).url).ranked("match")
    assert first != second
    assert [await each.ranked("match") for each in (ada, ben, cy, dee)] == [first, second] * 2
    assert await eve.ranked("match") not in (first, second)


async def test_one_who_is_passed_over_keeps_their_place(site, ada, ben, cy):
    for other in (ben, cy):
        await ada.block(other.id)
    first = await ada.ranked("match")
    assert await site.pair(ben, cy) != first
    [dee] = await site.people("Dee")
    assert await dee.ranked("match") == first


async def test_the_home_page_promises_only_an_opponent_who_would_be_given(site, ada, ben, cy):
    await ada.block(ben.id)
    async with ada.join(await ada.ranked("match")):
        assert [await waiting_for(each) for each in (ada, ben, cy)] == [0, 0, 1]
        async with ben.join(await ben.ranked("match")):
            assert [await waiting_for(each) for each in (ada, ben, cy)] == [0, 0, 1]
            await cy.ranked("match")
            [dee] = await site.people("Dee")
            assert [await waiting_for(each) for each in (ada, dee)] == [0, 1]


async def test_a_block_before_the_start_looks_like_leaving(site, ada, ben):
    async def heard_by_ben(act):
        race_id = await site.pair(ada, ben)
        async with ben.wire(race_id) as wire:
            await wire.race()
            await act(race_id)
            return await wire.next("error"), await wire.close_code()

    left = await heard_by_ben(lambda race_id: ada.request("POST", f"/api/races/{race_id}/resign"))
    assert await heard_by_ben(lambda _: ada.block(ben.id)) == left
    assert await ada.ranked("match") != await ben.ranked("match")


async def test_a_block_is_no_way_out_of_a_match_that_has_started(site, ada, ben):
    race_id = await site.pair(ada, ben)
    async with site.racing(race_id, ada, ben) as (loser, winner):
        await ada.block(ben.id)
        await winner.play(*site.line_for(race_id))
        lost, won = (player["rating"]["after"] for player in (await loser.finished())["players"])
    assert lost < won


async def test_two_who_wait_are_paired_once_neither_blocks_the_other(ada, ben):
    await ada.block(ben.id)
    await ben.block(ada.id)
    first, second = await ada.ranked("match"), await ben.ranked("match")
    await ben.unblock(ada.id)
    assert await ben.ranked("match") == second
    async with ada.wire(first) as wire:
        await wire.race()
        await ada.unblock(ben.id)
        assert (await wire.next("error"))["code"] == "no_such_race"
    assert await ada.ranked("match") == second


async def test_the_line_is_bounded(site, monkeypatch):
    monkeypatch.setattr(queue, "MAX_PASSED_OVER", 2)
    *clique, stranger = await site.people(*"ABCDE")
    for one, other in combinations(clique, 2):
        await one.block(other.id)
    race_ids = [await each.ranked("match") for each in clique]
    assert await stranger.ranked("match") == race_ids[1]
