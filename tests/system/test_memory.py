"""A server that has hosted many races is no bigger for it."""

import asyncio
import os

import aiohttp
import psutil
import pytest

from tests.support.people import GAME, Person, eventually
from tests.system.rig import metric

LANES, WARM_UP = 20, 3000
RACES = int(os.environ.get("RACES", 6000))


@pytest.mark.timeout(900)
async def test_memory_returns_to_its_level_after_thousands_of_races(serve, redis):
    redis.client.config_set("appendonly", "no")
    server = serve("--redis-may-lose-data")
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

    warm = await megabytes_after(WARM_UP)
    after = await megabytes_after(RACES)
    print(f"{warm:.1f} MB after warming up, {after:.1f} MB after {RACES} more races")
    assert await metric(server, "saratoga_races_finished_total") == WARM_UP + RACES
    assert after < warm + 8  # It grows in steps of about 4 MB.
