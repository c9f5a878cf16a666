"""A server that has hosted many races is no bigger for it."""

import asyncio

import aiohttp
import psutil
import pytest

from tests.support.people import GAME, Person, eventually
from tests.system.rig import metric

LANES = 20


@pytest.mark.timeout(900)
async def test_memory_returns_to_its_level_after_ten_thousand_races(serve, redis):
    redis.client.config_set("appendonly", "no")
    server = serve()
    people = [await Person.at(server.url) for _ in range(LANES)]

    async def until(socket, condition):
        while not condition(await socket.receive_json()):
            pass

    async def lane(http, person, races):
        headers, wish = {"Authorization": f"Bearer {person.token}"}, {"game": GAME, "seats": 1}
        for _ in range(races):
            async with http.post("/api/races", json=wish, headers=headers) as reply:
                address = f"/ws/races/{(await reply.json())['id']}"
            async with http.ws_connect(address) as player, http.ws_connect(address) as spectator:
                await spectator.send_json({"type": "watch"})
                await player.send_json({"type": "join", "token": person.token})
                await player.send_json({"type": "ready"})
                await player.send_json({"type": "move", "seq": 1, "move": "S"})
                await player.send_json({"type": "resign"})
                await until(spectator, lambda m: m.get("race", {}).get("state") == "over")

    async def megabytes_after(races):
        async with aiohttp.ClientSession(server.url) as http:
            await asyncio.gather(*(lane(http, person, races // LANES) for person in people))

        async def idle():
            return await metric(server, "saratoga_races") == 0

        await eventually(idle)
        return psutil.Process(server.process.pid).memory_info().rss / 2**20

    warm = await megabytes_after(2000)
    after = await megabytes_after(10_000)
    print(f"{warm:.1f} MB after warming up, {after:.1f} MB after 10,000 more races")
    assert await metric(server, "saratoga_races_finished_total") == 12_000
    assert after < warm + 8
