"""One fault at a time, and what players see of it."""

import asyncio
import json
import socket

import pytest
from websockets.asyncio.client import connect

from saratoga._platform.days import HOUR_MS
from saratoga._platform.redis.keys import in_bucket
from saratoga._races.store import keys
from saratoga_engine import Game
from tests.support.peek import secret_deal, stored_moves
from tests.support.people import DEAL, GAME, Person, eventually, refused, seat_of, winning_line
from tests.support.proxy import Proxy
from tests.system.rig import (
    children_named,
    health,
    is_alive,
    metric,
    redis_full,
    redis_killed,
    redis_stalled,
)


async def test_a_killed_servers_countdown_and_time_limit_still_fire(serve):
    doomed, survivor = serve("--countdown", 2), serve()
    ada, ben = await Person.at(doomed.url), await Person.at(doomed.url)
    race_id = await ada.create_race(GAME, time_limit_s=1)
    async with (
        ada.via(survivor.url).wire(race_id, "watch") as spectator,
        ada.wire(race_id) as first,
        ben.wire(race_id) as second,
    ):
        await first.send("ready")
        await second.send("ready")
        await spectator.race(lambda race: race["state"] == "countdown")
        doomed.kill()
        assert (await spectator.next("board"))["seq"] == 0
        await spectator.race(lambda race: race["state"] == "over")
        await spectator.race(lambda race: not any(p["connected"] for p in race["players"]))


async def test_players_carry_on_through_another_server(serve, stack):
    doomed, survivor = serve(), serve()
    front = stack.enter_context(Proxy(doomed.port))
    ada, line = await Person.at(front.url), winning_line()
    async with ada.join(await ada.create_race(GAME, deal=DEAL, seats=1)) as seat:
        await seat.ready()
        await seat.play(*line[:20])
        front.targets = [survivor.port]
        doomed.kill()
        await seat.play(*line[20:])
        assert seat_of(await seat.finished(), ada)["move_count"] == len(line)


@pytest.mark.parametrize(
    ("fault", "status"), [(redis_killed, 503), (redis_stalled, 503), (redis_full, 200)]
)
async def test_an_outage_is_told_and_then_play_resumes(serve, redis, fault, status):
    server = serve()
    ada = await Person.at(server.url)
    race_id = await ada.create_race(GAME, deal=DEAL, seats=1)
    async with ada.wire(race_id) as wire:
        await wire.start()
        await wire.move(1, "S")
        await wire.next("board", seq=1)
        async with fault(redis):
            for seq in (2, 3):
                await wire.move(seq, "S")
                answer = await wire.next("error", "board")
                assert (answer["code"], answer["seq"]) == ("unavailable", seq)
            assert await health(server) == status
            assert (await refused(ada.create_race(GAME))).code == "unavailable"

        async def resend():
            await wire.move(2, "S")
            return (await wire.next("error", "board"))["type"] == "board"

        await eventually(resend)
        await wire.move(3, "S")
        assert (await wire.next("board", seq=3))["board"] == Game(GAME, DEAL, "SSS").view()
    assert stored_moves(redis.url, race_id, ada.id) == ["S"] * 3
    assert await health(server) == 200
    assert await metric(server, "saratoga_redis_errors_total") > 0


async def test_a_lost_reply_applies_neither_a_move_nor_a_win_twice(serve, redis, stack):
    wire_to_redis = stack.enter_context(Proxy(redis.port))
    ada = await Person.at(serve(redis_url=f"redis://127.0.0.1:{wire_to_redis.port}").url)
    race_id = await ada.ranked("daily")
    line = winning_line(GAME, secret_deal(redis.url, race_id))
    async with ada.join(race_id) as seat:
        await seat.ready()
        await seat.play(line[0])
        for marker, moves in ((f"{line[1]} ", line[1:-1]), ('"status":"won"', line[-1:])):
            wire_to_redis.lose_reply_to = marker.encode()
            await seat.play(*moves)
        await seat.finished()
    await eventually(lambda: wire_to_redis.replies_lost == 2)
    assert stored_moves(redis.url, race_id, ada.id) == list(line)
    assert (await ada.get(f"/api/leaderboard/{GAME}/today"))["total"] == 1


async def test_a_finish_while_pubsub_is_cut_still_arrives(serve, redis, stack):
    wire_to_redis = stack.enter_context(Proxy(redis.port))
    deaf = serve(redis_url=f"redis://127.0.0.1:{wire_to_redis.port}")
    ada, ben = await Person.at(serve().url), await Person.at(deaf.url)
    race_id = await ada.create_race(GAME, deal=DEAL)
    async with ada.join(race_id) as winner, ben.join(race_id) as loser:
        await asyncio.gather(winner.ready(), loser.ready())
        async with ben.wire(race_id, "watch") as spectator:
            await spectator.next("board")
            wire_to_redis.refusing = True
            wire_to_redis.cut()
            await winner.play(*winning_line())
            assert seat_of(loser.race, ada)["status"] == "playing"
            wire_to_redis.refusing = False
            assert (await loser.receive("progress"))["home"] == 52
            await loser.until(lambda: seat_of(loser.race, ada)["status"] == "won")
            assert (await spectator.next("board", seq=winner.seq))["board"] == winner.board


async def test_an_emptied_script_cache_goes_unnoticed(serve, redis):
    ada = await Person.at(serve().url)
    async with ada.wire(await ada.create_race(GAME, seats=1)) as wire:
        await wire.start()
        for seq in (1, 2):
            await wire.move(seq, "S")
            assert (await wire.next())["type"] == "board"
            redis.client.script_flush()


async def test_a_crashed_solver_worker_is_replaced(serve):
    server = serve()
    ada = await Person.at(server.url)
    async with ada.join(await ada.create_race(GAME, seats=1)) as seat:
        await seat.ready()
        before = await seat.hint()
        workers = children_named(server, "spawn_main")
        assert workers
        for worker in workers:
            worker.kill()
        assert await seat.hint() == before
    workers = server.descendants()
    server.kill()
    await eventually(lambda: not any(map(is_alive, workers)), "the workers to follow the server")


async def test_sigterm_closes_sockets_with_the_restart_code(serve):
    server = serve()
    ada = await Person.at(server.url)
    race_id = await ada.create_race(GAME, seats=1)
    async with ada.wire(race_id) as player, ada.wire(race_id, "watch") as deaf:
        await player.start()
        await deaf.next("board")
        deaf.socket.transport.pause_reading()
        assert await asyncio.to_thread(server.terminate) == 0
        assert await player.close_code() == 1012
        deaf.socket.transport.abort()


async def test_a_spectator_who_stops_reading_is_dropped(serve):
    server = serve()
    ada = await Person.at(server.url)
    race_id = await ada.create_race(GAME, seats=1)
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    narrow.connect(("127.0.0.1", server.port))
    deaf = await connect(f"ws://127.0.0.1/ws/races/{race_id}", sock=narrow, ping_interval=None)
    await deaf.send(json.dumps({"type": "watch"}))
    await deaf.recv()
    deaf.transport.pause_reading()
    async with ada.join(race_id) as seat, ada.wire(race_id, "watch") as attentive:
        await seat.ready()
        while not await metric(server, "saratoga_slow_readers_total"):
            await seat.play(*["S"] * 100)
        assert (await attentive.next("board", seq=seat.seq))["board"] == seat.board
        assert await metric(server, "saratoga_sockets") == 2
    deaf.transport.abort()


async def test_the_heartbeat_finds_a_half_open_socket(serve):
    ada = await Person.at(serve("--heartbeat", 2).url)
    race_id = await ada.create_race(GAME, seats=1)
    async with ada.wire(race_id) as silent, ada.wire(race_id, "watch") as spectator:
        await silent.start()
        silent.socket.transport.pause_reading()
        await spectator.race(lambda r: r["starts_at"] and not seat_of(r, ada)["connected"])
        silent.socket.transport.abort()


async def test_a_match_that_ran_out_while_no_server_was_up_is_not_rated(serve, redis):
    server = serve()
    ada, ben = await Person.at(server.url), await Person.at(server.url)
    race_id = await ada.ranked("match")
    assert await ben.ranked("match") == race_id
    async with ada.join(race_id) as seat, ben.join(race_id) as opponent:
        await asyncio.gather(seat.ready(), opponent.ready())
        await seat.play("S")
        server.kill()
    # Redis's clock cannot be moved, so the race and the server's last mark go back an hour.
    race = json.loads(redis.client.hget(keys.race(race_id), "race"))
    earlier = {name: race[name] - HOUR_MS for name in ("starts_at", "ends_at")}
    redis.client.hset(keys.race(race_id), mapping=earlier | {"race": json.dumps(race | earlier)})
    assert redis.client.zadd(in_bucket(0, "uptime"), {"seen": earlier["starts_at"]}, ch=True)
    await asyncio.to_thread(server.start)
    race = await ada.race(race_id)
    assert (race["state"], race["interrupted"]) == ("over", True)
    assert [(await person.get("/api/me"))["ratings"] for person in (ada, ben)] == [{}, {}]
