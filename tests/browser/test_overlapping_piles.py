"""TriPeaks and Pyramid at the table."""

import pytest
from playwright.sync_api import expect

from saratoga_engine import Game
from tests.browser.table import resume, stored
from tests.browser.visitor import PHONE

# The guided deals, whose first moves are known.
PEAKS, CHAIN = 2507, ["TH-W", "9S-W", "TC-W"]
PYRAMID = 1145


def label(page, pile):
    return page.locator(f'.pile[data-pile="{pile}"]').get_attribute("aria-label")


@pytest.mark.animated
def test_tripeaks_loses_no_tap_however_quick_near_or_sliding(visit, site):
    player = visit(PHONE)
    table = player.practise("tripeaks", PEAKS)
    ten, nine = table.card("TH"), table.card("9S")
    # Two thumbs at once, the first still down when the second lands.
    table.touch("touchStart", ten)
    table.touch("touchStart", ten, nine)
    table.touch("touchEnd")
    table.shows("tripeaks", PEAKS, CHAIN[:2])
    table.by_touch(["U"])
    # The 10 of clubs turns up under the corner of the 9, so one spot takes both in 50 ms.
    table.tap_at_times((nine[0] + 8, nine[1]), 0, 0.05)
    table.shows("tripeaks", PEAKS, CHAIN)
    table.by_touch(["S"])
    x, y = table.card("AC")
    table.swipe((x, y + 50), (x + 60, y + 120))
    assert stored(site, player) == [*CHAIN[:2], "U", *CHAIN[1:], "S", "AC-W"]
    table.by_touch(["4C-W"])
    player.sees("The 4 of clubs can’t go on the Ace of clubs")


def test_tripeaks_is_played_by_rank_and_spoken(visit, site):
    player = visit()
    page, table = player.page, player.practise("tripeaks", PEAKS)
    assert label(page, "slot13") == (
        "Row 3, card 4: a face-down card, under 9 of spades and 10 of hearts"
    )
    for key in "09":
        page.keyboard.press(key)
    expect(page.locator("#announcer")).to_contain_text("10 of clubs is free. 9 of spades on the")
    # The focus has left the empty slot for a card that can be played.
    expect(page.locator(".pile:focus")).to_have_attribute(
        "aria-label", "Row 3, card 4: 10 of clubs, free"
    )
    for key in "Enter", "s", "a", "k":
        page.keyboard.press(key)
    # Two Kings are free, so the key only goes to one.
    table.shows("tripeaks", PEAKS, [*CHAIN, "S", "AC-W"])
    page.keyboard.press("Enter")
    assert stored(site, player)[-1] == "KD-W"


def test_a_pyramid_card_is_chosen_let_go_paired_or_dragged(visit, site):
    player = visit(PHONE)
    page, table = player.page, player.practise("pyramid", PYRAMID)
    tap, chosen = page.touchscreen.tap, page.locator(".chosen")
    for let_go in table.card("5D"), (10, 150):
        tap(*table.card("5D"))
        expect(chosen).to_have_attribute("data-card", "5D")
        tap(*let_go)
        expect(chosen).to_have_count(0)
    tap(*table.card("7S"))
    tap(*table.card("8S"))
    expect(chosen).to_have_attribute("data-card", "8S")
    tap(*table.card("QH"))
    player.sees("The Queen of hearts is still covered")
    tap(*table.card("5D"))
    tap(*table.card("KH"))
    table.swipe(table.card("3S"), table.card("7S"))
    player.sees("add up to 10, not 13")
    table.swipe(table.card("TS"), table.card("3S"))
    # The stock's card is played, and not turned.
    table.by_touch(["5S-8H", "S"])
    moves = ["5D-8S", "KH-F", "3S-TS", "5S-8H", "S"]
    assert stored(site, player) == moves
    table.shows("pyramid", PYRAMID, moves)
    expect(chosen).to_have_count(0)


def test_pyramid_counts_its_redeals_and_hints_at_both_cards(visit, site):
    player = visit(player=site.new_player("Mason"))
    page, table = player.page, resume(site, player, "pyramid", PYRAMID, ["KH-F"])
    player.press("Hint")
    expect(page.locator(".hinted")).to_have_count(2)
    player.sees("2 redeals")
    table.by_keyboard(["S"] * 25)
    player.sees("1 redeal")
    table.by_keyboard(["S"] * 50)
    player.sees("The waste can’t be turned over again")
    assert label(page, "turn") == "Turn the waste over; 0 redeals left"
    assert stored(site, player) == ["KH-F", *["S"] * 74]


@pytest.mark.parametrize(
    ("name", "words"),
    [("tripeaks", "the stock is used up"), ("pyramid", "a whole pass of the stock")],
)
def test_a_dead_end_is_said_when_it_comes_and_no_sooner(visit, site, name, words):
    """Takes every card that it can, on the first deal where that ends as the words say."""
    for deal in range(1, 200):
        game, turns = Game(name, deal), 0
        while (moves := game.legal_moves()) and not game.won:
            move = min(moves, key=lambda each: each == "S")
            view = game.view()
            if move == "S" and turns == view["stock_count"] + view["waste_count"]:
                break
            turns = turns + 1 if move == "S" else 0
            game.play(move)
        if not game.won and turns and bool(moves) == (name == "pyramid"):
            break
    player = visit(player=site.new_player("Walled"))
    table = resume(site, player, name, deal, game.moves[:-turns])
    table.by_keyboard(["S"] * (turns - 1))
    table.shows(name, deal, game.moves[:-1])
    expect(player.page.locator(".message")).to_be_empty()
    table.by_keyboard(["S"])
    player.sees(words)
