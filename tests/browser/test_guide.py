"""The illustrated rules, and each game's guided first deal."""

import re
from itertools import cycle

import pytest
from playwright.sync_api import expect

from saratoga_engine import GAMES, Game, solve_from
from tests.browser.visitor import DESKTOP, PHONE

_LESSON = """async (name) => {
    const root = document.querySelector("script[type=module]").src;
    const { rulesOf } = await import(new URL("rules/games.js", root));
    return rulesOf(name).guide.lesson;
}"""
PILES = {
    "klondike-3": ["Stock", "Waste", "Foundations", "Columns"],
    "freecell": ["Cells", "Foundations", "Columns"],
    "canfield-1": ["Stock", "Waste", "Foundations", "Reserve", "Columns"],
    "bucket": ["Foundations", "Columns"],
    "tripeaks": ["Peaks", "Stock", "Waste"],
    "pyramid": ["Pyramid", "Waste", "Turn", "Stock"],
    "spider-2": ["Completed runs", "Stock", "Columns"],
}


@pytest.mark.parametrize(
    ("game", "hand"),
    list(zip(PILES, cycle(["by_touch", "by_keyboard", "by_mouse"]))),
)
def test_the_rules_name_each_pile_and_lead_to_the_guided_deal(visit, game, hand):
    visitor = visit(PHONE if hand == "by_touch" else DESKTOP).open(f"/how/{game}")
    page, table = visitor.page, visitor.table
    expect(page.locator(".pile-picture text")).to_have_text(PILES[game])
    visitor.press("Learn it in a minute")
    table.wait_for_deal()
    lesson = page.evaluate(_LESSON, game)
    expect(page.get_by_role("timer")).to_have_count(0)
    for move, text in lesson["steps"]:
        expect(page.locator(".instruction")).to_have_text(text)
        getattr(table, hand)([move])
    moves = [move for move, _ in lesson["steps"]]
    table.shows(game, lesson["deal"], moves)
    visitor.sees("That’s all you need")
    expect(page.locator(".sheet .primary")).to_have_attribute("href", f"/play/{game}")


def name_of(card):
    rank = {"A": "Ace", "T": "10", "J": "Jack", "Q": "Queen", "K": "King"}.get(card[0], card[0])
    suit = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}[card[1]]
    return f"{rank} of {suit}"


@pytest.mark.parametrize("name", GAMES)
def test_a_lesson_is_legal_in_its_own_game_leaves_a_win_and_words_one_move_at_a_time(visit, name):
    visitor = visit(PHONE).open(f"/learn/{name}")
    page, table = visitor.page, visitor.table
    table.wait_for_deal()
    lesson = page.evaluate(_LESSON, name)
    game = Game(name, lesson["deal"])
    for move, text in lesson["steps"]:
        expect(page.locator(".instruction")).to_have_text(text)
        assert page.locator(".instruction p").evaluate("p => p.scrollHeight <= p.clientHeight")
        columns = game.view()["columns"]
        assert all(name_of(card) in text for card in re.findall("[A2-9TJQK][CDHS]", move))
        if (target := move.split("-")[-1]).isdigit():
            column = columns[int(target) - 1]
            assert name_of(column[-1]) in text if column else columns.count([]) == 1
        game.play(move)
        table.by_keyboard([move])
    table.shows(name, game.deal, game.moves)
    assert solve_from(game).verdict == "won"


def test_a_lesson_that_says_a_cell_takes_any(visit):
    visitor = visit().open("/learn/freecell")
    visitor.table.wait_for_deal()
    visitor.table.by_mouse(["AD-F", "TD-2", "6C-C", "AS-F", "JC-3", "6C-1", "AH-F"])
    visitor.sees("That’s all you need")


def test_the_guide_keeps_to_its_script_and_can_be_skipped(visit):
    visitor = visit().open("/learn/klondike-3?then=daily")
    visitor.table.wait_for_deal()
    visitor.table.by_mouse(["S"])
    visitor.sees("play the outlined move for now")
    visitor.table.by_mouse(["AH-F", "U"])
    visitor.sees("Step 1 of")
    visitor.table.shows("klondike-3", 144)
    visitor.press("Skip the guide")
    visitor.sees("Daily: Klondike Draw 3")


def test_a_lesson_says_when_a_move_takes_two_taps(visit):
    visitor = visit(PHONE)
    visitor.table.prefer(tapToPlace=True)
    visitor.open("/learn/klondike-1").sees("Tap a card, then where it goes")
    visitor.open("/learn/pyramid").sees("Tap the 5 of diamonds")
    expect(visitor.page.get_by_text("then where it goes")).to_have_count(0)
