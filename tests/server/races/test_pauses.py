"""Practice can be paused: its clock stops, and its time then counts for no record."""

import pytest

from saratoga._races.store.indexes import Pacers
from tests.support.people import DEAL, GAME, refused, winning_line

HOUR_S = 3600
SLACK_MS = 20_000  # The test's own running time, which the clock counts too.
LINE = winning_line()


def practice(person, **options):
    return person.create_race(GAME, seats=1, deal=DEAL, **options)


def about(ms, seconds):
    return seconds * 1000 <= ms < seconds * 1000 + SLACK_MS


def clock_of(race):
    return race["paused_at"] - race["starts_at"]


async def history(person):
    return (await person.get("/api/me/history"))["races"]


async def test_a_pause_is_left_out_of_every_time_and_a_time_limit_waits(site, ada):
    race_id = await practice(ada, time_limit_s=600)
    async with site.racing(race_id, ada) as [seat]:
        began_at = seat.race["starts_at"]
        site.clock.skip(100)
        await seat.play(LINE[0])
        await seat.pause()
        site.clock.skip(12 * HOUR_S)
        await site.outage(2 * HOUR_S)
        await seat.resume()
        assert seat.race["ends_at"] - seat.race["starts_at"] == 600_000
        site.clock.skip(100)
        await seat.play(*LINE[1:])
        await seat.finished()
    assert about(seat.me["time_ms"], 200) and not seat.race["interrupted"]
    [player] = (await ada.get(f"/api/races/{race_id}/replay"))["players"]
    assert about(player["log"][0][0], 100) and about(player["log"][1][0], 200)
    [row] = await history(ada)
    assert (row["paused"], row["repeated"], row["started_at"]) == (True, False, began_at)


async def test_the_time_limit_runs_on_after_a_pause(site, ada):
    race_id = await practice(ada, time_limit_s=600)
    async with site.racing(race_id, ada) as [seat]:
        await seat.pause()
        site.clock.skip(HOUR_S)
        await seat.resume()
    site.clock.skip(601)
    [player] = (await ada.race(race_id))["players"]
    assert (player["status"], player["ended_ms"]) == ("timed_out", 600_000)


async def test_it_lasts_until_another_device_on_another_server_resumes(site, serve, ada):
    race_id = await practice(ada)
    async with site.racing(race_id, ada) as [seat]:
        await seat.play(LINE[0])
        await seat.pause()
        paused_at = seat.race["paused_at"]
    site.clock.skip(29 * 24 * HOUR_S)
    assert [race["id"] for race in (await ada.get("/api/me"))["unfinished"]] == [race_id]
    async with ada.via((await serve()).url).join(race_id) as seat:
        await seat.send("pause")
        assert (await refused(seat.hint())).code == "not_running"
        assert (seat.race["paused_at"], seat.seq) == (paused_at, 1)
        await seat.resume()
        await seat.send("resume")
        await seat.play(LINE[1])
        await seat.pause()
        site.clock.skip(HOUR_S)
        await seat.resign()
    assert about(seat.me["ended_ms"], 0) and seat.race["paused_at"] is None


async def test_one_that_is_never_resumed_ends_at_its_pause(site, ada):
    race_id = await practice(ada)
    async with site.racing(race_id, ada) as [seat]:
        await seat.pause()
    site.clock.skip(31 * 24 * HOUR_S)
    [player] = (await ada.race(race_id))["players"]
    assert (player["status"], player["ended_ms"]) == ("timed_out", clock_of(seat.race))


@pytest.mark.parametrize(("since_s", "clock_s"), [(150, 150), (-HOUR_S, 100), (9 * HOUR_S, 3700)])
async def test_a_phone_says_since_when_within_reason(site, ada, since_s, clock_s):
    async with site.racing(await practice(ada), ada) as [seat]:
        site.clock.skip(100)
        await seat.play(LINE[0])
        site.clock.skip(HOUR_S)
        await seat.send("pause", since=seat.race["starts_at"] + since_s * 1000)
        await seat.until(lambda: seat.race["paused_at"])
        assert about(clock_of(seat.race), clock_s)


async def test_a_pause_and_its_end_can_both_be_told_late_and_twice(site, ada):
    async with site.racing(await practice(ada), ada) as [seat]:
        start = seat.race["starts_at"]
        site.clock.skip(1000)
        for _ in range(2):
            await seat.send("pause", since=start + 100_000)
            await seat.send("resume", since=start + 700_000)
        await seat.resign()
    assert seat.race["starts_at"] == start + 600_000 and about(seat.me["ended_ms"], 400)


@pytest.mark.parametrize("late", [3, len(LINE)])
async def test_moves_that_arrive_after_the_pause_are_kept_at_its_time(site, ada, ben, late):
    race_id = await practice(ada, time_limit_s=600)
    async with site.racing(race_id, ada) as [seat], ben.watch(race_id) as watcher:
        site.clock.skip(100)
        await seat.pause()
        stopped_ms = clock_of(seat.race)
        site.clock.skip(HOUR_S)
        await seat.play(*LINE[:late])
        await seat.resume()
        await seat.play(*LINE[late:])
        await seat.finished()
        while (await watcher.receive("board"))["seq"] < len(LINE):
            pass
    log = await site.races.log(race_id, ada.id)
    assert [entry.move for entry in log] == LINE
    assert {entry.ms for entry in log[:late]} == {stopped_ms}
    assert about(seat.me["time_ms"], 100)


async def test_a_paused_win_is_no_record_ghost_or_recording(site, ada, ben):
    race_id = await practice(ada, public=True)
    async with site.racing(race_id, ada) as [seat]:
        await seat.pause()
        await seat.resume()
        await seat.play(*LINE)
        await seat.finished()
    assert seat.me["paused"] and not seat.me["personal_best"]
    stats = (await ada.get(f"/api/players/{ada.id}"))["stats"][GAME]
    assert (stats.pop("played"), stats.pop("won")) == (1, 1) and not any(stats.values())
    error = await refused(ben.post(f"/api/races/{race_id}/ghost", {"player": ada.id}))
    assert (error.code, "paused" in str(error)) == ("forbidden", True)
    plain = await site.win(await practice(ben, public=True), ben)
    pacers = await Pacers(site.database).open_by(GAME, await site.database.now())
    assert [pacer.race for pacer in pacers] == [plain["id"]]


@pytest.mark.parametrize("kind", ["daily", "match", "bot", "friends", "ghost"])
async def test_nothing_but_practice_can_be_paused(site, ada, ben, kind):
    people = [ada, ben] if kind in ("match", "friends") else [ada]
    if kind == "daily":
        race_id = await ada.ranked("daily")
    elif kind == "match":
        race_id = await site.pair(ada, ben)
    elif kind == "ghost":
        played = await site.win(await practice(ben), ben, after_s=100)
        race_id = await ada.post(f"/api/races/{played['id']}/ghost", {"player": ben.id})
    else:
        race_id = await ada.create_race(GAME, seats=2, bot="easy" if kind == "bot" else None)
    async with site.racing(race_id, *people) as (seat, *_):
        await seat.send("pause")
        assert (await seat.receive("error"))["code"] == "forbidden"
        assert (await refused(seat.pause())).code == "forbidden"
    race = await ada.race(race_id)
    assert (race["pausable"], race["paused_at"]) == (False, None)
