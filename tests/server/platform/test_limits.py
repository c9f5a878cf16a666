"""Limits stop a flood, and let through what people really bring."""

import asyncio
from contextlib import AsyncExitStack
from ipaddress import ip_network

import pytest
from websockets.exceptions import InvalidStatus

from saratoga._platform import limits
from saratoga._platform.http.addresses import client_address
from saratoga._players.routes.names import NEW_PLAYERS
from saratoga_engine import Game
from tests.support.people import DEAL, GAME, Person, eventually, refused


@pytest.mark.slow
async def test_a_classroom_of_forty_behind_one_address(strict_site):
    async def pupil(number):
        person = await Person.at(strict_site.url, f"Pupil {number}")
        await person.get(f"/api/leaderboard/{GAME}/today")
        for race_id in (await person.ranked("daily"), await person.create_race(GAME, seats=1)):
            seat = await stack.enter_async_context(person.join(race_id))
            await seat.ready()
            await seat.play("S")
        await stack.enter_async_context(person.watch(race_id))
        return (await seat.hint())["seq"]

    async with AsyncExitStack() as stack:
        assert await asyncio.gather(*map(pupil, range(40))) == [1] * 40


@pytest.mark.slow
async def test_a_classroom_can_open_the_replay_of_a_full_race(site, strict_site):
    racers = await site.people(*(f"Pupil {number}" for number in range(32)))
    race_id = await racers[0].create_race(GAME, deal=DEAL, seats=32)
    async with site.racing(race_id, *racers) as seats:
        for seat in seats:
            await seat.play(*["S"] * 130)
            await seat.resign()
    viewer = racers[0].via(strict_site.url)

    async def open_replay():
        players = (await viewer.get(f"/api/races/{race_id}/replay"))["players"]
        paths = [f"/api/races/{race_id}/replay/{player['id']}" for player in players]
        return [len((await viewer.get(path))["boards"]) for path in paths]

    assert await asyncio.gather(*(open_replay() for _ in range(40))) == [[131] * 32] * 40


async def test_a_reconnect_can_resend_a_hundred_moves(strict_site):
    [ada] = await strict_site.people("Ada")
    race_id = await ada.create_race(GAME, seats=1)
    for count in (50, 100):
        async with ada.wire(race_id) as wire:
            await wire.start()
            for seq in range(1, count + 1):
                await wire.move(seq, "S")
            await wire.next("board", seq=count)
            assert "error" not in {message["type"] for message in wire.heard}


@pytest.mark.slow
async def test_a_flood_of_moves_is_slowed_and_none_is_lost(strict_site):
    [ada] = await strict_site.people("Ada")
    race_id = await ada.create_race(GAME, deal=DEAL, seats=1)
    async with strict_site.racing(race_id, ada) as [seat]:
        for seq in range(1, 1500):
            await seat.send("move", seq=seq, move="S")
        await seat.send("move", seq=10**6, move="S")
        codes = set()
        while (error := await seat.receive("error"))["seq"] != 10**6:
            codes.add(error["code"])
        assert codes == {"rate_limited"}
        assert await seat.play("S", "S") == Game(GAME, DEAL, ["S"] * seat.seq).view()


async def test_hints_are_rationed_for_each_player(strict_site):
    [ada] = await strict_site.people("Ada")
    async with ada.wire(await ada.create_race(GAME, seats=1)) as wire:
        await wire.start()
        for _ in range(200):
            await wire.send("hint")
        assert (await wire.next("error"))["code"] == "rate_limited"


@pytest.mark.slow
@pytest.mark.parametrize("way", ["join", "watch", "chart", "replay", "replay/{player}"])
async def test_reading_a_padded_game_is_rationed(site, strict_site, ada, way, monkeypatch):
    # Otherwise a slow machine refills the allowance as fast as it is spent.
    monkeypatch.setattr(limits, "RENDERINGS", limits.RENDERINGS._replace(per_second=0.001))
    race_id = await ada.create_race(GAME, seats=1)
    async with site.racing(race_id, ada) as [seat]:
        await seat.play(*["S"] * 4000)
        if way.startswith("replay"):
            await seat.resign()
    visitor = ada.via(strict_site.url)
    ordinary = await visitor.create_race(GAME, seats=1)
    strict_site.platform.limits.spend(limits.RENDERINGS, "127.0.0.1", limits.RENDERINGS.burst)

    async def read_again_and_again():
        for _ in range(3):
            if way not in ("join", "watch"):
                await visitor.get(f"/api/races/{race_id}/{way.format(player=ada.id)}")
                continue
            async with getattr(visitor, way)(race_id):
                pass
            await eventually(lambda: not strict_site.platform.transport.peers)

    assert (await refused(read_again_and_again())).code == "rate_limited"
    async with visitor.join(ordinary) as seat:
        await seat.ready()


@pytest.mark.slow
async def test_races_are_rationed_for_each_address(strict_site):
    people = await strict_site.people("Ada", "Ben")

    async def flood():
        for turn in range(1000):
            await people[turn % 2].create_race(GAME)

    assert "new races" in str(await refused(flood()))


@pytest.mark.parametrize(("trusted", "last_status"), [((), 429), (("127.0.0.0/8",), 201)])
async def test_a_forwarded_address_counts_only_from_a_trusted_proxy(
    serve, aiohttp_client, trusted, last_status
):
    site = await serve(no_limits=False, trusted_proxies=tuple(map(ip_network, trusted)))
    http = await aiohttp_client(site.server)
    for number in range(NEW_PLAYERS.burst + 5):
        forwarded = {"X-Forwarded-For": f"192.0.2.{number}"}
        reply = await http.post("/api/players", json={"name": "Ada"}, headers=forwarded)
    assert reply.status == last_status
    assert ("Retry-After" in reply.headers) == (last_status == 429)


@pytest.mark.parametrize(
    ("peer", "forwarded", "expected"),
    [
        ("192.0.2.1", ["198.51.100.1"], "192.0.2.1"),
        ("10.0.0.1", ["198.51.100.9, 192.0.2.1", "10.0.0.2"], "192.0.2.1"),
        ("10.0.0.1", ["rubbish"], "10.0.0.1"),
        ("::ffff:192.0.2.1", [], "192.0.2.1"),
        ("2001:db8::1234", [], "2001:db8::/64"),
    ],
)
def test_whose_address_it_is(peer, forwarded, expected):
    assert client_address(peer, forwarded, [ip_network("10.0.0.0/8")]) == expected


@pytest.mark.slow
async def test_sockets_are_capped_for_each_address(strict_site):
    [ada] = await strict_site.people("Ada")
    race_id = await ada.create_race(GAME)
    async with AsyncExitStack() as stack:
        for _ in range(limits.MAX_SOCKETS_PER_ADDRESS):
            await stack.enter_async_context(ada.wire(race_id, "watch"))
        with pytest.raises(InvalidStatus, match="429"):
            await stack.enter_async_context(ada.wire(race_id, "watch"))
    await eventually(lambda: not strict_site.platform.transport.peers)
    async with ada.watch(race_id) as spectator:
        assert spectator.race["id"] == race_id
