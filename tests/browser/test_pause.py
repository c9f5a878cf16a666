"""A calm solo game: pausing, a hidden clock and the choice of deals."""

import pytest
from playwright.sync_api import expect

from tests.browser.outsiders import short_win
from tests.browser.table import stored
from tests.browser.tabs import Tab
from tests.browser.test_connection import UNREACHABLE
from tests.browser.wiretap import Wiretap
from tests.support.proxy import Proxy

A_MINUTE_AGO = """() => {
    const [[race, [wish]]] = JSON.parse(localStorage["saratoga.pauses"]);
    wish.hiddenAt -= 60_000;
    localStorage["saratoga.pauses"] = JSON.stringify([[race, [wish]]]);
}"""


def is_hidden(player):
    expect(player.control("Resume")).to_be_visible()
    expect(player.page.locator(".card:visible")).to_have_count(0)
    spoken = player.page.locator("body").aria_snapshot()
    assert not [suit for suit in ("clubs", "diamonds", "hearts", "spades") if suit in spoken]


def test_a_pause_hides_the_cards_everywhere_and_costs_the_record(visit, site):
    deal, line = short_win("canister")
    player = visit()
    table = player.practise("canister", deal)
    table.by_keyboard(line[:1])
    player.press("Pause")
    is_hidden(player)
    table.by_keyboard(["U"])
    player.until(lambda: site.race(player.race_id)["paused_at"])

    other = visit(player=player.player).open(f"/r/{player.race_id}")
    is_hidden(other)
    other.page.keyboard.press("p")
    other.table.shows("canister", deal, line[:1])
    other.table.by_keyboard(line[1:])
    other.sees("You paused, so this win sets no best time")
    other.press("More")
    expect(other.control("Watch the solver")).to_be_visible()
    expect(other.control("Copy a “beat my")).to_have_count(0)


def test_pauses_made_while_the_line_is_down_all_come_off_the_clock(timed_visit, timed_site):
    def wait(seconds):
        timed_site.clock.skip(seconds)
        player.page.clock.fast_forward(seconds * 1000)

    with Proxy(timed_site.server.port) as proxy:
        player = timed_visit(url=proxy.url)
        player.tolerate(UNREACHABLE)
        tab = Tab(player)
        player.page.clock.install()
        table = player.practise("klondike-1", 144)
        proxy.refusing = True
        proxy.cut()
        player.sees("Reconnecting…")
        for _ in range(2):
            wait(600)
            table.by_keyboard(["S"])
            tab.hide()
            wait(3600)
            tab.show()
            is_hidden(player)
            player.press("Resume")
        clock = player.page.get_by_role("timer")
        expect(clock).to_contain_text("20:")
        proxy.refusing = False
        assert stored(timed_site, player) == ["S", "S"]
        expect(clock).to_contain_text("20:")
        player.press("I’m stuck", "Resign")
        player.sees("You paused")
        [me] = timed_site.race(player.race_id)["players"]
        assert me["ended_ms"] // 60_000 == 20
        player.page.close()


def test_a_page_that_is_discarded_before_its_pause_leaves_pauses_when_reopened(visit, site):
    player = visit()
    tab, tap = Tab(player), Wiretap(player.page)
    player.practise("klondike-1", 144).by_keyboard(["S"])
    player.table.wait_until_saved()
    tap.held = []
    tab.hide()
    player.until(lambda: tap.held)
    player.page.evaluate(A_MINUTE_AGO)
    since = player.page.evaluate("JSON.parse(localStorage['saratoga.pauses'])[0][1][0].since")
    address = player.page.url
    player.page.close()
    player.page = player.context.new_page()
    is_hidden(player.open(address))
    paused_at = player.until(lambda: site.race(player.race_id)["paused_at"])
    assert abs(paused_at - since) < 200  # The page's estimate of the server's clock.


def test_a_reload_is_no_pause(visit, site):
    player = visit()
    table = player.practise("klondike-1", 144)
    player.page.reload()
    table.wait_for_deal()
    table.by_keyboard(["S"])
    assert stored(site, player) == ["S"]
    assert not site.race(player.race_id)["players"][0]["paused"]


def hide_clock(player):
    player.press("Menu", "Settings")
    player.page.get_by_label("Hide the clock").check()
    player.press("Close")


def test_a_hidden_clock_shows_again_at_the_end(visit):
    player = visit()
    player.practise("klondike-1", 144)
    hide_clock(player)
    expect(player.page.locator(".clock")).to_be_hidden()
    player.press("I’m stuck", "Resign")
    expect(player.page.get_by_role("timer")).to_be_visible()


def test_the_daily_cannot_be_paused_and_keeps_its_deadline_in_sight(visit):
    player = visit()
    tab = Tab(player)
    player.open("/daily/tripeaks").press("Start the clock")
    player.table.wait_for_deal()
    hide_clock(player)
    expect(player.page.get_by_role("timer")).to_be_hidden()
    expect(player.page.locator(".clock")).to_contain_text("left", use_inner_text=True)
    player.page.keyboard.press("p")
    tab.hide()
    tab.show()
    player.table.wait_for_deal()
    expect(player.control("Pause")).to_have_count(0)


@pytest.mark.parametrize("where", [("Menu",), ("I’m stuck", "Resign")])
def test_a_newcomer_is_dealt_an_easy_game_and_can_ask_for_a_hard_one(visit, site, where):
    player = visit().open("/play/klondike-3")
    expect(player.page.locator(".caption")).to_contain_text("Easy")
    player.press(*where)
    player.page.get_by_label("Next deal").select_option("hard")
    player.open("/play/klondike-3")
    expect(player.page.locator(".caption")).to_contain_text("Hard")
    assert site.race(player.race_id)["difficulty"] == "hard"
