"""What stays in Redis, how much room it takes, and what a later release may add to it."""

import json
import random
from contextlib import suppress

import pytest

from saratoga._platform.errors import OperatorError
from saratoga._platform.redis.keys import PREFIX
from saratoga._races.rules.seat import Entry
from saratoga._races.store import keys, move_logs
from saratoga._races.store.races import Edit, race_json
from saratoga._storage.backup.kinds import kind_of
from saratoga._storage.format import FORMAT
from saratoga.client import ServerError
from saratoga_engine import Game
from tests.support.people import DEAL, GAME, eventually, insist, refused, seat_of, winning_line


async def test_only_tables_and_their_players_last_for_good(serve, redis, clock):
    site = await serve(retention_days=2)
    ada, ben, passer_by = await site.people("Ada", "Ben", "Cy")
    daily = await site.win(await ada.ranked("daily"), ada)
    match = await site.win(await site.pair(ada, ben), ada, ben)
    await ada.post(f"/api/races/{match['id']}/rematch")
    await passer_by.create_race(GAME, bot="easy")
    async with site.racing(await passer_by.create_race(GAME, seats=1), passer_by) as [seat]:
        await seat.play("S")
    assert 47 * 3600 < redis.ttl(keys.race(match["id"])) <= 48 * 3600
    clock.skip(31 * 86400)
    await eventually(lambda: not redis.keys("*:deadlines") and not redis.keys("*served-by*"))
    # Redis expires keys by its own clock, so do what it would have done by now.
    redis.delete(*(key for key in redis.keys(PREFIX + "*") if redis.ttl(key) > 0))
    assert set(map(kind_of, redis.keys(PREFIX + "*"))) - {"processes"} == {
        *("format", "serial", "uptime", "pool", "queue", "daily"),
        *("player", "leaderboard", "daily-results", "result-index", "skills", "top"),
        *("past-games", "deals-met"),
    }
    assert redis.keys(f"*{passer_by.id}*") == []
    assert (await ada.get(f"/api/leaderboard/{GAME}/2030-06-15"))["you"]["name"] == "Ada"
    assert len((await ada.get(f"/api/ratings/{GAME}"))["entries"]) == 2
    assert (await refused(ada.get(f"/api/races/{daily['id']}/replay"))).code == "no_such_race"
    ghost = ada.post(f"/api/races/{match['id']}/ghost", {"player": ada.id})
    assert (await refused(ghost)).code == "no_such_race"


async def test_a_finished_race_of_200_moves_keeps_under_2_kb(site, ada, ben, redis):
    race_id, dice = await ada.create_race(GAME, deal=DEAL), random.Random(1)

    def play_at_human_speed(edit: Edit):
        for seat, start in zip(edit.race.seats, (0, 2), strict=True):
            game, ms, entries = Game(GAME, DEAL), 0, []
            for move in ["S", "U", *winning_line()][start:][:100]:
                game.play(move)
                entries.append(Entry.after_move(game, ms := ms + dice.randrange(200, 4000)))
            seat.count_move(len(entries), entries[-1])
            edit.append_moves(seat, entries)

    async with site.racing(race_id, ada, ben) as seats:
        await site.races.update(race_id, play_at_human_speed)
        site.clock.skip(400)
        for seat in seats:
            await seat.resign()
    await eventually(lambda: not site.platform.transport.peers)
    replay = await ada.get(f"/api/races/{race_id}/replay")
    assert sum(len(player["log"]) for player in replay["players"]) == 200
    kept = [redis.memory_usage(key, samples=0) for key in redis.keys(f"*:{race_id}*")]
    print(f"{sum(kept)} bytes kept")
    assert sum(kept) <= 2000


@pytest.mark.parametrize(
    "lines",
    [
        ["0 S 1 13 0"],
        ["5 S 1 13", "5 7H-F 2 12 4", "7199999 FINISH 52 0 100 later"],
    ],
)
def test_packing_keeps_every_field_of_every_release(lines):
    assert move_logs.unpack(move_logs.pack(lines)) == lines


async def test_a_newer_format_is_refused_and_left_alone(serve, redis):
    redis.set(FORMAT, 5)
    with pytest.raises(OperatorError, match=r"format 5.*Upgrade Saratoga"):
        await serve()
    assert redis.get(FORMAT) == "5"


async def test_a_server_stands_by_while_the_data_is_in_another_format(ada, redis):
    async def is_refused():
        with suppress(ServerError):
            return not await ada.get("/api/me")
        return True

    redis.set(FORMAT, "4-to-5")
    await eventually(is_refused)
    redis.set(FORMAT, 4)
    assert (await insist(lambda: ada.get("/api/me")))["name"] == "Ada"


def stored(redis, race_id):
    return json.loads(race_json(redis.hget(keys.race(race_id), "race")))


async def test_fields_of_a_later_release_survive_a_whole_race(site, ada, ben, redis):
    race_id = await ada.create_race(GAME, deal=DEAL)
    later = stored(redis, race_id) | {"handicap": {"cards": 3}}
    later["seats"][0]["team"] = "red"
    redis.hset(keys.race(race_id), "race", json.dumps(later))
    assert seat_of(await site.win(race_id, ada, ben), ada)["place"] == 1
    after = stored(redis, race_id)
    assert after["handicap"] == {"cards": 3}
    assert [seat.get("team") for seat in after["seats"]] == ["red", None]


@pytest.mark.parametrize("novelty", [{"kind": "relay"}, {"outbox": [{"type": "swap", "at": 1}]}])
async def test_what_only_a_later_release_can_judge_is_left_for_it(ada, redis, novelty):
    race_id = await ada.create_race(GAME)
    text = json.dumps(stored(redis, race_id) | novelty)
    redis.hset(keys.race(race_id), "race", text)
    assert (await refused(ada.race(race_id))).code == "unavailable"
    assert redis.hget(keys.race(race_id), "race") == text
