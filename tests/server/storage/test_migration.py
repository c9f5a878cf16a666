"""What earlier releases stored still opens. Never regenerate a dump: it stands for users' data."""

import asyncio
import json
from contextlib import suppress
from itertools import count
from pathlib import Path

import pytest

from saratoga._bench.local_cluster import local_cluster
from saratoga._platform.errors import OperatorError, Unavailable
from saratoga._platform.redis import open_database
from saratoga._platform.redis.keys import PREFIX, owned_by
from saratoga._players.store import keys as player_keys
from saratoga._players.store import lasting_keys
from saratoga._races.store import keys as race_keys
from saratoga._storage import backup, migration
from saratoga._storage.backup import restoring
from saratoga._storage.backup.kinds import kind_of
from saratoga._storage.format import FORMAT, MIGRATING
from saratoga._storage.migration import format_2_games
from saratoga_engine import Game, shipped_deals
from tests.support.peek import stored_keys
from tests.support.people import GAME, Person, seat_of

DUMPS = Path(__file__).parents[1] / "dumps"
# Begun on the first release of format 2 and carried on by the last, which also gave the answers.
PLAYED, ANSWERED_AT = "2-played", "2030-06-20T16:00:00"


@pytest.fixture
async def database(redis_process, clock):
    async with open_database(redis_process.url, insecure_tls=False) as opened:
        yield opened


@pytest.fixture
def restore(database, clock, monkeypatch):
    monkeypatch.setattr(restoring, "_LOOK_EVERY_S", 0)  # No server is running.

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
    assert profile["ratings"] == {GAME: {"rating": 1605, "matches": 1, "provisional": True}}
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


@pytest.mark.usefixtures("no_old_server")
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


class Dying:
    """A database that goes away after so many calls."""

    def __init__(self, database, calls):
        self.database, self.calls_left = database, calls

    def __getattr__(self, name):
        async def call(*arguments):
            self.calls_left -= 1
            if self.calls_left < 0:
                raise Unavailable
            return await getattr(self.database, name)(*arguments)

        return self.database.scan if name == "scan" else call


@pytest.mark.slow
@pytest.mark.usefixtures("no_old_server")
@pytest.mark.parametrize(("dump", "stride"), [(1, 17), (PLAYED, 5)])
async def test_a_migration_can_be_cut_off_anywhere(restore, database, redis, dump, stride):
    await restore(dump)
    await migration.migrate(database)
    whole = stored_keys(redis)
    for calls in count(1, stride):
        await restore(dump)
        with suppress(Unavailable):
            await migration.migrate(dying := Dying(database, calls))
        redis.delete(MIGRATING)  # As its lease would.
        await migration.migrate(database)
        assert stored_keys(redis) == whole, calls
        if dying.calls_left >= 0:
            break
    assert calls > 10 * stride


@pytest.mark.slow
async def test_it_says_what_to_do_while_an_older_server_runs(restore, serve, redis):
    await restore(1)
    before = stored_keys(redis)

    async def sweep_as_format_1_does():
        while True:
            redis.zremrangebyscore(PREFIX + "deadlines", 0, 0)
            await asyncio.sleep(0.05)

    old_server = asyncio.create_task(sweep_as_format_1_does())
    with pytest.raises(OperatorError, match="Stop every such server"):
        await serve()
    old_server.cancel()
    assert stored_keys(redis) == before


def as_far_as(old, new):
    """`new` without the fields that have been added since `old`."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {name: as_far_as(old[name], new[name]) for name in old.keys() & new.keys()}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return list(map(as_far_as, old, new))
    return new


def answers(dump):
    """Each is a token, a path, and what the server that wrote the dump answered."""
    lines = (DUMPS / f"format-{dump}.answers.jsonl").read_text().splitlines()
    assert len(lines) > 20
    return list(map(json.loads, lines))


async def check_answers(url, dump):
    for token, path, old in answers(dump):
        new = json.loads(json.dumps(await Person(url, token).get(path)).replace(url, ""))
        old.pop("now", None)
        assert as_far_as(old, new) == old, path


@pytest.mark.usefixtures("no_old_server")
async def test_every_answer_is_what_the_old_server_gave(restore, serve, clock, redis):
    await restore(PLAYED)
    clock.freeze(ANSWERED_AT)
    await check_answers((await serve()).url, PLAYED)
    assert not {"results-of", *format_2_games.KINDS} & set(map(kind_of, redis.keys(PREFIX + "*")))


@pytest.mark.usefixtures("no_old_server")
async def test_deals_met_in_format_2_are_still_known(restore, serve, clock):
    await restore(PLAYED)
    clock.set(ANSWERED_AT)
    site = await serve()
    ada = Person(site.url, answers(PLAYED)[0][0])
    ada.id = ada.token.partition(".")[0]
    for deal, repeated in (48, True), (49, False):  # The first was only looked at.
        race_id = await ada.create_race(GAME, deal=shipped_deals(GAME)[deal], seats=1)
        await site.win(race_id, ada)
        assert (await ada.get("/api/me/history"))["races"][0]["repeated"] == repeated


@pytest.mark.usefixtures("no_old_server")
async def test_past_games_take_their_accounts_expiry_or_go_with_it(restore, database, redis):
    await restore(PLAYED)
    kept, idle, gone = (key.rpartition(":")[2] for key in redis.keys("*:player:*"))
    redis.pexpire(owned_by(kept, "history"), 60_000)
    redis.pexpire(player_keys.player(idle), 10**9)
    redis.delete(player_keys.player(gone))
    await migration.migrate(database)
    for player_id in kept, idle:
        migrated = (lasting_keys.past_games, lasting_keys.deals_met, lasting_keys.tournaments)
        lasting = [key(player_id) for key in (player_keys.player, *migrated)]
        assert len({redis.pexpiretime(key) for key in lasting}) == 1
    assert not redis.keys(f"*:history*:{gone}") + redis.keys(f"*:past-games:{gone}")


@pytest.mark.usefixtures("no_old_server")
async def test_a_redis_that_is_full_can_be_migrated(restore, database, redis):
    await restore(PLAYED)
    redis.config_set("maxmemory", 1)
    try:
        await migration.migrate(database)
    finally:
        redis.config_set("maxmemory", 0)
    assert redis.get(FORMAT) == "4" and len(redis.keys("*:past-games:*")) == 3


@pytest.mark.usefixtures("no_old_server")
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


@pytest.mark.slow
@pytest.mark.usefixtures("no_old_server")
async def test_a_cluster_is_migrated_as_one_redis_is(restore, database, redis, tmp_path):
    await restore(PLAYED)
    await migration.migrate(database)
    with local_cluster(tmp_path, "--appendonly", "no", replicas=0) as cluster:
        async with open_database(cluster.url) as sharded:
            data = (DUMPS / f"format-{PLAYED}.jsonl").read_bytes()
            await backup.restore(sharded, data, replace=True)
            await migration.migrate(sharded)
        found = {
            key: held for node in cluster.nodes for key, held in stored_keys(node.client).items()
        }

    def but_uptime(stored):  # A cluster has a record of it in each bucket.
        return {key: held for key, held in stored.items() if kind_of(key) != "uptime"}

    assert but_uptime(found) == but_uptime(stored_keys(redis))


@pytest.mark.usefixtures("no_old_server")
@pytest.mark.parametrize("dump", [3, 4])
async def test_a_later_format_gives_the_answers_that_it_gave(restore, serve, clock, dump):
    await restore(dump)
    clock.freeze(ANSWERED_AT)
    await check_answers((await serve()).url, dump)


async def test_format_4_keeps_its_queue_its_codes_and_its_challenges(restore, serve, clock):
    await restore(4)
    clock.set(ANSWERED_AT)
    site = await serve()
    queue = await Person(site.url, answers(4)[0][0]).get("/api/admin/queue")
    assert [(item["kind"], item["reasons"], item["appealed"]) for item in queue["items"]] == [
        ("held", ["speed", "solver"], True),
        ("report", ["name"], False),
    ]
    code = {"code": "2M2Y-6J67-2NKT-KK76-XMV4"}
    signed_in = await Person(site.url).request("POST", "/api/sign-in/code", code)
    eve = Person(site.url, signed_in["token"])
    eve.id = signed_in["id"]
    assert seat_of(await site.win("rqxzkknshcrwts", eve), eve)["place"] == 1


async def test_a_clubs_term_and_the_games_without_foundations_open_whole(restore, serve, clock):
    await restore("4-term")
    clock.freeze(ANSWERED_AT)
    await check_answers((await serve()).url, "4-term")
