"""The setting in which one taps a card, and then where it should go."""

import time

import pytest
from playwright.sync_api import expect

from saratoga_engine import GAMES, Game
from tests.browser.outsiders import short_win
from tests.browser.table import find_opening, stored
from tests.browser.test_hands import column_move
from tests.browser.visitor import PHONE


class Finger:
    """Taps on a clock of its own, so that the page sees the same pauses on any machine."""

    def __init__(self, player):
        self.player = player
        self._devtools = player.context.new_cdp_session(player.page)
        self._now = time.time()

    def tap(self, x, y, *, after=1.0, slide=0):
        self._now += after
        path = [("touchStart", x), *([("touchMove", x + slide)] if slide else []), ("touchEnd", x)]
        for kind, at in path:
            points = [] if kind == "touchEnd" else [{"x": at, "y": y}]
            event = {"type": kind, "touchPoints": points, "timestamp": self._now}
            self._devtools.send("Input.dispatchTouchEvent", event)

    def tremble(self, x, y):
        """Slides most of the way to the next column, and bounces where it lifts."""
        self.tap(x, y, slide=24)
        self.tap(x + 10, y, after=0.2)


def some_moves(game):
    """Three moves of cards, after a turn of the stock if there is one."""
    moves = ["S"] if "S" in game.legal_moves() else []
    for move in moves:
        game.play(move)
    for _ in range(3):
        move = next((each for each in game.legal_moves() if "-" in each), None)
        if move is None:
            return None
        game.play(move)
        moves.append(move)
    return moves


def sit(visit, game, deal):
    player = visit(PHONE)
    player.table.prefer(tapToPlace=True)
    return player, player.practise(game, deal), Finger(player)


@pytest.mark.parametrize("game", GAMES)
def test_trembling_taps_make_the_moves_that_were_meant_and_no_others(visit, site, game):
    deal, moves = find_opening(game, some_moves)
    player, table, finger = sit(visit, game, deal)
    table.by_two_taps(moves, finger.tremble)
    assert stored(site, player) == moves


def test_a_card_is_held_until_it_is_placed_or_tapped_again(visit, site):
    deal, move = find_opening("freecell", column_move)
    player, table, finger = sit(visit, "freecell", deal)
    held = player.page.locator(".card.held")
    legal = Game("freecell", deal).legal_moves()
    tops = [column[-1] for column in Game("freecell", deal).view()["columns"]]
    wrong = next(
        top for n, top in enumerate(tops, 1) if top != move[:2] and f"{move[:3]}{n}" not in legal
    )

    finger.tap(*table.card(move[:2]))
    expect(held).to_have_attribute("data-card", move[:2])
    expect(player.page.get_by_role("log")).to_contain_text("Holding")
    player.sees("Now tap where it should go.")
    finger.tap(*table.card(move[:2]))
    expect(held).to_have_count(0)

    finger.tap(*table.card(move[:2]))
    finger.tap(*table.card(wrong))
    expect(player.page.locator(".message")).to_contain_text(" of ")
    expect(held).to_have_attribute("data-card", move[:2])
    assert stored(site, player) == []

    x, y = table.card(tops[int(move[3]) - 1])
    finger.tap(x, y + 75)  # The felt below the column.
    expect(held).to_have_count(0)
    assert stored(site, player) == [move]


def test_cells_spaces_and_foundations_take_cards_in_a_whole_game(visit, site):
    deal, line = short_win("freecell")
    game, targets = Game("freecell", deal), set()
    for move in line[:-1]:
        target = move[3:]
        is_space = target.isdigit() and not game.view()["columns"][int(target) - 1]
        targets.add("space" if is_space else "cell" if target in "ABCD" else target)
        game.play(move)
    assert {"space", "cell", "F"} <= targets
    player, table, finger = sit(visit, "freecell", deal)
    table.by_two_taps(line, finger.tap)
    player.sees("You won!")
    assert stored(site, player) == line


def test_a_wrong_partner_says_why_and_leaves_the_first_card_chosen(visit, site):
    def pair_and_stranger(game):
        pair = next((m for m in game.legal_moves() if len(m) == 5), None)
        free = game.view()["slots"][21:]
        if pair and pair[:2] in free:
            others = [card for card in free if card[0] not in (pair[0], pair[3], "K")]
            return others and (pair, others[0])
        return None

    deal, (pair, stranger) = find_opening("pyramid", pair_and_stranger)
    player, table, finger = sit(visit, "pyramid", deal)
    finger.tap(*table.card(pair[:2]))
    finger.tap(*table.card(stranger))
    expect(player.page.locator(".message")).to_contain_text("13")
    finger.tap(*table.card(pair[3:]))
    assert stored(site, player) == [pair]


def test_cards_can_still_be_dragged(visit, site):
    deal, move = find_opening("klondike-1", column_move)
    player, table, _ = sit(visit, "klondike-1", deal)
    table.swipe(table.card(move[:2]), table.destination(move))
    assert stored(site, player) == [move]
