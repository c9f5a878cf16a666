"""The limits that hosted Redis plans and careful operators set."""

import asyncio

import pytest

from saratoga._platform.errors import OperatorError
from saratoga._platform.redis import open_database
from tests.support.people import GAME, Person
from tests.support.processes import run_saratoga
from tests.system.rig import user


async def refusal_of(url):
    with pytest.raises(OperatorError) as refusal:
        async with open_database(url):
            pass
    assert "sesame" not in str(refusal.value)
    return str(refusal.value)


async def race_between(first, second):
    ada, ben = await Person.at(first.url), await Person.at(second.url)
    race_id = await ada.create_race(GAME)
    async with ada.join(race_id) as seat, ben.join(race_id) as opponent:
        await asyncio.gather(seat.ready(), opponent.ready())
        await seat.play("S")
        assert (await opponent.receive("progress"))["seq"] == 1


async def test_two_busy_servers_and_admin_fit_in_twenty_connections(serve, redis):
    redis.client.config_set("maxclients", 20)
    servers = serve(), serve()
    admin = asyncio.to_thread(run_saratoga, "admin", "held", "--redis-url", redis.url)
    done, *_ = await asyncio.gather(admin, *(race_between(*servers) for _ in range(32)))
    assert done.returncode == 0
    assert redis.client.info()["rejected_connections"] == 0


async def test_a_user_without_dangerous_commands_can_do_everything(serve, redis, tmp_path):
    url = user(redis, "&saratoga:*", "+@all", "-@dangerous")
    server = serve(redis_url=url)
    await race_between(server, server)
    server.terminate()
    for action in (("backup", tmp_path / "file"), ("restore", tmp_path / "file", "--replace")):
        done = run_saratoga("admin", *action, "--redis-url", url)
        assert done.returncode == 0, done.stderr


async def test_what_would_fail_every_race_is_refused_at_the_start(redis):
    assert "&saratoga:*" in await refusal_of(user(redis, "resetchannels", "+@all"))
    assert "+@pubsub" in await refusal_of(user(redis, "allchannels", "-ssubscribe"))
    assert "evalsha" in await refusal_of(user(redis, "+@all", "-@scripting"))
    assert "WRONGPASS" in await refusal_of(redis.url.replace("//", "//cards:wrong@"))
    redis.client.config_set("maxclients", 1)
    assert redis.url in await refusal_of(redis.url)


async def test_redis_6_is_refused():
    """No Redis 6 is installed beside the 7, so this stands in for its two answers."""
    answers = [b"+PONG\r\n", b"*4\r\n+version\r\n+6.2.6\r\n+mode\r\n+standalone\r\n"]

    async def answer(reader, writer):
        while answers and await reader.read(100):
            writer.write(answers.pop(0))
        writer.close()

    async with await asyncio.start_server(answer, "127.0.0.1", 0) as old:
        url = f"redis://127.0.0.1:{old.sockets[0].getsockname()[1]}"
        assert "version 6.2.6, and Saratoga needs Redis 7" in await refusal_of(url)
