"""What earlier releases stored still opens. Never regenerate a dump: it stands for users' data."""

import asyncio
from contextlib import suppress
from itertools import count
from pathlib import Path

import pytest

from saratoga._platform.errors import OperatorError, Unavailable
from saratoga._platform.redis import open_database
from saratoga._platform.redis.keys import PREFIX
from saratoga._players.store import keys as player_keys
from saratoga._races.store import keys as race_keys
from saratoga._storage import backup, migration
from saratoga._storage.format import FORMAT, MIGRATING
from saratoga_engine import Game
from tests.support.people import GAME, Person, seat_of

DUMPS = Path(__file__).parents[1] / "dumps"


@pytest.fixture
async def database(redis_process, clock):
    async with open_database(redis_process.url, insecure_tls=False) as opened:
        yield opened


@pytest.fixture
def restore(database, clock):
    async def load(version):
        await backup.restore(
            database, (DUMPS / f"format-{version}.jsonl").read_bytes(), replace=True
        )
        clock.set("2030-06-15T12:10:00")

    return load


@pytest.fixture
def no_old_server(monkeypatch):
    monkeypatch.setattr(migration, "_OLD_SERVER_POLL_S", 0)


async def check_format_1(site):
    ada = Person(site.url, "rnkwwdmtjsdkrq.movd77A3c1i6U2VwZU_XWxvUC48mFcG-")
    ada.id = "rnkwwdmtjsdkrq"
    profile = await ada.get("/api/me")
    assert (profile["name"], profile["streak"], profile["best_times"]) == ("Ада", 1, {GAME: 80929})
    assert profile["ratings"] == {GAME: {"rating": 1605, "matches": 1}}
    unfinished, with_bot, rematch, match, daily = profile["races"]
    assert [race["id"] for race in profile["unfinished"]] == [
        race["id"] for race in (unfinished, with_bot, rematch)
    ]
    assert [(p["status"], p["time_ms"], p["ended_ms"], p["home"]) for p in match["players"]] == [
        ("won", 80929, 80929, 52),
        ("timed_out", None, 80929, 1),
    ]
    board = await ada.get(f"/api/leaderboard/{GAME}/today")
    assert board["you"]["race"] == board["entries"][0]["race"] == daily["id"]
    assert await ada.ranked("daily") == daily["id"]
    replay = await ada.get(f"/api/races/{match['id']}/replay")
    assert Game(GAME, replay["deal"], [move for _, move in replay["players"][0]["log"]]).won
    assert (await ada.get(f"/api/series/{rematch['series']}"))["standings"][0]["points"] == 2
    assert await site.features.races.sittings._store.deals_met([ada.id], GAME) == {
        1000002,
        1000003,
        1000006,
    }
    async with site.racing(with_bot["id"], ada) as [seat]:
        await seat.send("resign")
        assert (await seat.finished())["players"][1]["status"] == "won"
    async with site.racing(unfinished["id"], ada) as [seat]:
        assert await seat.play("U") == Game(GAME, unfinished["deal"], ["S", "S", "S", "U"]).view()
    for race in (match, daily):
        await site.features.rulings.rule_on(race["id"], counts=False)
    assert (await ada.get(f"/api/ratings/{GAME}"))["entries"] == []
    assert (await ada.get(f"/api/leaderboard/{GAME}/today"))["total"] == 0
    assert seat_of(await ada.race(match["id"]), ada)["rating"] is None


def contents(redis):
    return {key: (redis.dump(key), redis.ttl(key) > 0) for key in redis.keys(PREFIX + "*")}


@pytest.mark.slow
async def test_format_1_opens_whole(restore, serve, redis):
    await restore(1)
    site = await serve()
    untagged = {key for key in redis.keys(PREFIX + "*") if "{" not in key}
    assert untagged <= {FORMAT, player_keys.SERIAL, race_keys.PROCESSES}
    await check_format_1(site)


async def test_two_servers_can_start_on_format_1_at_once(restore, database, serve, no_old_server):
    await restore(1)
    await asyncio.gather(migration.migrate(database), migration.migrate(database))
    await check_format_1(await serve())


@pytest.mark.slow
async def test_a_migration_can_be_cut_off_anywhere(restore, database, redis, no_old_server):
    await restore(1)
    await migration.migrate(database)
    whole = contents(redis)

    class Dying:
        def __init__(self, calls):
            self.calls_left = calls

        def __getattr__(self, name):
            async def call(*arguments):
                self.calls_left -= 1
                if self.calls_left < 0:
                    raise Unavailable
                return await getattr(database, name)(*arguments)

            return database.scan if name == "scan" else call

    for calls in count(1, 17):
        await restore(1)
        dying = Dying(calls)
        with suppress(Unavailable):
            await migration.migrate(dying)
        redis.delete(MIGRATING)  # As its lease would.
        await migration.migrate(database)
        assert contents(redis).keys() == whole.keys(), calls
        for key, (value, expires) in contents(redis).items():
            assert expires == whole[key][1], (calls, key)
            assert value == whole[key][0] or redis.type(key) == "hash", (calls, key)
        if dying.calls_left >= 0:
            break
    assert calls > 100


@pytest.mark.slow
async def test_it_says_what_to_do_while_an_older_server_runs(restore, serve, redis):
    await restore(1)
    before = contents(redis)

    async def sweep_as_format_1_does():
        while True:
            redis.zremrangebyscore(PREFIX + "deadlines", 0, 0)
            await asyncio.sleep(0.05)

    old_server = asyncio.create_task(sweep_as_format_1_does())
    with pytest.raises(OperatorError, match="Stop every such server"):
        await serve()
    old_server.cancel()
    assert contents(redis) == before


async def test_format_2_opens_whole(restore, serve):
    await restore(2)
    site = await serve()
    ada = Person(site.url, "rkrmrdzmkwhrqd.zrOi_1DegZjK3peEUTIJQgbFEpNTj08v")
    club, tournament = "/api/clubs/qqkphbmcgndzdq", "/api/tournaments/cbcgggktnpjjfb"
    profile = await ada.get("/api/me")
    assert (profile["name"], profile["streak"], profile["ratings"][GAME]["matches"]) == (
        "Ада",
        1,
        1,
    )
    practice, with_bot, heat, first_heat, rematch, match, daily = profile["races"]
    board = await ada.get(f"/api/leaderboard/{GAME}/today")
    assert (board["you"]["race"], board["unfinished"][0]["name"]) == (daily["id"], "Ben")
    for race in (match, first_heat):
        replay = await ada.get(f"/api/races/{race['id']}/replay")
        assert Game(GAME, replay["deal"], [move for _, move in replay["players"][0]["log"]]).won
    assert (await ada.get(f"/api/series/{rematch['series']}"))["standings"][0]["points"] == 2
    stats = (await ada.get(f"/api/players/{profile['id']}"))["stats"][GAME]
    assert (stats["played"], stats["won"]) == (3, 3)
    assert [member["name"] for member in (await ada.get(club))["members"]] == ["Ада", "Ben"]
    assert (await ada.get(f"{club}/season/2030-06"))["standings"][0]["name"] == "Ben"
    you = (await ada.get(tournament))["you"]
    assert (you["points"], you["race"]) == (2, heat["id"])
    async with site.racing(heat["id"], ada) as [seat]:
        assert seat.seq == 1
    await ada.request("POST", f"{tournament}/end-round")
    assert (await ada.get(tournament))["state"] == "over"
    async with site.racing(with_bot["id"], ada) as [seat]:
        await seat.send("resign")
        assert (await seat.finished())["players"][1]["status"] == "won"
    async with site.racing(practice["id"], ada) as [seat]:
        assert await seat.play("U") == Game(GAME, practice["deal"], ["S", "S", "S", "U"]).view()
