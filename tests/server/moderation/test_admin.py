"""`saratoga admin`, run as the organiser would."""

import asyncio
import csv
import io
import json

import pytest

from saratoga._platform.redis.keys import PREFIX
from saratoga._players.names.generated import generated_name
from saratoga._races.store import keys
from tests.server.moderation.helpers import Moderator, report
from tests.support.peek import stored_keys
from tests.support.people import GAME, insist, refused
from tests.support.processes import run_saratoga

pytestmark = pytest.mark.slow  # Each action starts a process.

TODAY = f"/api/leaderboard/{GAME}/today"


@pytest.fixture
def admin(redis_process):
    async def run(*arguments, status=0):
        environment = {"REDIS_URL": redis_process.url}
        done = await asyncio.to_thread(run_saratoga, "admin", *arguments, env=environment)
        assert done.returncode == status, done.stderr
        assert done.stderr.count("\n") == (status != 0)
        return done.stdout + done.stderr

    return run


def everything(redis):
    passing = (keys.PROCESSES, ":served-by:", ":pool:", ":uptime", ":board-stamp:", ":here")
    return stored_keys(redis, passing)


async def test_reviewing_a_held_result(strict_site, admin):
    [ada] = await strict_site.people("Ada")
    assert "No result" in await admin("held")
    race_id = (await strict_site.win(await ada.ranked("daily"), ada))["id"]
    assert [row["race"] for row in json.loads(await admin("held", "--json"))] == [race_id]
    assert f"admin reinstate {race_id}" in await admin("restore", race_id, status=1)
    for action, total in (("reinstate", 1), ("strike", 0), ("reinstate", 1)):
        await admin(action, f"{strict_site.url}/r/{race_id}".upper())
        assert (await ada.get(TODAY))["total"] == total
    [ben] = await strict_site.people("Ben")
    assert "no ranked result" in await admin("strike", race_id, "--player", ben.tag, status=1)
    await admin("strike", race_id, "--player", ada.tag)
    assert (await ada.get(TODAY))["total"] == 0
    assert "no such race" in await admin("strike", "bbbbbbbbbbbbbb", status=1)


async def test_renaming_and_banning(site, ada, ben, admin):
    await site.win(await ada.ranked("daily"), ada)
    assert ada.id in await admin("players", "aD")
    await admin("rename", f"#{ada.tag}", "Grace")
    assert (await ben.get(TODAY))["entries"][0]["name"] == "Grace"
    await admin("ban", ada.id)
    assert (await refused(ada.create_race(GAME))).code == "forbidden"
    assert (await ben.get(TODAY))["total"] == 0
    await admin("unban", ada.id)
    assert (await ada.get(TODAY))["you"]["rank"] == 1
    assert "No player" in await admin("ban", "nobody", status=1)


async def test_cancelling_a_tournament(ada, admin):
    tournament = await ada.create_tournament("Rude name", [GAME], public=True)
    assert f"{tournament}  waiting, 0 players  Rude name" in await admin("tournaments")
    await admin("cancel-tournament", f"{ada.url}/t/{tournament}")
    assert (await ada.get(f"/api/tournaments/{tournament}"))["ending"] == "cancelled"
    assert tournament not in await admin("tournaments")
    assert "no such tournament" in await admin("cancel-tournament", "nothing", status=1)


async def test_a_search_ignores_case_and_accents(site, admin):
    jose, soren = await site.people("José  Núñez", "Søren")
    assert (await admin("players", "jose nunez")).split()[0] == jose.id
    assert (await admin("players", "SÓREN")).split()[0] == soren.id


async def test_an_export_follows_its_file_name(site, ada, admin, tmp_path):
    await site.win(await ada.ranked("daily"), ada)
    day = (await ada.get(TODAY))["day"]
    await admin("export", day, "--output", tmp_path / "x.JSON")
    assert [row["player"] for row in json.loads((tmp_path / "x.JSON").read_text())] == [ada.id]
    assert json.loads(await admin("export", "Today", "--format", "JSON")) == []  # By real time.


async def test_exporting_a_range(site, admin, clock, tmp_path):
    for day, name in ((14, "Early"), (15, "=1+1"), (16, '李雷, "Lei"'), (17, "Late")):
        clock.set(f"2030-06-{day}T12:00:00")
        [person] = await site.people(name)
        await site.win(await person.ranked("daily"), person)
    await admin("export", "2030-06-15", "2030-06-16", "--output", tmp_path / "days.csv")
    sheet = (tmp_path / "days.csv").read_bytes()
    assert sheet.startswith(b"\xef\xbb\xbf")
    rows = csv.DictReader(io.StringIO(sheet.decode("utf-8-sig")))
    assert [(row["name"], row["established"]) for row in rows] == [
        ("'=1+1", "False"),
        ('李雷, "Lei"', "False"),
    ]
    [row] = json.loads(await admin("export", "2030-06-15", "--format", "json"))
    assert (row["name"], row["game"], row["rank"]) == ("=1+1", GAME, 1)
    assert "before it begins" in await admin("export", "2030-06-15", "2030-06-14", status=1)


async def test_a_backup_round_trips_everything(site, ada, ben, admin, redis, tmp_path):
    await site.win(await ada.ranked("daily"), ada)
    match = await site.win(await site.pair(ada, ben), ada, ben)
    await ada.post(f"/api/races/{match['id']}/rematch")
    await ada.create_race(GAME, bot="easy")
    file = tmp_path / "backup.jsonl"
    await admin("backup", file)
    before = everything(redis)
    assert "--replace" in await admin("restore", file, status=1)
    whole = file.read_bytes()
    for damaged, cause in (
        (whole[: whole.index(b"items", len(whole) // 2)], "not a whole"),
        (whole[: whole.rindex(b"\n", 0, -1)], "end is missing"),
        (b"\n".join(whole.split(b"\n", 2)[::2]), "damaged"),
        (whole.replace(b'"saratoga_format":', b'"saratoga_format":9'), "Upgrade"),
    ):
        (tmp_path / "bad").write_bytes(damaged)
        assert cause in await admin("restore", tmp_path / "bad", "--replace", status=1)
        assert everything(redis) == before
    redis.delete(*redis.keys(PREFIX + "*"))
    await admin("restore", file)
    assert everything(redis) == before
    # A running server stands by during a restore, and takes a moment to see that it has ended.
    assert (await insist(lambda: ada.get(TODAY)))["you"]["rank"] == 1


async def test_the_command_and_the_console_share_a_queue_and_a_log(site, ada, ben, admin):
    mo = await Moderator.at(site.url, "Mo")
    await admin("grant", f"#{mo.tag}")
    item = await report(ada, player=ben.id, text="rude\x1b[2J")
    await report(ben, "spam", player=ada.id)
    listed = await admin("queue")
    assert f"{item}  report: name" in listed and "Ada: rude[2J" in listed
    assert (await admin("rename", ben.id, "--reason", "rude")).endswith(
        f"{generated_name(ben.id)}\n"
    )
    await mo.dismiss((await mo.queue())[0]["id"])
    assert "no such item" in await admin("dismiss", item, status=1)
    entries = (await mo.get("/api/admin/log"))["entries"]
    assert [(entry["by"], entry["action"], entry["reason"]) for entry in entries] == [
        (mo.id, "dismiss", ""),
        ("operator", "rename", "rude"),
        ("operator", "grant", ""),
    ]
    assert f"Mo ({mo.id})  dismiss" in await admin("log")
    await admin("revoke", mo.id)
    assert (await refused(mo.queue())).code == "forbidden"
