"""Every change to a race is read, committed, and then delivered."""

import asyncio
import json
from functools import partial

import pytest

from saratoga._history.store import PastGames
from saratoga._platform.errors import RaceFull
from saratoga._platform.redis.keys import owned_by
from saratoga._races.rules import seating, timeline
from saratoga._races.rules.seat import Entry
from saratoga._races.store import keys
from saratoga._races.store.move_logs import format_line
from tests.support.people import DEAL, GAME, eventually, insist, seat_of


def end(edit):
    timeline.end(edit.race, edit.now)


async def played_by(site, person):
    """From the store, since a route would first fill in any game that is missing."""
    return (await PastGames(site.database, person.id).totals(GAME)).played


async def test_the_end_of_a_race_reaches_each_player_s_records(site, ada, ben):
    race_id = await ada.create_race(GAME, deal=DEAL)
    async with site.racing(race_id, ada, ben) as (seat, _):
        await seat.play("S")
        await site.races.update(race_id, end)
        assert (await seat.finished())["state"] == "over"
    for person in (ada, ben):
        assert await played_by(site, person) == 1
        assert (await person.get("/api/me"))["unfinished"] == []


async def test_a_record_that_cannot_be_written_holds_up_no_other(site, ada, ben, redis):
    race_id = await ada.create_race(GAME, deal=DEAL)
    async with site.racing(race_id, ada, ben) as (seat, _):
        await site.features.players.store.mark_deleted(ben.id, 10**13)
        await site.races.update(race_id, end)
        assert seat_of(await seat.finished(), ben)["status"] == "timed_out"
    assert await played_by(site, ada) == 1
    assert not redis.exists(owned_by(ben.id, "history"))


@pytest.mark.parametrize("late_moves", [1, 5])
async def test_a_move_made_as_the_race_is_ended_is_kept(
    site, ada, ben, redis, monkeypatch, late_moves
):
    race_id, store = await ada.create_race(GAME, deal=DEAL), site.features.races.store
    key, write, made = keys.log(race_id, ada.id), store.write, ["S"]

    async def move_then_write(*arguments, **options):
        if len(made) <= late_moves and redis.hexists(keys.race(race_id), "ends_at"):
            made.append("S")
            redis.rpush(key, format_line(Entry(1000, "S", 1, 13, 0)))
        return await write(*arguments, **options)

    async with site.racing(race_id, ada, ben) as (seat, _):
        await seat.play("S")
        monkeypatch.setattr(store, "write", move_then_write)
        race = await site.races.update(race_id, end)
    assert len(made) > 1 and race.seat_of(ada.id).move_count == len(made)
    assert [entry.move for entry in await store.log(race_id, ada.id)] == made


async def test_a_bot_s_moves_that_fall_due_with_the_end_are_kept(site, ada):
    race_id = await insist(lambda: ada.create_race(GAME, deal=DEAL, bot="hard"))
    async with site.racing(race_id, ada):
        site.clock.skip(7200)
        race = await site.races.get(race_id)
    bot = race.seats[1]
    assert race.over and len(await site.races.log(race_id, bot.id)) == bot.move_count > 0


async def test_those_who_join_together_keep_their_order_and_one_too_many_is_refused(site, ada):
    race_id = await ada.create_race(GAME, deal=DEAL, seats=4)
    guests = await site.people(*(f"Guest {number}" for number in range(4)))
    players = await site.features.players.store.look_up([guest.id for guest in guests])

    def join(player, edit):
        seating.join(edit.race, player, player.name, edit.now)

    *_, last = await asyncio.gather(
        *(site.races.update(race_id, partial(join, player)) for player in players),
        return_exceptions=True,
    )
    assert isinstance(last, RaceFull)
    names = [seat.name for seat in (await site.races.get(race_id)).seats]
    assert names == ["Ada", "Guest 0", "Guest 1", "Guest 2"]


async def test_a_full_table_joins_and_gets_ready_at_once_on_two_servers(serve, site, ada):
    urls = [site.url, (await serve()).url]
    race_id = await ada.create_race(GAME, deal=DEAL, seats=32)
    everyone = asyncio.Barrier(32)

    async def sit(person, url):
        async with person.via(url).wire(race_id) as wire:
            await wire.race()
            await everyone.wait()
            await wire.start()
            await everyone.wait()
            return [message for message in wire.heard if message["type"] == "error"]

    people = [ada, *await site.people(*["Guest"] * 31)]
    assert await asyncio.gather(*map(sit, people, urls * 16)) == [[]] * 32


async def test_a_field_of_a_later_release_is_kept(site, ada, redis):
    race_id = await ada.create_race(GAME, deal=DEAL)
    key = keys.race(race_id)
    redis.hset(key, "race", json.dumps(json.loads(redis.hget(key, "race")) | {"theme": "baize"}))
    await site.races.update(race_id, lambda edit: setattr(edit.race, "public", True))
    stored = json.loads(redis.hget(key, "race"))
    assert (stored["theme"], stored["public"]) == ("baize", True)


@pytest.mark.parametrize("time", ["11:55:00", "12:05:00"])
async def test_the_time_is_redis_s_own_though_it_has_jumped(site, ada, clock, time):
    race_id = await ada.create_race(GAME, deal=DEAL)
    clock.freeze(f"2030-06-15T{time}")
    race = await site.races.update(race_id, lambda e: setattr(e.race, "attended_at", e.now))
    assert race.attended_at == clock.instant(f"2030-06-15T{time}")


async def test_a_host_renamed_before_anyone_came_has_the_new_name(ada, ben):
    race_id = await ada.create_race(GAME, deal=DEAL)
    await ada.request("PATCH", "/api/me", {"name": "Adelaide"})
    async with ben.wire(race_id) as guest:
        assert seat_of(await guest.race(), ada)["name"] == "Adelaide"


async def test_leaving_a_result_brings_back_no_old_name_and_the_last_to_go_packs_it(
    site, ada, ben, redis
):
    race_id = await ada.create_race(GAME, deal=DEAL)
    async with ada.wire(race_id) as stayer:
        async with ben.wire(race_id) as leaver:
            await leaver.send("ready")
            await stayer.start()
            await stayer.send("end")
            await stayer.race(lambda race: race["state"] == "over")
            await ben.request("PATCH", "/api/me", {"name": "Benedict"})
        race = await stayer.race(lambda race: not seat_of(race, ben)["connected"])
        assert seat_of(race, ben)["name"] == "Benedict"
    await eventually(lambda: redis.hget(keys.race(race_id), "race").startswith("z"))
