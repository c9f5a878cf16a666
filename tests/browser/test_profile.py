"""One's own profile."""

import pytest
from playwright.sync_api import expect

from tests.browser.outsiders import short_win
from tests.browser.test_watching import GAME, drawn_race
from tests.browser.visitor import PHONE

pytestmark = pytest.mark.own_site


def test_a_draw_is_called_a_draw_and_a_hinted_win_says_why_it_is_no_record(visit, site):
    _, (player, rival) = drawn_race(site)  # In which nobody moves.
    race = site.new_race(player, "klondike-1")
    with site.seated(race, player) as first, site.seated(race, rival) as second:
        for seat in first, second:
            seat.play(["S"])
            seat.resign()
    deal, line = short_win(GAME)
    with site.seated(site.new_race(player, GAME, deal=deal, seats=1), player) as seat:
        seat.play([])
        seat.send("hint")
        seat.wait_for("hint")
        seat.play(line)
    visitor = visit(player=player).open("/me")
    hinted, drawn, idle = (visitor.page.locator(".races li").nth(row) for row in range(3))
    expect(hinted).to_contain_text("with hints")
    expect(drawn.locator(".number")).to_contain_text("Draw")
    expect(idle.locator(".number")).to_contain_text("No moves")
    visitor.sees("A win with a hint or a pause, or played offline, sets no best time")


def test_large_text_stays_on_a_phone(visit, site):
    player = site.new_player("W" * 32)
    site.win(race := site.new_race(player, "american-canister", seats=1), player)
    site.win(site.ranked_race("daily", GAME, player), player)
    visitor = visit(PHONE | {"viewport": {"width": 320, "height": 640}}, player=player)
    pages = {
        "/me": "Your account",
        f"/player/{player['id']}": "Public races",
        f"/leaderboard/{GAME}": "Your result",
        f"/calendar/{GAME}": "Your month",
        f"/replay/{race}": "Play this deal",
    }
    for path, text in pages.items():
        visitor.open(path).sees(text)
        visitor.page.evaluate("document.documentElement.style.fontSize = '200%'")
        outside = """nodes => nodes.filter((node) => node.getBoundingClientRect().right > 320
            && !node.closest(".data, .board")
        ).map((node) => node.outerHTML.slice(0, 80))"""
        assert visitor.page.locator("main *").evaluate_all(outside) == [], path
        assert visitor.page.evaluate("document.body.scrollWidth") <= 320, path


def test_offline_and_paused_games_are_marked_and_offer_only_what_works(visit, site):
    player, (deal, line) = site.new_player("Ada"), short_win(GAME)
    with site.seated(race := site.new_race(player, GAME, deal=deal, seats=1), player) as seat:
        seat.play([])
        seat.send("pause")
        seat.play(line)
    log = [[1000 * number, move] for number, move in enumerate(line)]
    game = {"id": "on-the-train", "game": GAME, "deal": deal, "log": log}
    body = {"sent_at": 10**7, "games": [game | {"ended_ms": log[-1][0], "ended_at": 0}]}
    site.call("POST", "/api/me/offline-games", body, player)
    visitor = visit(PHONE, player=player).open("/me")
    paused, offline = (visitor.page.locator(".races li").nth(row) for row in range(2))
    expect(paused).to_contain_text("with a pause")
    expect(paused.get_by_role("link", name="Review")).to_be_visible()
    expect(offline).to_contain_text(f"deal #{deal} · offline")
    expect(offline.get_by_role("link")).to_have_count(0)
    visitor.open(f"/ghost/{race}/{player['id']}").sees("That game was paused")
