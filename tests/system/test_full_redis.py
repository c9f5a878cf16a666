"""A Redis at its `maxmemory` still takes what would free it."""

import asyncio

import pytest

from saratoga._players.store import keys
from saratoga._tournaments.store import tournament_key
from tests.support.clubs import Club
from tests.support.cluster import primaries, settle
from tests.support.people import GAME, Person, eventually, refused
from tests.support.processes import ServerProcess
from tests.system.rig import admin, contents, redis_full, stock_pools


@pytest.fixture(params=["one", "cluster"])
def place(request, redis):
    """A URL, and its primaries."""
    if request.param == "one":
        return redis.url, [redis]
    cluster = request.getfixturevalue("shared_cluster")
    settle(cluster)
    for node in primaries(cluster):
        node.client.flushall()
    stock_pools(cluster)
    return cluster.url, primaries(cluster)


async def test_accounts_clubs_and_tournaments_can_be_deleted(place, stack):
    url, nodes = place
    server = stack.enter_context(ServerProcess(url, "--countdown", 0.05, "--pool-size", 1))
    ada, ben, cy = [await Person.at(server.url) for _ in range(3)]
    clubs = [await Club.of(ada, ben, cy) for _ in range(2)]
    of_club = await ada.create_tournament("Ours", [GAME], club=clubs[0].id)
    cups = [await ada.create_tournament("Open", [GAME]) for _ in range(2)]
    for person in (ada, ben):
        await person.join_tournament(cups[0])
    await ada.request("POST", f"/api/tournaments/{cups[0]}/start")
    async with cy.join(await cy.ranked("daily")) as seat:
        await seat.ready()
        await seat.play("S")

    def stored(name):
        return [key for node in nodes for key in node.client.keys(f"*{name}*")]

    async with redis_full(*nodes):
        server.terminate()
        await asyncio.to_thread(server.start)
        assert (await refused(ada.create_race(GAME))).code == "unavailable"
        await cy.request("DELETE", "/api/me")
        assert not stored(keys.player(cy.id))
        await ada.request("DELETE", clubs[0].path)
        await admin(url, "delete-club", clubs[1].id)
        await ada.request("POST", f"/api/tournaments/{cups[0]}/cancel")
        await admin(url, "cancel-tournament", cups[1])
        gone = (clubs[0].id, clubs[1].id, tournament_key(of_club))
        await eventually(lambda: not any(map(stored, gone)), "the clubs to be erased")
        for cup in cups:
            assert (await ada.get(f"/api/tournaments/{cup}"))["ending"] == "cancelled"


async def test_a_backup_replaces_it_unless_it_cannot_fit(redis, tmp_path):
    redis.client.set("saratoga:name", "Ada")
    await admin(redis.url, "backup", tmp_path / "file")
    before = contents(redis)
    redis.client.set("saratoga:ballast", "x" * 5_000_000)
    async with redis_full(redis):
        refusal = await admin(redis.url, "restore", tmp_path / "file", "--replace", status=1)
        assert "maxmemory" in refusal and redis.client.exists("saratoga:ballast")
        redis.client.config_set("maxmemory", 100_000)  # Less than Redis takes with no data at all.
        await admin(redis.url, "restore", tmp_path / "file", "--replace")
    assert contents(redis) == before
