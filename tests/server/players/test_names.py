"""Names in any script, with nothing invisible, and as text wherever they go."""

import csv

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from saratoga._platform.errors import Refusal
from saratoga._platform.ids import tag_for
from saratoga._platform.spreadsheet import to_csv
from saratoga._players.rules import clean_name
from tests.support.people import GAME, eventually, seat_of

FAMILY = "👨\u200d👩\u200d👧\u200d👦"
SCOTLAND = "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"


@pytest.mark.parametrize(
    "name",
    [
        "李雷",
        "Ångström",
        "محمد",
        "می\u200cخواهم",
        "क्\u200dष",
        "❤\ufe0f",
        SCOTLAND,
        FAMILY * 32,
        "<b>",
    ],
    ids=ascii,
)
def test_real_names_are_kept(name):
    assert clean_name(name) == name


@pytest.mark.parametrize(
    ("typed", "cleaned"),
    [
        ("  Ada \t\n Byron ", "Ada Byron"),
        ("Jose\u0301", "José"),
        ("A\u200bd\u200da\u00ad\ufeff", "Ada"),
        ("\u202eAda\u2066\u200f", "Ada"),
        ("Ada\x00\x1b", "Ada"),
        ("x" + "\u0316" * 50, "x" + "\u0316" * 4),
    ],
    ids=ascii,
)
def test_cleaning(typed, cleaned):
    assert clean_name(typed) == cleaned


@pytest.mark.parametrize("typed", ["", "\u3164", "\u2800\u200b", "\u0301", "x" * 33], ids=ascii)
def test_refused(typed):
    with pytest.raises(Refusal, match=r"visible|at most 32"):
        clean_name(typed)


@settings(derandomize=True, max_examples=500, deadline=None, database=None)
@given(st.text(max_size=20))
def test_a_clean_name_has_no_control_or_direction_character(typed):
    forbidden = {*map(chr, [*range(32), *range(0x202A, 0x202F), *range(0x2066, 0x206A)])}
    assert not forbidden & set(clean_name("a" + typed + "\u202e"))


def test_no_two_players_share_a_tag():
    serials = [*range(1, 50_000), *range(27**4 - 100, 27**4 + 100)]
    assert len(set(map(tag_for, serials))) == len(serials)


@pytest.mark.parametrize("name", ["=1+1", "+x", "-x", "@x", "＝1", "007", "1/2"])
def test_a_spreadsheet_keeps_a_name_as_text(name):
    assert to_csv(["name", "n"], [[name, -1]]).decode() == f"\ufeffname,n\r\n'{name},-1\r\n"


@pytest.mark.parametrize("delimiter", [",", ";", "\t"])
@pytest.mark.parametrize("name", ["x;=1+1;", "x; @a;-1", 'x;"=1"', "a,b;＝1", "x\t+1", "x\n=1"])
def test_no_cell_is_a_formula_wherever_a_spreadsheet_splits(name, delimiter):
    text = to_csv(["n", "name", "tag"], [[1, name, "BCDF"]]).decode()
    cells = [cell for row in csv.reader(text.splitlines(), delimiter=delimiter) for cell in row]
    assert not [cell for cell in cells if cell.lstrip(' "').startswith(tuple("=＝+-@"))]


def test_a_harmless_semicolon_is_left_alone():
    assert to_csv(["name"], [["Ada; Ben;"]]).decode().endswith("\r\nAda; Ben;\r\n")


@pytest.mark.parametrize("way", ["join", "watch"])
async def test_a_new_name_reaches_whoever_is_at_an_old_race(site, ada, ben, way):
    old = await site.win(await ada.create_race(GAME), ada, ben)
    for _ in range(12):
        site.clock.skip(1)
        await ada.create_race(GAME, seats=1)
    await eventually(lambda: not site.platform.transport.peers)
    async with getattr(ben, way)(old["id"]) as place:
        await ada.request("PATCH", "/api/me", {"name": "Grace"})
        await place.until(lambda: seat_of(place.race, ada)["name"] == "Grace")


async def test_namesakes_differ_and_tokens_are_stored_hashed(site):
    first, second = await site.people("Ada", "Ada")
    assert first.tag != second.tag
    assert first.token.partition(".")[2] not in await site.everything_stored()


async def test_a_new_name_reaches_the_lobby(ada, ben, clock):
    async with ben.join(await ada.create_race(GAME)) as seat:
        await ada.request("PATCH", "/api/me", {"name": " Ада "})
        await seat.until(lambda: seat_of(seat.race, ada)["name"] == "Ада")
