"""A change made over the copy of a race that a process has, without reading the race first."""

import json

import pytest

from saratoga._races.rules import seating
from saratoga._races.store import keys, races
from tests.support.people import DEAL, GAME, eventually, seat_of


@pytest.fixture(autouse=True)
def _unhurried(monkeypatch):
    monkeypatch.setattr(races, "_PRESUMED_FOR_MS", 60_000)


@pytest.fixture
async def lobby(site, ada):
    return await site.races.get(await ada.create_race(GAME, deal=DEAL))


def change(site, known, function):
    return site.races.update(known.id, function, lambda: known)


def publish(edit):
    edit.race.public = True


async def test_a_copy_that_is_right_saves_the_read(site, lobby, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(site.features.races.store, "read", None)
        changed = await change(site, lobby, publish)
    assert changed.public and changed == await site.races.get(lobby.id)


async def test_the_first_to_join_a_new_race_needs_no_read(site, ada, monkeypatch):
    race_id = await ada.create_race(GAME, deal=DEAL)
    monkeypatch.setattr(site.features.races.store, "read", None)
    assert (await site.races.update(race_id, publish, lambda: None)).public


async def test_a_host_renamed_before_anyone_came_has_the_new_name(ada, ben):
    race_id = await ada.create_race(GAME, deal=DEAL)
    await ada.request("PATCH", "/api/me", {"name": "Adelaide"})
    async with ben.wire(race_id) as guest:
        assert seat_of(await guest.race(), ada)["name"] == "Adelaide"


async def test_a_stale_copy_undoes_nothing(site, lobby):
    await site.races.update(lobby.id, lambda edit: seating.resize(edit.race, 5))
    race = await change(site, lobby, publish)
    assert (race.public, race.capacity) == (True, 5)


async def test_a_stale_copy_is_no_reason_to_do_nothing(site, lobby):
    await site.races.update(lobby.id, publish)
    race = await change(site, lobby, lambda edit: setattr(edit.race, "public", False))
    assert not race.public and not (await site.races.get(lobby.id)).public


async def test_a_stale_copy_is_no_reason_to_refuse(site, lobby, ben):
    player = await site.features.players.store.authenticate(ben.token)
    full = await site.races.update(lobby.id, lambda edit: seating.resize(edit.race, 1))
    await site.races.update(lobby.id, lambda edit: seating.resize(edit.race, 2))
    race = await change(site, full, lambda edit: seating.join(edit.race, player, "s", edit.now))
    assert race.seat_of(ben.id).socket == "s"


async def test_a_field_of_a_later_release_is_kept(site, lobby, redis):
    key = keys.race(lobby.id)
    redis.hset(key, "race", json.dumps(json.loads(redis.hget(key, "race")) | {"theme": "baize"}))
    await change(site, lobby, publish)
    stored = json.loads(redis.hget(key, "race"))
    assert (stored["theme"], stored["public"]) == ("baize", True)


@pytest.mark.parametrize("time", ["11:55:00", "12:05:00"])
async def test_the_time_is_redis_s_own_though_it_has_jumped(site, lobby, clock, time):
    clock.freeze(f"2030-06-15T{time}")
    race = await change(site, lobby, lambda edit: setattr(edit.race, "attended_at", edit.now))
    assert race.attended_at == clock.instant(f"2030-06-15T{time}")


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


async def test_a_ghost_s_name_is_read_afresh(site, ada, ben):
    played = await site.win(await ada.create_race(GAME, deal=DEAL, seats=1), ada)
    race_id = await ben.post(f"/api/races/{played['id']}/ghost", {"player": ada.id})
    known = await site.races.get(race_id)
    await ada.request("PATCH", "/api/me", {"name": "Adelaide"})
    assert [seat.name for seat in (await change(site, known, publish)).seats] == ["Ben", "Adelaide"]
