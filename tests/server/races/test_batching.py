"""Changes that reach a race together."""

import asyncio
from functools import partial

import pytest

from saratoga._platform.errors import RaceFull
from saratoga._races.rules import seating
from saratoga._races.sockets.batching import ChangeBatcher
from tests.support.people import DEAL, GAME


@pytest.fixture
async def lobby(site, ada):
    return await site.races.get(await ada.create_race(GAME, deal=DEAL, seats=4))


async def start_joining(site, lobby, count):
    """Tasks that have not yet run."""
    people = await site.people(*(f"Guest {number}" for number in range(count)))
    players = await site.features.players.store.look_up([person.id for person in people])
    batcher, update = ChangeBatcher(), partial(site.races.update, lobby.id)

    def join(player, edit):
        seating.join(edit.race, player, player.name, edit.now)

    return [asyncio.create_task(batcher.submit(partial(join, each), update)) for each in players]


async def test_they_take_one_commit_and_keep_their_order(site, lobby):
    outcomes = await asyncio.gather(*await start_joining(site, lobby, 3))
    race = await site.races.get(lobby.id)
    assert outcomes == [race] * 3 and race.version == lobby.version + 1
    assert [seat.name for seat in race.seats] == ["Ada", "Guest 0", "Guest 1", "Guest 2"]


async def test_only_the_one_too_many_is_refused(site, lobby):
    *seated, last = await asyncio.gather(
        *await start_joining(site, lobby, 4), return_exceptions=True
    )
    assert isinstance(last, RaceFull)
    assert [race.seats[-1].name for race in seated] == ["Guest 0", "Guest 1", "Guest 2"]


@pytest.mark.parametrize("turns", range(1, 5))
async def test_the_others_go_on_if_the_first_is_cancelled(site, lobby, turns):
    first, *others = await start_joining(site, lobby, 3)
    for _ in range(turns):
        await asyncio.sleep(0)
    first.cancel()
    *_, race = await asyncio.gather(*others)
    assert {"Guest 1", "Guest 2"} <= {seat.name for seat in race.seats}
