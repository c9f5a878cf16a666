"""Backups of big stores, of stores in use, and restores that go wrong."""

import asyncio
import io
import json
import subprocess

import pytest

from saratoga._platform.redis import open_database
from saratoga._platform.redis.keys import PREFIX
from saratoga._races.store import keys
from saratoga._races.store.races import race_json
from saratoga._storage import backup
from tests.support.peek import stored_moves
from tests.support.people import DEAL, GAME, Person, eventually, insist, refused, winning_line
from tests.support.processes import SARATOGA, RedisProcess, clean_environment
from tests.system.rig import admin, contents, health, one_line_failure, redis_full

BIG = 5000


async def dump(url, progress=lambda count: None):
    async with open_database(url) as database:
        await backup.dump(database, file := io.BytesIO(), progress)
    return file.getvalue()


async def restore(url, data, **options):
    async with open_database(url) as database:
        await backup.restore(database, io.BytesIO(data), replace=True, **options)


@pytest.fixture
def spare(stack, tmp_path):
    return stack.enter_context(RedisProcess(tmp_path / "spare"))


async def test_big_keys_go_in_pieces_and_come_back_whole(redis, spare):
    words, client = [f"é {n}" for n in range(BIG)], redis.client
    client.rpush("saratoga:list", *words)
    client.sadd("saratoga:set", *words)
    client.hset("saratoga:hash", mapping=dict.fromkeys(words, "\n\u2028"))
    client.zadd("saratoga:zset", {word: n / 7 for n, word in enumerate(words)} | {"∞": "inf"})
    client.expire("saratoga:hash", 1000)
    spare.client.mset({"saratoga:old": 1, "not ours": 1})
    data = await dump(redis.url)
    assert max(len(json.loads(line).get("items", ())) for line in data.splitlines()) < BIG / 2
    await restore(spare.url, data)
    assert contents(spare) == contents(redis)
    assert spare.client.get("not ours")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
async def test_a_backup_that_an_editor_saved_restores_through_a_pipe(redis, spare, encoding):
    redis.client.set("saratoga:name", "José")
    saved = ((await dump(redis.url)).decode() + "\n").replace("\n", "\r\n").encode(encoding)
    command = [*SARATOGA, "admin", "restore", "/dev/stdin", "--redis-url", spare.url]
    subprocess.run(command, input=saved, env=clean_environment(), check=True)
    assert contents(spare) == contents(redis)


async def test_a_race_is_captured_at_one_instant_while_it_is_played(serve, redis):
    ada, line = await Person.at(serve().url), winning_line()
    race_ids = [await ada.create_race(GAME, deal=DEAL, seats=1) for _ in range(6)]
    long_line = [line[0], "U"] * 600 + list(line)  # Too long to be read in one call.

    async def play(race_id, moves):
        async with ada.join(race_id) as seat:
            await seat.ready()
            for start in range(0, len(moves), 20):
                await seat.play(*moves[start : start + 20])
            await seat.finished()

    playing = asyncio.gather(*(play(i, long_line[n * 240 :]) for n, i in enumerate(race_ids)))
    states = set()
    while not playing.done() or "over" not in states:
        pieces = [json.loads(text) for text in (await dump(redis.url)).splitlines()[1:-1]]
        stored = {PREFIX + piece["key"]: piece["items"] for piece in pieces}
        for race_id in race_ids:
            fields = stored[keys.race(race_id)]
            fields = dict(zip(fields[::2], fields[1::2], strict=True))
            if "starts_at" in fields:
                assert any(f"race:{race_id}" in piece["items"] for piece in pieces)
                states.add("running")
            elif '"won"' in race_json(fields["race"]):
                assert (keys.log(race_id, ada.id) in stored) != (ada.id in fields)
                states.add("over")
    await playing
    assert states == {"running", "over"}


async def test_a_failed_restore_is_served_by_nobody(serve, redis, tmp_path):
    running = serve()
    ada = await Person.at(running.url)
    race_id = await ada.create_race(GAME, seats=1)
    async with ada.join(race_id) as seat:
        await seat.ready()
        await seat.play("S")
        redis.client.rpush("saratoga:ballast", *range(BIG))
        await admin(redis.url, "backup", tmp_path / "file")
        await seat.play("S")

        def fail(stage, position):
            if stage == "Restoring":
                raise InterruptedError

        with pytest.raises(InterruptedError):
            await restore(redis.url, (tmp_path / "file").read_bytes(), progress=fail)
        assert await health(running) == 503
        assert (await refused(ada.get("/api/me"))).code == "unavailable"
        assert "restore" in await asyncio.to_thread(one_line_failure, "--redis-url", redis.url)
        assert "restore" in await admin(redis.url, "backup", tmp_path / "other", status=1)
        async with redis_full(redis):
            assert "maxmemory" in await admin(redis.url, "restore", tmp_path / "file", status=1)
        await admin(redis.url, "restore", tmp_path / "file")
        await eventually(lambda: seat.seq == 1)
        await insist(lambda: seat.play("U"))
    assert stored_moves(redis.url, race_id, ada.id) == ["S", "U"]


async def test_a_server_that_was_only_started_holds_no_data(serve, redis, spare, tmp_path):
    redis.client.set("saratoga:name", "Ada")
    (tmp_path / "file").write_bytes(good := await dump(redis.url))
    server = serve(redis_url=spare.url)
    await eventually(lambda: spare.client.keys("*pool*"))
    server.terminate()
    for wrong in (spare.url, f"{redis.url}/1"):
        assert "nothing to back up" in await admin(wrong, "backup", tmp_path / "file", status=1)
        assert (tmp_path / "file").read_bytes() == good
    await admin(spare.url, "restore", tmp_path / "file")
