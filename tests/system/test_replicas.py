"""Waiting for a replica, on real ones."""

import asyncio

import pytest

from saratoga._platform.errors import Unavailable
from saratoga._platform.settings import Settings
from saratoga._races.store import keys
from saratoga._storage import open_store
from tests.support.cluster import owner, replica_of, settle
from tests.support.peek import stored_moves
from tests.support.people import DEAL, GAME, Person, eventually, refused, seat_of, winning_line
from tests.system.rig import redis_stalled, replica_for, user

KEY = keys.race("a")


@pytest.mark.parametrize("rules", [(), ("-@dangerous",)])
async def test_a_write_is_confirmed_only_once_the_replica_has_it(redis, stack, rules):
    async with open_store(Settings(user(redis, "&saratoga:*", "+@all", *rules))) as database:
        await database.replicate(KEY)
        assert not database.replicas.exist
        replica = await replica_for(redis, stack)
        await eventually(lambda: database.replicas.exist)
        await database.call("SET", KEY, 1)
        redis.client.config_resetstat()
        await asyncio.gather(*(database.replicate(KEY) for _ in range(50)))
        assert replica.client.get(KEY) == "1"
        assert redis.client.info("commandstats")["cmdstat_eval"]["calls"] == 1
        async with redis_stalled(replica):
            await database.call("SET", KEY, 2)
            waiting = asyncio.create_task(database.replicate(KEY))
            await eventually(lambda: redis.client.info()["blocked_clients"])
            assert await database.call("GET", KEY) == "2" and not waiting.done()
            with pytest.raises(Unavailable):
                await waiting
        await database.replicate(KEY)
        assert replica.client.get(KEY) == "2"


async def test_a_replica_that_has_gone_is_not_waited_for(redis, stack):
    replica = await replica_for(redis, stack)
    async with open_store(Settings(redis.url)) as database:
        assert database.replicas.exist
        replica.kill()
        await database.call("SET", KEY, 1)
        await database.replicate(KEY)
        assert not database.replicas.exist


async def test_a_result_is_announced_only_once_a_failover_cannot_lose_it(serve, redis, stack):
    replica, line = await replica_for(redis, stack), winning_line()
    ada = await Person.at(serve().url)
    race_id = await ada.create_race(GAME, deal=DEAL, seats=1)
    async with ada.wire(race_id) as wire:
        await wire.start()
        async with redis_stalled(replica):
            for seq, move in enumerate(line, 1):
                await wire.move(seq, move)
            await eventually(lambda: len(stored_moves(redis.url, race_id, ada.id)) == len(line))
            assert (await refused(ada.race(race_id))).code == "unavailable"
            races = [said["race"] for said in await wire.everything_so_far() if "race" in said]
            assert {seat_of(race, ada)["status"] for race in races} == {"playing"}
        announced = seat_of(await wire.race(lambda race: race["state"] == "over"), ada)
        redis.kill()
    replica.client.replicaof("NO", "ONE")
    ada = ada.via(serve(redis_url=replica.url).url)
    assert seat_of(await ada.race(race_id), ada)["time_ms"] == announced["time_ms"]
    assert (await ada.get("/api/me"))["best_times"] == {GAME: announced["time_ms"]}


async def test_on_a_cluster_only_the_keys_own_replica_can_fail_it(shared_cluster):
    settle(shared_cluster)
    primary = owner(shared_cluster, KEY)
    other = next(k for k in map(keys.race, "bcdefgh") if owner(shared_cluster, k) is not primary)
    async with open_store(Settings(shared_cluster.url)) as database:
        await eventually(lambda: database.replicas.exist)
        async with redis_stalled(replica_of(shared_cluster, primary)):
            await database.calls([("DEL", KEY), ("DEL", other)])
            await database.replicate(other)
            with pytest.raises(Unavailable):
                await database.replicate(KEY)
        async with redis_stalled(primary):
            await database.replicate(other)
