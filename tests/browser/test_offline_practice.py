"""Practice that the device deals and keeps, and its way into the history."""

import re
from contextlib import contextmanager
from functools import partial
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from saratoga_engine import GAMES, shipped_deals
from tests.browser.chromium import FLAGS, find_chromium
from tests.browser.outsiders import short_win
from tests.browser.pocket import Line, wait_until_kept
from tests.browser.solo_tour import device_game, store_games
from tests.browser.table import stored
from tests.browser.test_connection import UNREACHABLE
from tests.browser.visitor import Visitor
from tests.support.people import winning_line

ROUTE = "**/api/me/offline-games"
_KEPT = """Object.keys(localStorage).filter(key => key.startsWith("saratoga.offline."))
    .map(key => JSON.parse(localStorage[key]))"""


@pytest.fixture
def line(site):
    with Line(site.server.port) as proxy:
        yield proxy


@pytest.fixture
def traveller(visit, line):
    """Has visited once, and has no account."""
    player = visit(url=line.url, service_workers="allow").open("/")
    player.tolerate(f"{UNREACHABLE}|net::ERR_")
    wait_until_kept(player)
    return player


def on_device(player):
    return player.page.evaluate(_KEPT)


def history(site, account):
    rows, offset = [], 0
    while offset is not None:
        page = site.call("GET", f"/api/me/history?offset={offset}", player=account)
        rows, offset = rows + page["races"], page["next_offset"]
    return rows


def reopen(player, path):
    player.page.close()
    player.page = player.context.new_page()
    return player.open(path)


def test_a_game_outlives_its_tab_is_won_offline_and_then_enters_the_history(traveller, line, site):
    deal, moves = short_win("canister")
    line.fail("cut")
    table = traveller.practise("canister", deal)
    expect(traveller.page).to_have_url(re.compile("/offline/"))
    table.by_keyboard(moves[:3])
    traveller.press("Hint")
    traveller.sees("an offline game has none")
    traveller.press("Pause")
    reopen(traveller, "/").press("Continue", "Resume")
    table.by_keyboard(["U"])
    table.shows("canister", deal, moves[:2])
    table.by_keyboard(moves[2:])
    traveller.sees("You won!")
    traveller.sees("It goes into your history once you are back online")
    expect(traveller.control("Review")).to_have_count(0)
    traveller.press("Restart this deal")
    table.shows("canister", deal)
    assert traveller.page.evaluate("localStorage['saratoga.identity']") is None

    line.mend()
    traveller.open("/leaderboard/canister").sees("1 offline game is now in your history")
    [row] = history(site, traveller.player)
    assert (row["status"], row["deal"], row["move_count"]) == ("won", deal, len(moves) + 2)
    assert row["offline"]
    assert row["paused"]
    assert [game["log"] for game in on_device(traveller)] == [[]]


def test_every_game_is_dealt_offline_in_the_chosen_difficulty(traveller, line):
    line.fail("cut")
    for game in GAMES:
        traveller.open(f"/play/{game}").table.wait_for_deal()
        [deal] = [kept["deal"] for kept in on_device(traveller) if kept["game"] == game]
        assert deal in shipped_deals(game, "easy")
        traveller.table.shows(game, deal)


def test_no_deal_comes_again_until_all_have_been_dealt(visit):
    deals = (
        visit()
        .open("/")
        .run_module(
            "offline/deal.js",
            """({dealOnDevice}) => Array.from({length: 40}, () => {
            const easy = Array.from({length: 20}, (_, n) => n + 1);
            const id = dealOnDevice("freecell", {easy, medium: [77], hard: [99]});
            return JSON.parse(localStorage[`saratoga.offline.${id}`]).deal;
        })""",
        )
    )
    assert sorted(deals[:20]) == sorted(deals[20:]) == list(range(1, 21))


def test_a_server_that_serves_the_page_and_then_hangs_is_not_waited_for(traveller):
    traveller.page.route("**/api/races", lambda route: None)
    traveller.practise("klondike-1", 144)
    traveller.sees("Offline practice")


def test_an_online_game_that_is_reloaded_offline_stays_the_same_game(traveller, line, site):
    moves = list(winning_line("klondike-1", 144))[:6]
    table = traveller.practise("klondike-1", 144)
    table.by_keyboard(moves[:2])
    table.wait_until_saved()
    line.fail("cut")
    table.by_keyboard(moves[2:4])
    traveller.page.reload()
    table.shows("klondike-1", 144, moves[:4])
    table.by_keyboard(moves[4:])
    traveller.sees("4 moves to send")
    address = traveller.page.url
    traveller.press("New deal")
    traveller.sees("The game on the table is kept")
    traveller.press("New deal")
    traveller.sees("Offline practice")
    traveller.open(address).sees("4 moves to send")
    line.mend()
    assert stored(site, traveller) == moves


def test_the_tab_that_opened_a_game_last_has_it(visit):
    player, game = visit().open("/"), device_game(["S"])
    store_games(player, [game])
    first = player.open(f"/offline/{game['id']}").page
    player.table.wait_for_deal()
    player.page = player.context.new_page()
    player.open(first.url).table.wait_for_deal()
    player.table.by_keyboard(["AH-F"])
    first.get_by_role("button", name="Play here instead").click()
    player.sees("You’re playing in another tab")
    player.page = first
    player.table.shows("klondike-1", 144, ["S", "AH-F"])
    player.press("Menu", "Undo to the start")
    player.table.shows("klondike-1", 144)
    assert [move for _, move in on_device(player)[0]["log"]] == ["S", "AH-F", "U", "U"]


def test_hundreds_are_entered_once_despite_two_devices_a_lost_answer_and_a_limit(visit, site):
    account = site.new_player("Sailor")
    games = [device_game(["S"], ended=True) for _ in range(200)]
    phone, tablet = (visit(player=account).open("/about") for _ in range(2))
    phone.tolerate("net::ERR_|429")

    def lose_answer(route):
        route.fetch()
        route.abort()

    limit = {"code": "rate_limited", "message": "Slow down."}
    phone.page.route(ROUTE, lambda route: route.fulfill(status=429, json=limit), times=1)
    phone.page.route(ROUTE, lose_answer, times=1)
    store_games(phone, games)
    store_games(tablet, games[100:])
    for device in phone, tablet:
        device.open("/how/freecell")
    phone.context.new_page().goto("/about")
    phone.until(lambda: not on_device(phone) and not on_device(tablet))
    assert len(history(site, account)) == 200


def test_a_refused_game_is_told_of_and_holds_up_no_other(visit, site):
    player = visit(player=site.new_player("Sailor")).open("/about")
    store_games(player, [device_game(moves, ended=True) for moves in (["KS-F"], ["S"])])
    player.open("/").sees("The server refused 1 offline game. Move 1 of that game is against")
    assert (len(history(site, player.player)), on_device(player)) == (1, [])


def test_a_deleted_accounts_games_are_removed_and_reach_no_other(visit, site):
    account = site.new_player("Sailor")
    player = visit(player=account).open("/about")
    player.tolerate("401")
    games = [device_game(["S"], ended=ended, owner=account["id"]) for ended in (True, False)]
    store_games(player, games)
    site.call("DELETE", "/api/me", player=account)
    player.practise("klondike-1", 144)
    player.sees("2 offline games were never sent")
    assert player.player["id"] != account["id"]
    assert (history(site, player.player), on_device(player)) == ([], [])


def test_signing_out_sends_what_is_finished_and_asks_about_the_rest(visit, site):
    account = site.new_player("Sailor")
    player = visit(player=account).open("/me")
    expect(player.control("Sign out here")).to_be_visible()
    games = [device_game(["S"], ended=ended, owner=account["id"]) for ended in (True, False)]
    store_games(player, games)
    player.press("Sign out here", "Yes, sign out")
    player.sees("1 offline game is unfinished or unsent")
    assert (len(history(site, account)), len(on_device(player))) == (1, 1)
    with player.page.expect_navigation():
        player.press("Go on")
    assert on_device(player) == []


def test_full_storage_is_told_and_the_game_plays_on(visit):
    player, game = visit().open("/"), device_game(["S"])
    store_games(player, [game])
    player.open(f"/offline/{game['id']}").table.wait_for_deal()
    player.page.evaluate("""() => {
        for (let size = 2 ** 22; size >= 1; size /= 2)
            try { localStorage.filler = (localStorage.filler ?? "") + "x".repeat(size) } catch {}
    }""")
    player.table.by_keyboard(["AH-F"])
    player.sees("this game is not being saved")
    player.page.evaluate("localStorage.removeItem('filler')")
    player.table.by_keyboard(["S"])
    expect(player.page.locator(".notes")).to_be_empty()
    player.page.reload()
    player.table.shows("klondike-1", 144, ["S", "AH-F", "S"])


def test_a_game_outlives_the_browser(browser, line, tmp_path):
    @contextmanager
    def opened():
        options = {"executable_path": find_chromium(), "args": FLAGS}
        profile = partial(browser.browser_type.launch_persistent_context, tmp_path, **options)
        # Such a browser is its own one context.
        player = Visitor(SimpleNamespace(new_context=profile), line.url, service_workers="allow")
        player.tolerate(f"{UNREACHABLE}|net::ERR_")
        yield player
        assert player.leave() == []

    deal, moves = short_win("canister")
    with opened() as player:
        wait_until_kept(player.open("/"))
        line.fail("cut")
        player.practise("canister", deal).by_keyboard(moves[:3])
        player.press("Pause")
    with opened() as player:
        player.open("/").press("Continue", "Resume")
        player.table.shows("canister", deal, moves[:3])
