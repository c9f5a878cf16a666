"""The names that the server makes, on a page in another language."""

import re

import pytest
from playwright.sync_api import expect

from saratoga._players.names.generated import BOTS, generated_name
from tests.support.translated_names import bot_names, translated_names


@pytest.mark.parametrize("language", ["de", "ar"])  # Three genders, and the other order.
def test_generated_names_are_in_the_pages_language(visit, site, language):
    names, host, pupil = translated_names(language), site.new_player("Ann"), site.new_player("Ben")
    terms = {"name": "Class", "games": ["bucket"], "generated_names": True}
    path = f"/api/tournaments/{site.call('POST', '/api/tournaments', terms, host)['id']}"
    visitor = visit().open(f"/?lang={language}")
    assert visitor.page.locator(".playing-as bdi").inner_text() in names.values()
    visitor.open(path.replace("/api/tournaments", "/t")).sees("Class")
    site.call("POST", f"{path}/join", player=pupil)
    shown = [names[generated_name(each["id"])] for each in (host, pupil)]
    expect(visitor.page.locator("main .who bdi")).to_have_text(shown)


def test_a_typed_name_stays_as_it_is_beside_a_bots_and_a_deleted_players(visit, site):
    lookalike = generated_name("someone else")
    host, trotter, leaver = map(site.new_player, [lookalike, "Trotter", "Leaver"])
    race = site.new_race(host, "bucket", seats=4)
    with site.seated(race, host, ready=False), site.seated(race, trotter, ready=False):
        visitor = visit().open(f"/watch/{race}?lang=en-XA")
        expect(visitor.page.locator(".standings-box bdi")).to_have_text([lookalike, "Trotter"])

    race = site.new_race(leaver, "bucket", bot="medium")
    with site.seated(race, leaver) as seat:
        seat.resign()
    site.call("DELETE", "/api/me", player=leaver)
    visitor.until(lambda: not all(player["tag"] for player in site.race(race)["players"]))
    names = visitor.open(f"/watch/{race}").page.locator(".standings-box bdi")
    expect(names).to_have_text([re.compile("^⟦")] * 2)


def test_a_ladders_bot_is_named_in_the_pages_language(visit, site):
    player = site.new_player("Climber")
    visitor = visit(player=player).open("/ladder/canister?lang=de")
    [bot] = [each for each in site.race(visitor.race_id)["players"] if each["bot"]]
    visitor.sees(bot_names("de")[BOTS.index(bot["name"])].replace("_", " "))
