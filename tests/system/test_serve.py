"""Starting `saratoga serve`: its messages, its logs and its workers."""

import asyncio
import json
import socket

import aiohttp
import psutil
import pytest

from tests.support.people import GAME, Person, eventually
from tests.support.processes import ServerProcess, accepts, free_port, run_saratoga
from tests.system.rig import (
    QUICK,
    admin,
    children_named,
    is_alive,
    metric,
    one_line_failure,
    replica_for,
    user,
)


def test_a_redis_out_of_reach_is_told_in_one_line_without_its_password():
    port = free_port()
    message = one_line_failure("--redis-url", f"redis://:hunter2@127.0.0.1:{port}")
    assert f"127.0.0.1:{port}" in message and "hunter2" not in message
    assert "hunter2" not in one_line_failure("--redis-url", "hunter2@nowhere")


def test_a_port_or_a_folder_in_use_is_told_in_one_line(tmp_path):
    with ServerProcess(None, "--data-dir", tmp_path / "data") as server:
        assert "0.0.0.0" in server.output  # How to let other devices in.
        assert "in use" in one_line_failure("--port", server.port, "--data-dir", tmp_path / "other")
        assert "in use by another" in one_line_failure("--data-dir", tmp_path / "data")
    (tmp_path / "file").touch()
    assert "Cannot keep data" in one_line_failure("--data-dir", tmp_path / "file")


@pytest.mark.parametrize(
    ("variable", "value"),
    [("PORT", "http"), ("SARATOGA_COUNTDOWN", "nan"), ("SARATOGA_CONTACT", "javascript:1")],
)
def test_a_bad_setting_is_named(variable, value):
    done = run_saratoga("serve", env={variable: value})
    assert done.returncode == 2 and repr(value) in done.stderr


async def test_a_redis_that_can_lose_data_is_refused_unless_that_is_accepted(serve, redis):
    assert "warning" not in serve().output
    redis.client.config_set("appendfsync", "everysec")
    assert "appendfsync is everysec" in serve().output
    redis.client.config_set("appendonly", "no", "maxmemory-policy", "allkeys-lru")
    restricted = user(redis, "&saratoga:*", "+@all", "-@dangerous")
    assert "+info" in serve(redis_url=restricted).output
    refusal = one_line_failure("--redis-url", user(redis, "+info", "+config|get"))
    assert "--redis-may-lose-data" in refusal
    for output in (refusal, serve("--redis-may-lose-data").output):
        assert "set appendonly yes" in output and "set it to noeviction" in output


async def test_a_replica_is_refused_but_can_be_backed_up(redis, stack, tmp_path):
    redis.client.set("saratoga:name", "Ada")
    replica = await replica_for(redis, stack)
    assert "primary" in one_line_failure("--redis-url", replica.url, "--redis-may-lose-data")
    await admin(replica.url, "backup", tmp_path / "file")


async def test_a_proxy_that_is_not_trusted_gets_one_warning(serve):
    for flags, warnings in (((), 1), (("--trusted-proxies", "127.0.0.1"), 0)):
        server, headers = serve(*flags), {"X-Forwarded-For": "192.0.2.1"}
        for _ in range(3):
            async with aiohttp.request("GET", f"{server.url}/api/site", headers=headers) as reply:
                assert reply.ok
        assert server.output.count("--trusted-proxies") == warnings


async def test_logs_are_json_and_hold_no_token(serve):
    server = serve()
    ada = await Person.at(server.url)
    async with ada.join(await ada.create_race(GAME, seats=1)) as seat:
        await seat.ready()
        await seat.resign()
    for head in (f"Authorization: Bearer {ada.token}\x00", f"Bearer {ada.token}"):
        with socket.create_connection(("127.0.0.1", server.port)) as raw:
            raw.sendall(f"GET /api/me HTTP/1.1\r\nHost: x\r\n{head}\r\n\r\n".encode())
            assert b" 400 " in raw.recv(100)
    server.terminate()
    lines = [json.loads(line) for line in server.output.splitlines() if line.startswith("{")]
    assert [line["event"] for line in lines] == ["race over", "stopping"]
    assert ada.token.partition(".")[2] not in server.output


@pytest.mark.parametrize("stop", ["terminate", "kill"])
async def test_workers_share_a_port_and_metrics_and_are_replaced(serve, stop):
    server = serve("--workers", 2)
    people = [await Person.at(server.url) for _ in range(6)]

    async def play(person):
        async with person.join(await person.create_race(GAME, seats=1)) as seat:
            await seat.ready()
            await seat.play("S")

    def workers():
        return {c for c in children_named(server, "spawn_main") if c.ppid() == server.process.pid}

    await asyncio.gather(*map(play, people))
    first = workers()
    assert len(first) == 2
    next(iter(first)).kill()
    await eventually(lambda: workers() - first, "a new worker")
    await asyncio.gather(*map(play, people))
    assert await metric(server, "saratoga_moves_total") == 12
    family = server.descendants()
    getattr(server, stop)()
    await eventually(lambda: not any(map(is_alive, family)), "every worker to exit")
    assert not accepts(server.port)


async def test_solver_workers_give_way_to_the_server(redis):
    # Without tests/support/startup, which keeps their priority in every other test.
    with ServerProcess(redis.url, *QUICK, env={"PYTHONPATH": ""}) as server:
        ada = await Person.at(server.url)
        async with ada.join(await ada.create_race(GAME, seats=1)) as seat:
            await seat.ready()
            await seat.hint()
        own = psutil.Process(server.process.pid).nice()
        await eventually(lambda: {w.nice() for w in children_named(server, "spawn_main")} - {own})
