"""Waiting for a quick match or the daily deal, and what comes of it."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.rig import running_site
from tests.browser.visitor import Visitor

pytestmark = pytest.mark.own_site

SHUFFLING = r"status of 503.*/api/(match|daily|ladder)/"


@pytest.fixture
def player(visit):
    visitor = visit()
    visitor.tolerate(SHUFFLING)
    return visitor


def is_waiting(site, game):
    return bool(site.call("GET", "/api/lobby")["waiting"].get(game))


def up_to_first_card_home(line):
    return line[: 1 + next(n for n, move in enumerate(line) if move.endswith("F"))]


def test_the_last_player_left_is_told_what_wins_and_then_that_they_won(player, site):
    rival = site.new_player("Quitter")
    race = site.ranked_race("match", "canister", rival)
    with site.seated(race, rival) as seat:
        player.open("/match/canister").table.wait_for_deal()
        seat.send("resign")
        player.sees("Your opponent resigned with 0 cards home. Get 1 home to win.")
    player.table.by_keyboard(up_to_first_card_home(site.line_for(race)))
    player.sees("You won!")
    player.sees("Your opponent resigned with fewer cards home.")
    expect(player.page.locator(".stats .gain")).to_be_visible()
    player.press("Unrated rematch")
    player.sees("Round 2, unranked")


def test_someone_who_resigned_can_queue_again_at_once(player, site):
    rival = site.new_player("Stayer")
    first = site.ranked_race("match", "british-canister", rival)
    with site.seated(first, rival):
        player.open("/match/british-canister").table.wait_for_deal()
        player.press("I’m stuck", "Resign")
        player.sees("You resigned")
        player.press("New opponent")
        player.sees("A rated race")
        assert player.race_id != first
        assert site.race(first)["state"] == "running"


def test_a_failed_request_for_a_bot_keeps_the_place_in_the_queue(player, site):
    player.open("/match/bucket").sees("Nobody else is waiting")
    player.tolerate("ERR_FAILED")
    player.page.route("**/api/ladder/*", lambda route: route.abort())
    player.press("Race at your level")
    player.sees("The server cannot be reached")
    rival = site.new_player("Next")
    assert site.ranked_race("match", "bucket", rival) == player.race_id
    with site.seated(player.race_id, rival):
        player.table.wait_for_deal()


def test_back_leaves_the_queue_though_the_browser_keeps_the_page(whole_browser, site):
    player = Visitor(whole_browser, site.url)
    player.page.add_init_script(
        """addEventListener("pagehide", (event) => {
            if (location.pathname.startsWith("/r/")) localStorage.kept = event.persisted;
        })"""
    )
    player.open("/").press("Race now")
    player.press("Wait for a live opponent")
    assert is_waiting(site, "klondike-1")
    player.page.evaluate("history.back()")
    player.until(lambda: not is_waiting(site, "klondike-1"), "the queue to empty")
    other_tab = player.context.new_page()
    other_tab.goto("/how/canister")
    assert other_tab.evaluate("localStorage.kept") == "true"


def test_a_player_practises_while_queueing_and_is_taken_to_the_match(player, site):
    player.open("/match/canfield-3").press("Practise while you wait")
    player.table.wait_for_deal()
    first = player.race_id
    player.press("New deal")
    player.until(lambda: player.race_id != first)
    player.table.wait_for_deal()
    player.sees("Still looking for an opponent")
    player.until(lambda: is_waiting(site, "canfield-3"))
    rival = site.new_player("Arrival")
    race = site.ranked_race("match", "canfield-3", rival)
    with site.seated(race, rival):
        player.sees("Quick match")
        player.table.wait_for_deal()
        assert player.race_id == race
        expect(player.page.locator(".banner")).to_have_count(0)


def test_the_queue_can_be_left_from_the_practice_table(player, site):
    game = "american-canister"
    player.open(f"/match/{game}").press("Practise while you wait")
    player.table.wait_for_deal()
    player.until(lambda: is_waiting(site, game))
    player.page.get_by_role("button", name="Leave the queue").click()
    player.until(lambda: not is_waiting(site, game))
    player.page.reload()
    player.table.wait_for_deal()
    expect(player.page.locator(".banner")).to_have_count(0)


def test_a_lone_stranger_gets_a_bot_at_one_tap_and_can_ask_for_a_recording(visit):
    ways = {"bot": ("/", "Race now"), "ghost": ("/match/klondike-1", "Race a player’s recording")}
    with running_site("--no-limits") as site:
        for label, (path, control) in ways.items():
            stranger = visit(url=site.url)
            stranger.tolerate(SHUFFLING)
            stranger.open(path).press(control)
            stranger.table.wait_for_deal()
            expect(stranger.page.locator(".standings li:not(.mine) .badge")).to_have_text(label)
            assert not is_waiting(site, "klondike-1")
            stranger.page.close()
            winner = site.new_player("Pacer")
            site.win(site.new_race(winner, "klondike-1", seats=1, public=True), winner)


def test_a_daily_start_page_left_open_offers_todays_deal(timed_visit, timed_site):
    open_tab, sleeper = timed_visit(), timed_visit()
    for player in open_tab, sleeper:
        player.tolerate(f"{SHUFFLING}|status of 404.*/api/races/")
        player.open("/daily/bucket").sees("one hour")
    sleeper.open("/how/bucket")
    timed_site.clock.set("2030-06-16T00:58:00")
    open_tab.page.reload()
    open_tab.sees(re.compile(r"This day closes in [12]:\d\d"))
    expect(open_tab.page.get_by_text("one hour")).to_have_count(0)
    expect(open_tab.control("Play today’s deal")).to_have_attribute("href", "/daily/bucket")
    timed_site.clock.set("2030-06-16T01:00:01")
    open_tab.sees("16 June 2030")
    sleeper.page.go_back()
    sleeper.sees("16 June 2030")


def test_a_copied_result_has_the_rank_of_the_moment(player, site):
    player.open("/daily/british-canister").press("Start the clock")
    player.table.wait_for_deal()
    race = player.race_id
    rival = site.new_player("Faster")
    theirs = site.ranked_race("daily", "british-canister", rival)
    line = site.line_for(race)
    with site.seated(race, player.player) as seat:
        seat.play(line)
    player.page.clock.install()
    player.page.reload()
    player.sees("You are 1st of 1")
    player.page.clock.pause_at(player.page.evaluate("Date.now()") / 1000 + 2)
    site.win(theirs, rival)
    player.press("Copy my result")
    player.sees("Result copied")
    assert re.search("(1st|2nd) of 2", player.pasted())
