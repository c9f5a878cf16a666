"""The moderators' console, on a phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.console_tour import GAME, grant, report
from tests.browser.rig import running_site
from tests.browser.visitor import PHONE

MARKUP = "<img src=x>"


@pytest.fixture(scope="module")
def site():
    """With limits, so that a win at a program's speed is held."""
    with running_site() as running:
        yield running


@pytest.fixture
def mo(visit, site):
    moderator = grant(site, site.new_player("Mo"))
    for item in site.call("GET", "/api/admin/queue", player=moderator)["items"]:
        site.call("DELETE", f"/api/admin/queue/{item['id']}", player=moderator)
    return visit(PHONE, player=moderator)


def held_win(site, player):
    site.win(race := site.ranked_race("daily", GAME, player), player)
    site.race(race)
    return race


def test_someone_else_is_told_what_the_page_is_for(visit, site):
    visit(PHONE).open("/admin").sees("press Report")
    player = site.new_player("Ada")
    visit(PHONE, player=player).open("/admin").sees(f"saratoga admin grant {player['id']}")


def test_a_held_daily_is_stepped_through_and_reinstated(site, mo):
    mo.tolerate(r"status of 403.*/replay")
    race = held_win(site, site.new_player("Ada"))
    mo.open("/admin").sees("faster than a hand")
    mo.press("Replay")
    mo.sees("you have not played it")
    mo.press("Give up my attempt", "Give up my attempt")
    mo.sees("The deal.")
    mo.page.keyboard.press("ArrowRight")
    mo.sees("Move 1 of")
    expect(mo.control("Play this deal")).to_have_count(0)
    mo.press("Reinstate")
    mo.sees("Nothing is waiting")
    assert not site.race(race)["players"][0]["held"]


def test_a_double_tap_rules_on_one_result(site, mo):
    races = [held_win(site, site.new_player(name)) for name in ("Ben", "Cy")]
    first = mo.open("/admin").page.get_by_role("button", name="Reinstate").first
    first.scroll_into_view_if_needed()
    box = first.bounding_box()
    for _ in range(2):
        mo.page.touchscreen.tap(box["x"] + 20, box["y"] + 20)
        expect(mo.page.locator(".console-outcome")).to_have_text(["Reinstated."])
    mo.sees("Held 1")
    assert [site.race(race)["players"][0]["held"] for race in races] == [False, True]


def test_a_reported_player_is_renamed_found_banned_and_logged(site, mo):
    mo.tolerate(r"status of 400.*/rename")
    rude = site.new_player(MARKUP)
    report(site, site.new_player("W" * 32), "name", player=rude["id"], text=MARKUP + "W" * 200)
    site.call("PATCH", "/api/me", {"name": "Angel"}, rude)
    mo.open("/admin").sees(f"Reported as {MARKUP}")
    assert mo.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert mo.control("Search").bounding_box()["y"] > 0.85 * mo.page.viewport_size["height"]
    mo.press("Rename")
    mo.page.get_by_label("New name").fill(" ")
    mo.press("Rename")
    mo.sees("at least one visible character")
    mo.page.get_by_label("New name").fill("Zoë")
    mo.press("Rename")
    mo.sees("Nothing is waiting")
    mo.press("Search")
    mo.page.get_by_role("textbox").fill("zoe")
    mo.page.keyboard.press("Enter")
    mo.press("Zoë", "Ban", "Close")
    assert site.call("GET", "/api/me", player=rude)["name_locked"]
    mo.press("Ban")
    mo.page.get_by_label("Reason").fill("Again")
    mo.press("Ban")
    mo.control("Unban").wait_for()
    mo.press("Log")
    rows = mo.page.locator(".console li")
    expect(rows.nth(0)).to_contain_text("Banned ZoëAgain")
    expect(rows.nth(1)).to_contain_text("Renamed Angel to Zoë")
