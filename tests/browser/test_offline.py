"""No line, a closed tab or a second one: nothing is lost, and nothing happens unexplained."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.browser.outsiders import short_win
from tests.browser.table import resume, stored
from tests.browser.test_connection import UNREACHABLE, play_unheard
from tests.browser.wiretap import Wiretap
from tests.support.proxy import Proxy


@pytest.fixture
def line_to(site):
    with Proxy(site.server.port) as proxy:
        yield proxy


@contextmanager
def offline(proxy, player):
    player.tolerate(UNREACHABLE)
    proxy.refusing = True
    proxy.cut()
    player.sees("Reconnecting…")
    yield
    proxy.refusing = False
    expect(player.page.locator(".connection")).to_be_empty()


def reopen(player):
    address = player.page.url
    player.page.close()
    player.page = player.context.new_page()
    player.open(address).table.wait_for_deal()


def test_unsent_moves_outlive_their_tab(visit, site):
    deal, line = short_win("canister")
    player = visit()
    play_unheard(player, deal, line[:4])
    reopen(player)
    player.until(lambda: stored(site, player) == line[:4])
    assert player.page.evaluate("localStorage.getItem('saratoga.unsent')") is None


def test_unsent_moves_are_dropped_if_the_game_went_another_way_elsewhere(visit, site):
    player = visit()
    tap = Wiretap(player.page)
    table = player.practise("klondike-1", 144)
    tap.held = []
    table.by_keyboard(["AH-F", "S"])
    with site.seated(player.race_id, player.player) as elsewhere:
        elsewhere.play(["5D-2"])
    reopen(player)
    player.sees("the game has since gone on elsewhere")
    assert stored(site, player) == ["5D-2"]


@pytest.mark.parametrize("game", ["canfield-3", "klondike-3"])
def test_a_public_deal_is_won_offline_even_if_opened_in_mid_game(visit, site, line_to, game):
    deal, line = short_win(game)
    player = visit(url=line_to.url, player=site.new_player("Commuter"))
    table = resume(site, player, game, deal, line[:12])
    with offline(line_to, player):
        table.by_keyboard(["U"])
        player.sees("it needs a connection")
        table.by_keyboard(line[12:])
        table.shows(game, deal, line)
    player.sees("You won!")
    assert stored(site, player) == line


def test_what_needs_the_server_says_so_offline_and_does_not_happen_later(visit, site, line_to):
    player = visit(url=line_to.url)
    table = player.practise("klondike-1", 144)
    with offline(line_to, player):
        table.by_keyboard(["S"])
        player.sees("1 move to send")
        for control, what in ("New deal", "That"), ("Hint", "A hint"), ("I’m", "That"):
            player.press(control)
            player.sees(f"{what} needs a connection")
    table.by_keyboard(["S"])
    assert stored(site, player) == ["S", "S"]
    [me] = site.race(player.race_id)["players"]
    assert (me["status"], me["assisted"]) == ("playing", False)


def test_a_resignation_cut_off_on_its_way_is_not_sent_again(visit, site):
    player = visit()
    tap = Wiretap(player.page)
    table = player.practise("klondike-1", 144)
    tap.held = []
    player.press("New deal")
    player.until(lambda: tap.held)
    tap.to_page.close()
    player.sees("The line dropped before the server answered")
    player.until(lambda: '"join"' in tap.held[-1])
    tap.held = tap.held[-1:]
    tap.release()
    table.by_keyboard(["S"])
    assert stored(site, player) == ["S"]
    assert site.race(player.race_id)["state"] == "running"


def test_the_clock_stops_at_the_limit_offline_and_late_moves_are_explained(timed_visit, timed_site):
    account = timed_site.new_player("Straggler")
    race = timed_site.new_race(account, "klondike-1", deal=144, seats=1, time_limit_s=600)
    with Proxy(timed_site.server.port) as proxy:
        player = timed_visit(url=proxy.url, player=account)
        player.page.clock.install()
        player.open(f"/r/{race}").table.wait_for_deal()
        with offline(proxy, player):
            player.table.by_keyboard(["AH-F", "S"])
            timed_site.clock.skip(700)
            player.page.clock.fast_forward(700_000)
            player.sees("Time is up. The result comes from the server")
            expect(player.page.get_by_role("timer")).to_have_text("10:00")
            player.table.by_keyboard(["S"])
        player.sees("2 moves reached the server after your game had ended")
        player.table.shows("klondike-1", 144)
        player.page.close()


@pytest.mark.parametrize(("moves", "within_ms"), [(["S"], 2500), ([], 4300)])
def test_a_silent_cut_shows_within_seconds(visit, moves, within_ms):
    player = visit()
    page = player.page
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    tap = Wiretap(page)
    table = player.practise("klondike-1", 144)
    table.by_keyboard(["S"])
    table.wait_until_saved()
    tap.held, tap.silent = [], True
    table.by_keyboard(moves)
    page.clock.run_for(within_ms)
    assert "No answer" in page.locator(".connection").inner_text()
    tap.release()
    expect(page.locator(".connection")).to_be_empty()


def test_a_tab_that_reconnects_leaves_the_seat_with_the_tab_in_use(visit, site):
    player = visit()
    tap = Wiretap(player.page)
    player.practise("klondike-1", 144)
    asleep = player.page
    tap.held = []
    tap.to_page.close()
    player.until(lambda: any('"join"' in text for text in tap.held))
    player.page = player.context.new_page()
    player.open(asleep.url).table.wait_for_deal()
    tap.held = tap.held[-1:]
    tap.release()
    expect(asleep.get_by_text("You’re playing in another tab")).to_be_visible()
    player.table.by_keyboard(["S"])
    assert stored(site, player) == ["S"]


def test_a_page_that_is_put_away_hangs_up_and_one_that_comes_back_reconnects(visit, site):
    player = visit()
    table = player.practise("klondike-1", 144)

    def connected():
        return site.race(player.race_id)["players"][0]["connected"]

    player.page.evaluate("dispatchEvent(new PageTransitionEvent('pagehide', {persisted: true}))")
    player.until(lambda: not connected())
    player.page.evaluate("dispatchEvent(new PageTransitionEvent('pageshow', {persisted: true}))")
    player.until(connected)
    table.wait_for_deal()
    table.by_keyboard(["S"])
    player.until(lambda: stored(site, player) == ["S"])


def test_settings_changed_in_two_tabs_are_all_kept_and_reach_the_other(visit):
    player = visit()
    pages = [player.page, player.context.new_page()]
    for page in pages:
        page.goto("/how/freecell")
        page.get_by_role("button", name="Settings").click()
    pages[0].get_by_label("Theme").select_option("dark")
    pages[1].get_by_label("Four-colour deck").check()
    for page in pages:
        expect(page.locator("html.four-colour")).to_have_css("color-scheme", "dark")
    pages[1].reload()
    expect(pages[1].locator("html.four-colour")).to_have_css("color-scheme", "dark")
