"""Looking away, dropping out and leaving: a short absence is free, and a long one is warned of."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.rig import running_site
from tests.browser.tabs import Tab
from tests.browser.test_connection import UNREACHABLE
from tests.browser.visitor import PHONE
from tests.support.proxy import Proxy

pytestmark = pytest.mark.own_site

# Its deals are shipped, so a match never waits for one.
GAME = "british-canister"
NO_STAND_IN = "status of (404|503).*/api/(pacer|ladder|races)"


def seat_of(site, race, player):
    return next((each for each in site.race(race)["players"] if each["id"] == player["id"]), None)


def test_a_queue_in_the_background_calls_its_player_and_waits_for_them(visit, site):
    player = visit()
    tab = Tab(player)
    player.open(f"/match/{GAME}").press("Notify me", "Play a sound")
    expect(player.control("Notify me")).to_have_attribute("aria-pressed", "true")
    tab.keeps_screen_awake()
    tab.hide()
    rival = site.new_player("Arrival")
    race = site.ranked_race("match", GAME, rival)
    with site.seated(race, rival):
        tab.calls("Opponent found")
        player.until(lambda: seat_of(site, race, rival)["ready"])
        assert site.race(race)["state"] == "waiting"
        assert not seat_of(site, race, player.player)["ready"]
        assert tab.notifications == ["Opponent found"]
        tab.show()
        player.table.wait_for_deal()
    expect(player.page).to_have_title("British Canister · Saratoga")
    assert "alert" not in tab.icon


def test_after_a_no_show_race_now_keeps_its_fallback_and_a_hidden_tab_stops(
    timed_visit, timed_site
):
    absent, present = timed_visit(), timed_visit()
    tab = Tab(absent)
    absent.open(f"/match/{GAME}").sees("Nobody else is waiting")
    tab.hide()
    present.tolerate(NO_STAND_IN)
    present.open(f"/match/{GAME}?now").sees("to sit down")
    tab.calls("Opponent found")
    timed_site.clock.skip(21)
    present.sees("If nobody comes, you race a bot or a recording at your level")
    tab.calls("You missed a match")
    present.page.close()
    absent.until(lambda: not timed_site.call("GET", "/api/lobby")["waiting"][GAME])
    tab.show()
    absent.press("Find another opponent")
    absent.sees("Nobody else is waiting")


def test_a_remembered_wish_starts_nothing_unseen_and_a_start_calls(visit, site):
    host, guest = site.new_player("Host"), site.new_player("Guest")
    race = site.new_race(host, GAME)
    player = visit(player=host)
    tab = Tab(player)
    player.open("/").page.evaluate("id => sessionStorage['saratoga.ready'] = `\"${id}\"`", race)
    tab.hide()
    with site.seated(race, guest) as seat:
        player.open(f"/r/{race}")
        tab.calls("Everyone is waiting for you")
        assert not seat_of(site, race, host)["ready"]
        seat.send("unready")
        tab.calls("Players are in your lobby")
        tab.show()
        expect(player.control("I’m not ready")).to_be_visible()
        tab.hide()
        seat.send("ready")
        tab.calls("The race has started")
        assert tab.notifications == []


def test_back_in_the_countdown_costs_nothing(visit):
    with running_site("--no-limits", "--countdown", "30") as site:
        rival = site.new_player("Stayer")
        race = site.ranked_race("match", GAME, rival)
        player = visit(url=site.url).open("/how/bucket")
        asked = []
        player.page.on("dialog", lambda dialog: (asked.append(dialog.type), dialog.accept()))
        with site.seated(race, rival):
            player.open(f"/match/{GAME}").page.locator(".countdown span").wait_for()
            player.page.keyboard.press("Tab")
            player.page.go_back()
            player.until(lambda: site.race(race)["state"] == "waiting")
        assert asked == []
        player.page.close()


def test_leaving_a_match_is_warned_of_and_both_players_are_told_the_time(timed_visit, timed_site):
    leaver, stayer = timed_visit(PHONE), timed_visit()
    for player in leaver, stayer:
        player.open(f"/match/{GAME}")
    leaver.table.wait_for_deal()
    race, asked = leaver.race_id, []
    leaver.page.on("dialog", lambda dialog: (asked.append(dialog.type), dialog.dismiss()))
    leaver.press("Menu", "Home")
    leaver.sees("within 60 seconds, you forfeit, which is a rated loss")
    leaver.press("Cancel")
    leaver.page.evaluate("history.back()")
    assert leaver.until(lambda: asked) == ["beforeunload"]

    leaver.press("Menu", "Home", "Leave")
    leaver.sees(re.compile(r"Go back to it within (0:\d\d|1:00), or you forfeit"))
    leaver.sees(re.compile(r"return within (0:\d\d|1:00), or forfeit"))
    stayer.sees(re.compile(r"Your opponent is away. Stay, and you win in 0:\d\d"))
    leaver.page.get_by_role("link", name="Go back to it").click()
    leaver.table.wait_for_deal()
    expect(stayer.page.locator(".notes p")).to_have_count(0)
    assert (leaver.race_id, asked) == (race, ["beforeunload"])

    leaver.press("Menu", "Home", "Leave")
    stayer.sees("Your opponent is away")
    leaver.sees("return within")
    timed_site.clock.skip(61)
    stayer.sees("You won!")
    leaver.sees("Quick match · forfeited")
    expect(leaver.page.locator(".banner")).to_have_count(0)


@pytest.mark.parametrize("public", [False, True])
def test_a_player_dropped_at_the_start_is_told_so_and_can_queue(visit, site, public):
    host, guest, absent = (site.new_player(name) for name in ("Host", "Guest", "Absent"))
    race = site.new_race(host, GAME, seats=3, public=public)
    with Proxy(site.server.port) as line, site.seated(race, guest), site.seated(race, host) as seat:
        player = visit(url=line.url, player=absent).open(f"/r/{race}")
        player.tolerate(UNREACHABLE)
        player.press("Join")
        player.sees("Players (3 of 3)")
        line.refusing = True
        line.cut()
        player.until(lambda: not seat_of(site, race, absent)["connected"])
        seat.send("start")
        seat.play([])
        line.refusing = False
        player.sees("The race started without you")
        player.press("Queue for the next round")
        player.sees("You are 1st in the queue")
        player.page.close()

        stranger = visit().open(f"/r/{race}")
        stranger.sees("This race has started")
        expect(stranger.control("Queue")).to_have_count(0 if public else 1)
        stranger.press("Watch")
        stranger.sees("Live")
        expect(stranger.control("Queue")).to_have_count(0 if public else 1)


def test_a_guest_is_warned_that_the_queue_takes_an_absent_seat_and_told_when_it_has(
    timed_visit, timed_site
):
    site = timed_site
    host, guest, late = (site.new_player(name) for name in ("Host", "Guest", "Late"))
    race = site.new_race(host, GAME)
    player = timed_visit(player=guest).open(f"/r/{race}")
    player.press("Join")
    player.sees("Players (2 of 2)")
    site.call("POST", f"/api/races/{race}/queue", player=late)
    player.sees("away from this page for 20 seconds loses their seat")
    player.open("/how/bucket")
    player.until(lambda: not seat_of(site, race, guest)["connected"])
    site.clock.skip(21)
    player.open(f"/r/{race}").sees("Your seat went to someone else")
    expect(player.control("Queue for a seat")).to_be_visible()


def test_a_seat_that_is_granted_at_once_takes_its_owner_to_the_lobby(timed_visit, timed_site):
    host, guest = timed_site.new_player("Host"), timed_site.new_player("Guest")
    race = timed_site.new_race(host, GAME)
    with timed_site.seated(race, guest, ready=False):
        pass
    spectator = timed_visit().open(f"/watch/{race}")
    spectator.until(lambda: not seat_of(timed_site, race, guest)["connected"])
    timed_site.clock.skip(21)
    spectator.press("Queue for a seat")
    spectator.sees("Players (2 of 2)")


def test_leave_takes_effect_once_back_online_and_forgets_being_ready(visit, site):
    host, guest = site.new_player("Host"), site.new_player("Guest")
    race = site.new_race(host, GAME, seats=3)
    with Proxy(site.server.port) as line:
        player = visit(url=line.url, player=guest).open(f"/r/{race}")
        player.tolerate(UNREACHABLE)
        player.page.evaluate("id => sessionStorage['saratoga.ready'] = `\"${id}\"`", race)
        player.press("Join")
        expect(player.control("I’m not ready")).to_be_visible()
        line.refusing = True
        line.cut()
        player.sees("Reconnecting…")
        player.press("Leave")
        player.sees("You leave as soon as it is back")
        line.refusing = False
        player.sees("Solitaire is better as a race")
        assert seat_of(site, race, guest) is None
        assert player.page.evaluate("sessionStorage['saratoga.ready']") is None
        player.page.close()


def test_a_queue_behind_a_practice_game_calls_from_the_background_too(visit, site):
    player = visit()
    tab = Tab(player)
    player.open("/match/bucket").press("Practise while you wait")
    player.table.wait_for_deal()
    player.until(lambda: site.call("GET", "/api/lobby")["waiting"]["bucket"])
    tab.hide()
    rival = site.new_player("Arrival")
    with site.seated(site.ranked_race("match", "bucket", rival), rival):
        tab.calls("Opponent found")
        tab.show()
        player.sees("Quick match")


def test_a_match_that_an_outage_spoiled_says_so_during_and_after(timed_visit, timed_site):
    site, player = timed_site, timed_visit()
    player.tolerate(UNREACHABLE)
    rival = site.new_player("Rival")
    race = site.ranked_race("match", GAME, rival)
    with site.seated(race, rival):
        player.open(f"/match/{GAME}").table.wait_for_deal()
        site.server.kill()
    player.sees("If your line stays down for 60 seconds, you forfeit")
    site.clock.skip(20, served=False)
    site.server.start()
    player.sees("so this match is not rated")
    site.call("POST", f"/api/races/{race}/resign", player=rival)
    player.press("I’m stuck", "Resign")
    expect(player.page.locator(".results")).to_contain_text("so this match is not rated")
