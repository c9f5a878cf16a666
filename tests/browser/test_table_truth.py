"""The table does what it shows."""

import json
import re

import pytest
from playwright.sync_api import expect

from saratoga_engine import Game, hint
from tests.browser.outsiders import short_win
from tests.browser.table import find_opening, resume, stored
from tests.browser.visitor import PHONE
from tests.browser.wiretap import Wiretap


def outlined(page, look):
    return sorted(page.locator(f".card.{look}").evaluate_all("all => all.map(c => c.dataset.card)"))


def give_hint(tap, seq, move):
    """Says what the server's hint might, so that the test does not depend on its taste."""
    tap.to_page.send(json.dumps({"type": "hint", "seq": seq, "move": move, "reason": "Because"}))


def switch_on_autoplay(player):
    player.press("Menu", "Settings")
    player.page.get_by_label("Play safe cards automatically").check()
    player.press("Close")


# A Canister line that leaves a space, and a run of two whose top card can also go home.
RUN_AND_SPACE = 40089, ["AH-F", "5C-2", "9S-5", "AS-3", "4C-2"]


@pytest.mark.parametrize("gesture", ["tap", "enter"])
def test_a_tap_on_a_hinted_card_plays_the_hint_though_it_could_go_home(visit, site, gesture):
    def home_or_column(game):
        moves = game.legal_moves()
        tops = [column[-1] for column in game.view()["columns"]]
        return next((m for m in moves if m[:2] in tops and m[3] != "F" and m[:3] + "F" in moves), 0)

    deal, move = find_opening("canfield-3", home_or_column)
    player = visit()
    tap = Wiretap(player.page)
    table = player.practise("canfield-3", deal)
    give_hint(tap, 0, move)
    player.sees("A game with a hint sets no best time")
    if gesture == "tap":
        player.page.mouse.click(*table.card(move[:2]))
    else:
        pile = next(pile for pile, cards in table.board().items() if move[:2] in cards)
        player.page.locator(f'.pile[data-pile="{pile}"]').press("Enter")
    assert stored(site, player) == [move]


def test_a_tap_on_any_card_of_a_hinted_run_moves_the_run(visit, site):
    deal, line = RUN_AND_SPACE
    player = visit(player=site.new_player("Runner"))
    tap = Wiretap(player.page)
    table = resume(site, player, "canister", deal, line)
    give_hint(tap, len(line), "2S-6")
    player.until(lambda: outlined(player.page, "hinted") == ["2S", "AS"])
    player.page.mouse.click(*table.card("AS"))
    assert stored(site, player) == [*line, "2S-6"]


def test_the_keyboard_moves_into_a_space_exactly_what_it_outlined_and_announced(visit, site):
    deal, line = RUN_AND_SPACE
    player = visit(player=site.new_player("Typist"))
    page = player.page
    resume(site, player, "canister", deal, line)
    page.keyboard.press("5")
    assert outlined(page, "held") == ["8C", "9S", "TS"]
    expect(page.get_by_role("log")).to_contain_text("Holding 10 of spades and 2 more.")
    for key in "6", "u", "5", "ArrowDown":
        page.keyboard.press(key)
    assert outlined(page, "held") == ["8C", "9S"]
    page.keyboard.press("6")
    assert stored(site, player) == [*line, "TS-6", "U", "9S-6"]


def test_a_dead_end_offers_undo_and_restart(visit, site):
    def fatal_move(game):
        for move in game.legal_moves():
            game.play(move)
            if not game.legal_moves():
                return move
            game.play("U")
        return None

    deal, move = find_opening("bucket", fatal_move)
    player = visit()
    table = player.practise("bucket", deal)
    first = player.race_id
    table.by_keyboard([move])
    player.sees("Dead end")
    player.page.locator(".message").get_by_role("button", name="Undo").click()
    assert stored(site, player) == [move, "U"]
    expect(player.page.locator(".message")).to_be_empty()
    table.by_keyboard([move])
    player.press("Restart", "Restart")
    expect(player.page).not_to_have_url(re.compile(first))
    table.shows("bucket", deal)


def offered(player):
    return player.page.locator(".message").get_by_role("button")


BLOCKED = ["AC-F", "2C-F", "S", "S", "TH-6", "9C-6", "8H-6", "S", "AD-F", *"SSS", "6S-1", "5D-1"]


@pytest.mark.parametrize("secret", [False, True])
def test_a_fruitless_pass_is_a_dead_end_and_undo_goes_back_past_it(visit, site, secret):
    me = site.new_player("Turner")
    race = site.new_race(me, "klondike-3", deal=71, seats=1, hints=False)
    player = visit(PHONE, player=me)

    def hide_the_number(socket):
        server = socket.connect_to_server()
        server.on_message(lambda text: socket.send(re.sub(r'"deal": ?71', '"deal":null', text)))

    if secret:
        player.page.route_web_socket(re.compile("/ws/"), hide_the_number)
    table = player.open(f"/r/{race}").table
    table.wait_for_deal()
    expect(player.page.locator(".deal-number")).to_have_count(0 if secret else 1)
    table.by_keyboard([*BLOCKED, *"S" * 8])
    table.wait_until_saved()
    expect(player.page.locator(".message")).to_be_empty()
    table.by_keyboard(["S"])
    player.sees("Dead end")
    expect(offered(player)).to_have_text(["Undo", "Undo to the start", "Restart"])
    offered(player).first.click()
    table.shows("klondike-3", 71, BLOCKED[:-1])


@pytest.mark.parametrize("game", ["klondike-1", "canfield-3"])
def test_a_stock_with_nothing_to_play_is_no_dead_end_while_the_table_has_a_move(visit, game):
    def fruitless_turns(game):
        on_the_table, size = game.legal_moves(), game.view()["stock_count"]
        while len(on_the_table) > 1 and game.legal_moves() == on_the_table:
            game.play("S")
            if game.view()["stock_count"] == size:
                return game.moves[:-1]
        return None

    deal, turns = find_opening(game, fruitless_turns)
    player = visit()
    table = player.practise(game, deal)
    table.by_keyboard(turns[:-1])
    expect(player.page.locator(".message")).to_be_empty()
    table.by_keyboard(["S"])
    expect(player.page.locator(".message")).to_have_text(re.compile("^No card of the stock"))


def test_the_hints_dead_end_offers_the_way_that_works_and_only_once(visit, site):
    game = Game("canfield-3", 1000054)

    def follow_the_hint():
        while not game.won and (move := hint(game.seen()).move):
            game.play(move)

    follow_the_hint()
    lost = list(game.moves)
    player = visit(player=site.new_player("Follower"))
    table = resume(site, player, game.name, game.deal, lost)
    player.press("Hint")
    expect(offered(player)).to_have_text(["Undo to the start"])
    offered(player).click()
    table.shows(game.name, game.deal)
    game = Game(game.name, game.deal, stored(site, player))
    follow_the_hint()
    assert game.won
    table.by_keyboard(lost)
    player.press("Hint")
    expect(offered(player)).to_have_text(["Another deal"])


def test_automatic_play_acts_when_switched_on_and_at_the_deal(visit, site):
    player = visit()
    player.practise("klondike-1", 144)
    switch_on_autoplay(player)
    player.until(lambda: stored(site, player) == ["AH-F"])
    player.practise("freecell", 31)
    player.until(lambda: stored(site, player) == ["AD-F"])


def test_a_warning_about_the_deal_outlasts_a_refusal_and_follows_the_server(visit, site):
    player = visit(PHONE)
    tap = Wiretap(player.page)
    player.practise("bucket", 1)
    race = site.race(player.race_id)

    def learn(verdict):
        tap.to_page.send(
            json.dumps({"type": "race", "race": race | {"verdict": verdict}, "now": 0})
        )

    learn("lost")
    player.table.by_keyboard(["U"])
    player.sees("There is nothing to undo")
    player.sees("proved impossible")
    cards = player.page.locator(".board-frame").bounding_box()
    learn("won")
    expect(player.page.locator(".notes")).to_be_empty()
    assert player.page.locator(".board-frame").bounding_box() == cards


def test_news_of_an_opponent_moves_no_card(visit, site):
    me, rival = site.new_player("Stayer"), site.new_player("Quitter")
    race = site.ranked_race("match", "freecell", me)
    assert site.ranked_race("match", "freecell", rival) == race
    player = visit(PHONE, player=me).open(f"/r/{race}")
    with site.seated(race, rival) as seat:
        player.table.wait_for_deal()
        cards = player.page.locator(".board-frame").bounding_box()
        seat.resign()
    player.sees("Your opponent resigned")
    assert player.page.locator(".board-frame").bounding_box() == cards
    news = player.page.locator(".news").bounding_box()
    assert 0 <= news["y"] <= cards["y"] - news["height"]


def test_a_run_too_long_for_the_free_cells_is_refused_with_the_reason(visit, site):
    line = ["AD-F", "TD-2", "6C-A", "AS-F", "7H-B", "2C-C", "7C-D"]
    assert "JC-3" not in Game("freecell", 31, line).legal_moves()
    player = visit(player=site.new_player("Parker"))
    table = resume(site, player, "freecell", 31, line)
    player.page.mouse.click(*table.card("JC"))
    player.sees("That run has 2 cards, and the free cells and columns leave room to move 1")


def test_a_screen_reader_hears_of_cells_and_face_down_cards_and_learns_no_hidden_one(visit, site):
    player = visit()
    page = player.page
    player.practise("klondike-1", 144).by_keyboard(["AH-F"])
    expect(page.get_by_role("log")).to_contain_text("King of spades in column 7.")
    expect(page.get_by_label("Column 7: King of spades, on 5 face-down cards")).to_have_count(1)
    player.table.by_keyboard(["U"])
    expect(page.get_by_label("Column 7: Ace of hearts, on 6 face-down cards")).to_have_count(1)
    expect(page.locator("[data-card]")).to_have_count(7)
    player.practise("freecell", 31)
    for key in "3", "c", "4", "c":
        page.keyboard.press(key)
    assert stored(site, player) == ["6C-A", "TD-B"]
    expect(page.get_by_role("log")).to_contain_text("10 of diamonds to cell B.")
    expect(page.get_by_label("Cell A: 6 of clubs")).to_have_count(1)
    expect(page.get_by_label("Cell C: empty")).to_have_count(1)


def test_the_clock_follows_a_grace_and_the_bars_follow_percent(visit, site):
    deal, line = short_win("canister")
    me, winner, digger = (site.new_player(name) for name in ("Slow", "Winner", "Digger"))
    race = site.new_race(me, "canister", deal=deal, seats=3, grace_s=300)
    player = visit(player=me).open(f"/r/{race}")
    page = player.page
    with site.seated(race, winner) as first, site.seated(race, digger) as second:
        player.press("I’m ready")
        expect(page.locator(".clock")).to_contain_text(re.compile(r"1[345]:\d\d left"))
        second.play(line[:-1])
        nearly = Game("canister", deal, line[:-1])
        assert nearly.percent > round(nearly.home / 52 * 100)
        bar = page.get_by_label("Digger: progress")
        expect(bar).to_have_attribute("value", str(nearly.percent))
        first.play(line)
        player.sees("The race has a winner")
        expect(page.locator(".clock span")).to_have_text(re.compile(r"^[345]:\d\d left"))
        expect(page.locator(".rivals bdi")).to_have_text(["Winner", "Digger", "Slow"])


def test_a_host_who_is_still_playing_ends_the_race_from_the_menu(visit, site):
    host, guest = site.new_player("Chair"), site.new_player("Guest")
    race = site.new_race(host, "klondike-1", deal=144)
    player = visit(player=host).open(f"/r/{race}")
    with site.seated(race, guest):
        player.press("I’m ready")
        player.table.wait_for_deal()
        player.table.by_keyboard(["AH-F"])
        player.press("Menu", "End the race", "End it")
        player.sees("You came 1st")
    assert site.race(race)["state"] == "over"


def test_practice_from_a_position_starts_there_and_says_that_it_sets_no_record(visit, site):
    account, line = site.new_player("Student"), ["AH-F", "5D-2", "S"]
    played = site.new_race(account, "klondike-1", deal=144, seats=1)
    with site.seated(played, account) as seat:
        seat.play(line)
        seat.resign()
    wish = {"player": account["id"], "move_count": 2}
    race = site.call("POST", f"/api/races/{played}/try-again", wish, account)["id"]
    player = visit(player=account).open(f"/r/{race}")
    player.table.wait_for_deal()
    player.sees("It counts for no record")
    player.table.by_keyboard(["6S-1", "S"])
    player.table.wait_until_saved()
    player.page.reload()
    player.table.shows("klondike-1", 144, [*line[:2], "6S-1", "S"])
    player.press("Menu", "Undo to the start")
    player.table.shows("klondike-1", 144, line[:2])
    player.table.by_keyboard(["S"])
    player.press("Menu", "Restart", "Restart")
    expect(player.page).not_to_have_url(re.compile(race))
    player.table.wait_for_deal()
    player.table.shows("klondike-1", 144, line[:2])
    player.sees("It counts for no record")
    player.table.by_keyboard(["6S-1", "U", "U"])
    player.table.shows("klondike-1", 144, line[:1])
