"""Sockets are let in a few at a time, and nothing is begun for one that cannot use it."""

import asyncio
from contextlib import AsyncExitStack

import pytest

from saratoga._platform.sockets import admission
from tests.support.people import DEAL, GAME, eventually, seat_of


@pytest.fixture
async def queue(site):
    """Holds every turn, until it is closed."""
    nobody = type("Peer", (), {"gone": False})
    async with AsyncExitStack() as turns:
        for _ in range(admission._AT_ONCE):
            await turns.enter_async_context(site.features.races.hub.admission.turn(nobody))
        yield turns


async def test_whoever_waits_too_long_is_told_to_try_again(ada, queue, monkeypatch):
    monkeypatch.setattr(admission, "_LONGEST_WAIT_S", 0.05)
    race_id = await ada.create_race(GAME, deal=DEAL)
    async with ada.wire(race_id) as wire:
        assert (await wire.next("error", "race"))["code"] == "unavailable"
    assert not seat_of(await ada.race(race_id), ada)["connected"]


async def test_whoever_hangs_up_in_the_queue_takes_no_seat(site, ada, ben, cy, queue):
    race_id = await ada.create_race(GAME, deal=DEAL)
    async with ben.wire(race_id) as impatient:
        await eventually(lambda: site.features.races.hub.admission._turns._waiters)
        [peer] = site.platform.transport.peers
        impatient.socket.transport.abort()
        await eventually(lambda: peer.gone)
    async with cy.wire(race_id) as patient:
        _, race = await asyncio.gather(queue.aclose(), patient.race())
    assert [player["id"] for player in race["players"]] == [ada.id, cy.id]
