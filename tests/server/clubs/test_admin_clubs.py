"""What the operator can do with clubs."""

import json

import pytest

from tests.server.moderation.test_admin import admin  # noqa: F401 - A fixture.
from tests.support.clubs import Club
from tests.support.people import refused

pytestmark = pytest.mark.slow  # Each action starts a process.


async def test_listing_renaming_exporting_and_deleting(site, ada, ben, admin, tmp_path):  # noqa: F811
    club, file = await Club.of(ada, ben), tmp_path / "club.json"
    await site.win(await club.daily(ben), ben)
    assert (await admin("clubs", "TUESDAY")).startswith(f"{club.id}  2/1000 members")
    await admin("rename-club", f"{site.url}/c/{club.id}?invite={club.invite}", "Café")
    term = {"name": "Summer", "first_day": "2030-06-01", "last_day": "2030-08-31", "best": 6}
    league = await ada.post(f"{club.path}/leagues", term)
    await admin("export-club", club.id, str(file))
    exported = json.loads(file.read_bytes())
    assert (exported["name"], exported["members"]) == ("Café", (await club.get())["members"])
    assert exported["seasons"] == {"2030-06": (await club.get("/season/2030-06"))["standings"]}
    assert exported["days"]["2030-06-15"]["entries"][0]["name"] == "Ben"
    assert exported["leagues"] == [term | {"id": league}]
    await admin("delete-club", club.id)
    assert (await refused(club.get())).code == "not_found"
    assert "No club has that id" in await admin("delete-club", club.id, status=1)
