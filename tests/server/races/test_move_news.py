"""How moves are gathered on their way to Redis, and how each process comes to hear of them."""

import asyncio

import pytest

from saratoga._platform.errors import Unavailable
from saratoga._platform.redis.keys import BUCKETS
from saratoga._players.store.keys import sign_outs
from saratoga._races.store import keys, moves
from tests.support.peek import stored_moves
from tests.support.people import DEAL, GAME, eventually, winning_line


def listeners(redis, race_id, person):
    return redis.pubsub_shardnumsub(keys.log(race_id, person.id))[0][1]


async def test_a_process_listens_only_to_the_seats_that_others_hold(serve, ada, ben, redis):
    other, race_id = await serve(), await ada.create_race(GAME, deal=DEAL)
    async with ada.wire(race_id) as first, ben.wire(race_id) as second:
        await asyncio.gather(first.start(), second.start())
        await first.move(1, "S")
        await second.next("progress", seq=1)
        assert listeners(redis, race_id, ada) == listeners(redis, race_id, ben) == 0

        async with ada.via(other.url).wire(race_id) as moved:
            await moved.next("board", seq=1)
            await moved.move(2, "S")
            await second.next("progress", seq=2)
            await second.move(1, "S")
            await moved.next("progress", seq=1)
            assert listeners(redis, race_id, ada) == listeners(redis, race_id, ben) == 1

            async with ada.wire(race_id) as back:
                await back.next("board", seq=2)
                await back.move(3, "S")
                await back.next("board", seq=3)
                await second.next("progress", seq=3)
        heard = await second.everything_so_far()
    assert [message["seq"] for message in heard if message["type"] == "progress"] == [1, 2, 3]
    always = {keys.CHANGED_ACCOUNTS, *map(sign_outs, range(BUCKETS))}
    await eventually(lambda: set(redis.pubsub_shardchannels()) == always)


async def test_an_opponent_hears_of_a_move_whose_reply_was_lost(site, ada, ben, monkeypatch):
    database, race_id = site.database, await ada.create_race(GAME, deal=DEAL)
    start_script = database.start_script

    def lose_the_reply(name, script_keys, arguments, on_reply):
        lost = (lambda _: on_reply(Unavailable())) if name == "append_moves" else on_reply
        start_script(name, script_keys, arguments, lost)

    async with ada.wire(race_id) as first, ben.wire(race_id) as second:
        await asyncio.gather(first.start(), second.start())
        monkeypatch.setattr(database, "start_script", lose_the_reply)
        await first.move(1, "S")
        assert (await first.next("error"))["code"] == "unavailable"
        assert (await second.next("progress"))["seq"] == 1


async def test_moves_for_a_log_of_another_length_leave_it_as_it_was(ada, redis, redis_process):
    race_id = await ada.create_race(GAME, deal=DEAL, seats=1)
    async with ada.wire(race_id) as wire:
        await wire.start()
        redis.rpush(keys.log(race_id, ada.id), "5 S 1 13 0")
        await wire.move(1, "S")
        assert (await wire.next("error", "board"))["code"] == "unavailable"
    assert stored_moves(redis_process.url, race_id, ada.id) == ["S"]


@pytest.fixture
def endless_gathering(monkeypatch):
    monkeypatch.setattr(moves, "_GATHER_S", 3600)


@pytest.mark.usefixtures("endless_gathering")
async def test_a_quiet_server_gathers_nothing(ada):
    async with ada.join(await ada.create_race(GAME, deal=DEAL, seats=1)) as seat:
        await seat.ready()
        for _ in range(15):  # For longer than it takes to count a crowd.
            await seat.play("S")
            await asyncio.sleep(0.1)
        assert seat.board["can_undo"]


@pytest.mark.usefixtures("endless_gathering")
async def test_in_a_crowd_moves_wait_for_each_other_but_a_win_does_not(
    site, ada, ben, redis_process, monkeypatch
):
    race_id, line = await ada.create_race(GAME, deal=DEAL), winning_line()
    async with ada.wire(race_id) as first, ben.wire(race_id) as second:
        await asyncio.gather(first.start(), second.start())
        for seq, move in enumerate(line[:-1], 1):
            await first.move(seq, move)
        await first.next("board", seq=len(line) - 1)
        monkeypatch.setattr(site.features.races.moves, "_crowded", True)
        monkeypatch.setattr(site.features.races.moves, "_count_movers_at", float("inf"))
        await second.move(1, "S")
        await second.everything_so_far()
        assert stored_moves(redis_process.url, race_id, ben.id) == []
        await first.move(len(line), line[-1])
        await first.next("board", seq=len(line))
        await second.next("board", seq=1)


@pytest.mark.parametrize("elapsed_ms", [30, 60_000])
async def test_gathered_moves_are_dated_to_the_middle_of_their_wait_and_a_win_is_not(
    site, ada, clock, monkeypatch, elapsed_ms
):
    clock.freeze("2030-06-15T12:00:00")
    race_id, line = await ada.create_race(GAME, deal=DEAL, seats=1), winning_line()
    async with ada.join(race_id) as seat:
        await seat.ready()
        clock.freeze(f"2030-06-15T12:0{elapsed_ms // 60_000}:00.{elapsed_ms % 1000:03}")
        monkeypatch.setattr(moves, "_GATHER_S", 0.2)
        monkeypatch.setattr(site.features.races.moves, "_crowded", True)
        monkeypatch.setattr(site.features.races.moves, "_count_movers_at", float("inf"))
        await seat.play(line[0])
        [first] = await site.features.races.store.log(race_id, ada.id)
        assert 0 <= first.ms <= max(0, elapsed_ms - 90)
        assert (
            site.features.races.hub._rooms[race_id].known_race().seats[0].last_move_ms == first.ms
        )
        monkeypatch.setattr(moves, "_GATHER_S", 0.005)
        await seat.play(*line[1:])
        assert (await seat.finished())["players"][0]["time_ms"] == elapsed_ms
