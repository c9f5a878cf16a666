"""Whole races on a Redis Cluster of three primaries, each with a replica."""

import asyncio
from contextlib import AsyncExitStack, aclosing
from pathlib import Path

import pytest

from saratoga._clubs.store.clubs import club_key
from saratoga._races.store import keys
from saratoga._storage.format import FORMAT
from saratoga.client import Connection
from saratoga_engine import Game
from tests.support.clubs import Club
from tests.support.cluster import SlotMove, hand_over, owner, primaries, replica_of, settle
from tests.support.peek import secret_deal, stored_moves
from tests.support.people import DEAL, GAME, Person, eventually, insist, seat_of, winning_line
from tests.support.processes import ServerProcess, wait_until
from tests.system.rig import QUICK, admin, contents, lasting_keys, stock_pools

FORMAT_1 = Path(__file__).parents[1] / "server/dumps/format-1.jsonl"


@pytest.fixture
def cluster(shared_cluster):
    settle(shared_cluster)
    for node in primaries(shared_cluster):
        node.client.flushall()
    stock_pools(shared_cluster)
    return shared_cluster


@pytest.fixture
def serve(stack, cluster):
    return lambda *flags: stack.enter_context(ServerProcess(cluster.url, *QUICK, *flags))


def url_of(cluster, race_id):
    return owner(cluster, keys.race(race_id)).url


async def win(cluster, race_id, winner, *others):
    async with AsyncExitStack() as stack:
        seats = [await stack.enter_async_context(one.join(race_id)) for one in (winner, *others)]
        await asyncio.gather(*(seat.ready() for seat in seats))
        await seats[0].play(*winning_line(GAME, secret_deal(url_of(cluster, race_id), race_id)))
        return await seats[-1].finished()


async def test_ranked_races_are_played_backed_up_and_restored(serve, cluster, redis, tmp_path):
    servers = serve(), serve()
    ada, ben = [await Person.at(server.url) for server in servers]
    day = (await win(cluster, await ada.ranked("daily"), ada))["day"]
    race_id = await ada.ranked("match")
    assert await ben.ranked("match") == race_id
    rating = seat_of(await win(cluster, race_id, ada, ben), ada)["rating"]["after"]
    lobbies = [await ben.create_race(GAME) for _ in range(40)]
    assert len({url_of(cluster, race_id) for race_id in lobbies}) == 3
    assert ada.id in await admin(cluster.url, "players", ada.tag)
    for server in servers:
        server.terminate()
    before = contents(*primaries(cluster))
    for source, target in ((cluster, redis), (redis, cluster)):
        await admin(source.url, "backup", tmp_path / "file")
        await admin(target.url, "restore", tmp_path / "file", "--replace")
    assert contents(*primaries(cluster)) == contents(redis) == before
    servers[0].start()
    assert (await ada.get(f"/api/leaderboard/{GAME}/{day}"))["you"]["rank"] == 1
    assert (await ada.get("/api/me"))["ratings"][GAME] == {
        "rating": rating,
        "matches": 1,
        "provisional": True,
    }


async def test_a_race_goes_on_through_a_reshard_and_failovers(serve, cluster):
    ada, ben = await Person.at(serve().url), await Person.at(serve().url)
    race_id, line = await ada.create_race(GAME, deal=DEAL), list(winning_line())
    key, sent = keys.race(race_id), []

    async def play(*moves):
        sent.extend(moves)
        await seat.play(*moves)

    async def play_through(change):
        changing = asyncio.create_task(asyncio.to_thread(change))
        while not changing.done():
            await play(line[0], "U")
            await asyncio.sleep(0.02)
        await changing

    async def kill_the_primary():
        primary = owner(cluster, key)
        replica = replica_of(cluster, primary)
        # A kill loses what has not reached the replica, which is Redis's limit and not ours.
        await eventually(lambda: copied(replica, keys.log(race_id, ada.id)) == len(sent))
        primary.kill()
        await play_through(lambda: wait_until(lambda: owner(cluster, key) is replica))
        primary.start()

    async with ada.join(race_id) as seat, ben.join(race_id) as opponent:
        await asyncio.gather(seat.ready(), opponent.ready())
        for change in (
            lambda: play_through(SlotMove(cluster, key).run),
            lambda: play_through(lambda: hand_over(cluster, key)),
            kill_the_primary,
        ):
            await change()
            await asyncio.to_thread(settle, cluster)
            await play(line.pop(0))
            while (await opponent.receive("progress"))["seq"] < len(sent):
                pass
        await play(*line)
        await opponent.until(lambda: seat_of(opponent.race, ada)["status"] == "won")
    assert stored_moves(url_of(cluster, race_id), race_id, ada.id) == sent


def copied(replica, log):
    replica.client.readonly()
    return replica.client.llen(log)


async def test_a_club_outlasts_a_failover_and_a_killed_server(serve, cluster):
    doomed, survivor = serve(), serve()
    ada, ben = await Person.at(survivor.url, "Ada"), await Person.at(survivor.url, "Ben")
    club = await Club.of(ada, ben)
    day = (await win(cluster, await insist(lambda: club.daily(ben)), ben.via(doomed.url)))["day"]
    cup = await ada.create_tournament("Club night", [GAME], rounds=1, grace_s=1, club=club.id)
    path = f"/api/tournaments/{cup}"
    for person in (ada, ben):
        await person.join_tournament(cup)
    await ada.via(doomed.url).request("POST", f"{path}/start")
    doomed.kill()
    await asyncio.to_thread(hand_over, cluster, club_key(club.id))
    await asyncio.to_thread(settle, cluster)

    async def listed(where, field):
        return (await insist(lambda: ada.get(where)))[field]

    [heat] = await eventually(lambda: listed(path, "heats"))
    await win(cluster, heat, ada, ben)
    [result] = await eventually(lambda: listed(f"{club.path}/tournaments", "past"))
    assert [champion["name"] for champion in result["champions"]] == ["Ada"]
    season = await listed(f"{club.path}/season/{day[:7]}", "standings")
    assert [(row["name"], row["points"]) for row in season] == [("Ben", 1)]
    assert lasting_keys(cluster, club.id) and lasting_keys(cluster, cup)
    await ada.request("DELETE", club.path)
    await eventually(lambda: not lasting_keys(cluster, club.id) + lasting_keys(cluster, cup))


async def test_the_arena_a_challenge_and_a_block_span_two_servers(serve, cluster):
    servers = [serve("--arena", GAME, "--arena-round", "20") for _ in range(2)]
    ada, ben = await Person.at(servers[0].url, "Ada"), await Person.at(servers[1].url, "Ben")

    async def play(person, race_id, begin):
        async with person.join(race_id) as seat:
            await begin(seat)
            line = winning_line(GAME, secret_deal(url_of(cluster, race_id), race_id))
            await seat.play(*line[: None if person is ada else 1])
            await seat.resign()

    async def table():
        return [(row["name"], row["points"]) for row in (await ben.arena())["standings"]]

    async def outcomes():
        return [notice["outcome"] for notice in await ben.inbox() if notice["outcome"]]

    heats = await asyncio.gather(insist(ada.enter_arena), insist(ben.enter_arena))
    await asyncio.gather(*map(play, (ada, ben), heats, [Connection.ready] * 2))
    race_id = await ada.challenge(ben.id, GAME)
    async with aclosing(ben.follow_inbox()) as notices:
        assert (await anext(notices))["race"] == race_id
    await play(ada, race_id, Connection.play_first)
    await play(ben, race_id, Connection.ready)
    assert await eventually(outcomes) == ["lost"]
    assert await eventually(table) == [("Ada", 2), ("Ben", 0)]
    await ben.block(ada.id)
    await ada.challenge(ben.id, GAME)
    assert await ben.inbox() == []
    assert [player["id"] for player in await ben.blocked()] == [ada.id]


async def test_a_format_1_backup_migrates_into_a_cluster(serve, cluster):
    await admin(cluster.url, "restore", FORMAT_1)
    assert owner(cluster, FORMAT).client.get(FORMAT) == "4"
    ada = Person(serve().url, "rnkwwdmtjsdkrq.movd77A3c1i6U2VwZU_XWxvUC48mFcG-")
    profile = await insist(lambda: ada.get("/api/me"))
    assert (profile["name"], profile["ratings"][GAME]["matches"]) == ("Ада", 1)
    assert len(profile["races"]) == 5
    replay = await ada.get(f"/api/races/{profile['races'][3]['id']}/replay")
    assert Game(GAME, replay["deal"], [move for _, move in replay["players"][0]["log"]]).won
    assert stored_moves(url_of(cluster, "bbzstsfmtdqdnp"), "bbzstsfmtdqdnp", profile["id"]) == [
        *"SSS"
    ]
