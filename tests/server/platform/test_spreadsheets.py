"""Every table as a spreadsheet: its name, its headings and its values."""

import csv
import io
import re

import pytest
from aiohttp.multipart import parse_content_disposition

from saratoga._daily import spreadsheet as daily_sheets
from saratoga._platform.http.parameters import spreadsheet
from saratoga._platform.spreadsheet import Duration
from tests.server.tournaments.helpers import Cup
from tests.support.clubs import Club
from tests.support.people import GAME, refused


@pytest.fixture
def fetch(http):
    async def name_and_rows(path, person=None):
        headers = {"Authorization": f"Bearer {person.token}"} if person else {}
        reply = await http.get(f"{path}{'&' if '?' in path else '?'}format=csv", headers=headers)
        assert reply.status == 200, await reply.text()
        rows = csv.DictReader(io.StringIO(await reply.text("utf-8-sig")))
        return reply.content_disposition.filename, list(rows)

    return name_and_rows


def names_given(name):
    header = spreadsheet(name, [], []).headers["Content-Disposition"]
    assert header.isascii()
    _, names = parse_content_disposition(header)
    return names["filename"], names["filename*"]


@pytest.mark.parametrize(
    ("typed", "plain", "whole"),
    [
        ("Café Zoë", "Cafe Zoe, 2030-06-15.csv", "Café Zoë, 2030-06-15.csv"),
        ("火曜の会", "2030-06-15.csv", "火曜の会, 2030-06-15.csv"),
        ('../a"; b=\r\nc\\%41', "a b c 41, 2030-06-15.csv", "a b c 41, 2030-06-15.csv"),
        ("-x\u202egpj.exe", "x gpj exe, 2030-06-15.csv", "x gpj exe, 2030-06-15.csv"),
    ],
)
def test_a_file_is_named_safely_in_any_script(typed, plain, whole):
    assert names_given(f"{typed}, 2030-06-15") == (plain, whole)


def test_a_long_name_fits_a_file_system_and_keeps_its_date():
    _, whole = names_given(f"{'𠮷' * 120}, 2030-06-15")
    assert len(whole.encode()) < 240
    assert whole.endswith("𠮷, 2030-06-15.csv")


@pytest.mark.parametrize(
    ("cell", "written"),
    [
        *((True, "Yes"), (False, "No"), (None, ""), (0, "0"), (4.0, "4"), (10 / 3, "3.33")),
        *((Duration(205_999), "0:03:25"), (Duration(90_061_000), "25:01:01")),
        *((text, text) for text in ("2030-06-15", "May", "Jan B", "Mary 2", "Truelove")),
        *((text, f"'{text}") for text in ("Jan 2", "3 march", "3-4", "TRUE", "7pm", "$5", "(1)")),
    ],
)
def test_a_cell_is_read_as_it_was_meant(cell, written):
    body = spreadsheet("x", ["a", "b"], [[cell, 1]]).body.decode("utf-8-sig")
    assert body == f"a,b\r\n{written},1\r\n"


async def test_a_clubs_tables_have_its_names_and_its_days(site, fetch, ada, ben):
    club = await Club.of(ada, ben, name="Ōtaki 会", time_zone="Pacific/Auckland")
    await ada.request("PATCH", f"{club.path}/members/{ben.id}", {"name": "Mr Ben"})
    await site.win(await club.daily(ben), ben, after_s=65)

    name, [row] = await fetch(f"{club.path}/leaderboard/today", ada)
    assert name == "Ōtaki 会, daily deal, 2030-06-16.csv"
    assert re.fullmatch(r"0:01:0\d", row["Time"])
    wanted = {"Place": "1", "Name": "Mr Ben", "Used hints": "No", "Player ID": ben.id}
    assert wanted.items() <= row.items()
    assert (await club.get("/leaderboard/today", ben))["you"]["name"] == "Mr Ben"
    assert (await club.get("/season/current?limit=0", ben))["you"]["name"] == "Mr Ben"

    site.clock.skip(20 * 86_400)
    name, [row] = await fetch(f"{club.path}/season/2030-06", ada)
    assert name == "Ōtaki 会, season of June 2030, 2030-07-06.csv"
    assert (row["Name"], row["Points"], row["2030-06-16"]) == ("Mr Ben", "1", "1")
    name, [row] = await fetch(f"{club.path}/seasons", ada)
    assert name == "Ōtaki 会, champions, 2030-07-06.csv"
    assert list(row.values())[:4] == ["2030", "June", "Mr Ben", "1"]


async def test_a_tournaments_tables_give_teams_voids_and_corrections(site, fetch, ada, ben):
    club = await Club.of(ada, ben, time_zone="Pacific/Auckland")
    terms = {"club": club.id, "teams": ["=Reds", "Blues"], "handicaps": True}
    cup = await Cup.of(site, ada, ben, organiser=ada, **terms)
    for _ in range(2):
        await cup.round({ada: 3})
    await ada.request("PUT", f"{cup.path}/rounds/1/void", {"reason": "Fire alarm"})
    await ada.request("PUT", f"{cup.path}/rounds/2/points/{ben.id}", {"points": 4, "reason": "Lag"})

    name, rows = await fetch(f"{cup.path}?limit=1", ben)
    assert name == "Tuesday Club, Office cup, standings, 2030-06-16.csv"
    wanted = {
        "Name": ["Ben", "Ada"],
        "Team": ["Blues", "'=Reds"],
        "Handicap (% of time counted)": ["100", "100"],
        "Round 1 (void: Fire alarm)": ["", ""],
        "Round 2": ["4", "1"],
        "Corrections": ["Round 2 corrected from 0 to 4: Lag", ""],
    }
    assert {heading: [row[heading] for row in rows] for heading in wanted} == wanted

    name, rows = await fetch(f"{cup.path}?teams=1", ben)
    assert name == "Tuesday Club, Office cup, teams, 2030-06-16.csv"
    assert [list(row.values()) for row in rows] == [
        ["1", "Blues", "4", "1", "", "4"],
        ["2", "'=Reds", "1", "1", "", "1"],
    ]


async def test_a_plain_tournament_has_no_needless_column_and_no_teams(site, fetch, ada):
    cup = await Cup.of(site, ada, format="relaxed")
    name, [row] = await fetch(cup.path)
    assert name == "Office cup, standings, 2030-06-15.csv"
    assert ",".join(row) == "Place,Name,Points,Win held for review,Tag,Player ID"
    assert (await refused(ada.get(f"{cup.path}?format=csv&teams=1"))).code == "not_found"


async def test_the_public_tables(site, fetch, ada, ben, monkeypatch):
    for person, seconds in ((ada, 60), (ben, 90)):
        await site.win(await person.post(f"/api/daily/{GAME}"), person, after_s=seconds)
    await site.win(await site.pair(ada, ben), ada, ben)
    for path, title in {
        f"leaderboard/{GAME}/today?limit=1": f"Daily deal, {GAME}, 2030-06-15",
        f"standings/{GAME}/2030-06?limit=1": f"Leaderboard, {GAME}, 2030-06-01 to 2030-06-15",
        f"ratings/{GAME}": f"Top ratings, {GAME}, 2030-06-15",
    }.items():
        name, rows = await fetch(f"/api/{path}")
        assert name == f"{title}.csv"
        assert [(row["Place"], row["Name"]) for row in rows] == [("1", "Ada"), ("2", "Ben")]
    assert await fetch("/api/arena") == ("The arena, 2030-06-15.csv", [])

    monkeypatch.setattr(daily_sheets, "MAX_PUBLIC_ROWS", 1)
    name, [row] = await fetch(f"/api/leaderboard/{GAME}/today")
    assert (name, row["Name"]) == (f"Daily deal, {GAME}, first 1, 2030-06-15.csv", "Ada")
