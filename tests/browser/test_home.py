"""The home page: choosing, what is alive, and games to go back to."""

import pytest
from playwright.sync_api import expect

from tests.browser.club_tour import Club
from tests.browser.outsiders import short_win
from tests.browser.test_connection import play_unheard
from tests.browser.visitor import PHONE

pytestmark = pytest.mark.own_site


def test_real_games_come_first_can_be_dismissed_and_leave_the_buttons_in_view(visit, site):
    player = site.new_player("Dabbler")
    deal, line = short_win("canister")
    for game, moves in [("canister", line[:2]), *[("bucket", [])] * 4]:
        with site.seated(site.new_race(player, game, deal=deal, seats=1), player) as seat:
            seat.play(moves)
    visitor = visit(PHONE | {"viewport": {"width": 360, "height": 640}}, player=player).open("/")
    rows = visitor.page.get_by_role("list", name="Unfinished games").locator("strong")
    expect(rows).to_have_text(["Canister", "Bucket", "Bucket"])
    for name in "Race now", "The arena", "Today’s deal", "Race a friend", "Practice":
        expect(visitor.control(name)).to_be_in_viewport(ratio=1)
    visitor.press("Dismiss Canister", "Cancel", "Show all 5")
    visitor.control("Dismiss Bucket").first.click()
    expect(rows).to_have_count(4)
    visitor.press("Dismiss Canister", "Resign")
    expect(rows).to_have_text(["Bucket"] * 3)
    assert len(site.call("GET", "/api/me", player=player)["unfinished"]) == 3


def test_it_shows_who_is_waiting_and_which_dailies_are_played(visit, site):
    player, seeker = site.new_player("Regular"), site.new_player("Seeker")
    site.win(site.ranked_race("daily", "klondike-1", player), player)
    visitor = visit(player=player).open("/")
    expect(visitor.control("Today’s deal")).to_contain_text("Won 1-day streak")
    visitor.press("More ways to play")
    expect(visitor.control("Canfield Draw 3")).to_contain_text("Play")
    visitor.press("Close")
    with site.seated(site.ranked_race("match", "bucket", seeker), seeker):
        visitor.sees("1 player is waiting for a match")
        visitor.page.get_by_role("radio", name="Canister 1 waiting").check()
        visitor.page.get_by_role("radio", name="Bucket 1 waiting").check()
        visitor.sees("Someone is waiting for you")
        visitor.press("Race now")
        visitor.table.wait_for_deal()
        visitor.sees("Seeker")


def test_the_first_screen_points_to_a_clubmate_only_while_one_is_here(visit, site):
    ann, ben = site.new_player("Ann"), site.new_player("Ben")
    Club(site, ann).join(ben)
    hers = visit(PHONE, player=ann).open("/")
    hers.sees("not played today")
    expect(hers.control("Someone you know")).to_have_count(0)
    hers.until(lambda: site.call("GET", "/api/me/here", player=ben)["players"])
    his = visit(PHONE, player=ben).open("/")
    expect(his.control("Someone you know")).to_be_in_viewport()
    his.press("Someone you know")
    expect(his.control("Challenge Ann")).to_be_in_viewport()


def test_the_site_can_be_installed(whole_browser, visit):
    visitor = visit(browser=whole_browser).open("/")
    devtools = visitor.context.new_cdp_session(visitor.page)
    assert devtools.send("Page.getAppManifest")["errors"] == []
    errors = devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    # A test's browser is always incognito.
    assert [error["errorId"] for error in errors] == ["in-incognito"]


def test_the_rules_can_be_read_without_scripts(visit):
    reader = visit(java_script_enabled=False).open("/")
    reader.press("Bucket")
    reader.sees("Move one card at a time")


def test_a_win_that_was_never_sent_is_counted_guarded_and_delivered(visit, site):
    deal, line = short_win("canister")
    player = visit()
    play_unheard(player, deal, line)
    race, table = player.race_id, player.page
    player.page = player.context.new_page()
    player.open("/").sees(f"52/52 home · {len(line)} moves to send")
    player.press("Dismiss Canister")
    player.sees("Your win has yet to reach the server")
    player.press("Cancel")
    assert site.race(race)["players"][0]["move_count"] == 0
    table.close()
    player.sees("Practice · won")
    assert site.race(race)["players"][0]["status"] == "won"
    player.press("Result")
    player.sees("You won!")


def test_a_game_that_was_played_after_its_row_was_drawn_is_not_dismissed_unasked(visit, site):
    player = site.new_player("Two-timer")
    race = site.new_race(player, "klondike-1", seats=1)
    with site.seated(race, player) as seat:
        seat.play([])
        visitor = visit(player=player).open("/")
        visitor.sees("no moves yet")
        seat.play(["S"])
        visitor.press("Dismiss Klondike")
        visitor.sees("Give up this game?")
