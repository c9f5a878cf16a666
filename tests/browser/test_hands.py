"""Mouse, finger, pen and keyboard."""

import pytest
from playwright.sync_api import expect

from saratoga_engine import Game
from tests.browser.outsiders import short_win
from tests.browser.table import find_opening, stored
from tests.browser.visitor import DESKTOP, PHONE

pytestmark = pytest.mark.animated

IN_FLIGHT = [("canfield-3", "by_keyboard"), ("klondike-3", "by_touch"), ("freecell", "by_mouse")]


def column_move(game):
    """A single card to a column at least two away."""
    tops = {column[-1]: n for n, column in enumerate(game.view()["columns"], 1)}
    moves = [move for move in game.legal_moves() if move[:2] in tops and move[3].isdigit()]
    return next((move for move in moves if abs(tops[move[:2]] - int(move[3])) > 2), None)


@pytest.mark.parametrize("game", ["canfield-3", "canister", "klondike-3", "freecell"])
@pytest.mark.parametrize("hand", ["by_mouse", "by_touch", "by_keyboard"])
def test_a_whole_game(visit, site, game, hand):
    deal, line = short_win(game)
    moves = [*line[:5], "U", *line[4:]]
    # Every hand and every game is played once with the cards in flight.
    motion = "no-preference" if game == "canister" or (game, hand) in IN_FLIGHT else "reduce"
    player = visit(PHONE if hand == "by_touch" else DESKTOP, reduced_motion=motion)
    getattr(player.practise(game, deal), hand)(moves)
    player.sees("You won!")
    assert stored(site, player) == moves


def test_a_pen_drags(visit, site):
    deal, move = find_opening("bucket", column_move)
    player = visit()
    table = player.practise("bucket", deal)
    table.pen(table.card(move[:2]), table.destination(move))
    assert stored(site, player) == [move]


def test_a_drop_goes_to_the_legal_pile_that_it_overlaps_most(visit, site):
    def twin_targets(game):
        moves = [move for move in game.legal_moves() if move[3].isdigit()]
        return next((m for m in moves if f"{m[:3]}{int(m[3]) + 1}" in moves), None)

    deal, left = find_opening("bucket", twin_targets)
    right = f"{left[:3]}{int(left[3]) + 1}"
    player = visit()
    table = player.practise("bucket", deal)
    (x, y), (next_x, _) = table.destination(left), table.destination(right)
    # At -0.6 the card lies mostly on a pile that refuses it, or off the table.
    for share in 0.4, 0.6, -0.6:
        table.drag(table.card(left[:2]), (x + (next_x - x) * share, y + 40))
        table.by_keyboard(["U"])
    assert stored(site, player) == [left, "U", right, "U", left, "U"]


def test_an_illegal_drop_returns_with_its_reason(visit, site):
    game = Game("bucket", 1)
    card = game.view()["columns"][0][-1]
    move = next(m for n in range(4, 9) if (m := f"{card}-{n}") not in game.legal_moves())
    player = visit()
    table = player.practise("bucket", 1)
    home = table.card(card)
    table.by_mouse([move])
    player.sees("build down, in alternating colours")
    assert (table.card(card), stored(site, player)) == (home, [])


def test_a_tap_prefers_home_and_otherwise_finds_a_column(visit, site):
    def choices(game):
        moves = game.legal_moves()
        tops = [column[-1] for column in game.view()["columns"]]
        targets = {card: [move[3] for move in moves if move[:2] == card] for card in tops}
        either = next((c for c, to in targets.items() if "F" in to and len(to) > 1), None)
        built = next((f"{c}-{to[0]}" for c, to in targets.items() if to == ["1"]), None)
        return either and built and [built, f"{either}-F"]

    deal, moves = find_opening("bucket", choices)
    player = visit(PHONE)
    table = player.practise("bucket", deal)
    for move in moves:
        player.page.touchscreen.tap(*table.card(move[:2]))
        table.by_keyboard(["U"])
    assert stored(site, player) == [moves[0], "U", moves[1], "U"]


def test_the_keys_work_on_every_layout(visit, site):
    player = visit()
    page = player.page
    player.practise("klondike-1", 144).by_keyboard(["AH-F", "5D-2", "6S-1"])

    def press(key, code, **modifiers):
        page.locator("body").dispatch_event("keydown", {"key": key, "code": code, **modifiers})

    for layout, turn, waste, four, undo in [
        ("Russian", "ы", ("ц", "KeyW"), ("4", "Digit4"), ("я", "KeyZ")),
        ("Hebrew", "ד", ("'", "KeyW"), ("4", "Digit4"), ("ו", "KeyU")),
        ("Persian", "س", ("ص", "KeyW"), ("۴", "Numpad4"), ("ع", "KeyU")),
        ("Korean", "Process", ("Process", "KeyW"), ("4", "Numpad4"), ("Process", "KeyU")),
        ("AZERTY", "s", ("w", "KeyZ"), ("'", "Digit4"), ("z", "KeyW")),
        ("Caps Lock", "S", ("W", "KeyW"), ("4", "Digit4"), ("U", "KeyU")),
    ]:
        for key in (turn, "KeyS"), waste, four, undo, undo:
            press(*key)
        assert stored(site, player)[-4:] == ["S", "3C-4", "U", "U"], layout
    press(";", "KeyZ")  # Dvorak's Z is elsewhere.
    assert len(stored(site, player)) == 3 + 6 * 4
    for key, code in ("؟", "Slash"), ("?", "Digit7"), ("?", "KeyM"), ("ฦ", "Slash"):
        press(key, code, shiftKey=True)
        player.sees("This list")
        page.keyboard.press("Escape")
        expect(page.locator("dialog")).to_have_count(0)


def test_a_double_tap_plays_one_card(visit, site):
    def two_in_a_row(game):
        for _ in range(2):
            move = f"{game.view()['reserve_top']}-F"
            if move not in game.legal_moves():
                return None
            game.play(move)
        return game.moves

    deal, moves = find_opening("canfield-1", two_in_a_row)
    player = visit()
    table = player.practise("canfield-1", deal)
    table.by_keyboard([*moves, "U", "U"])  # Both cards are now known, so the second is playable.
    table.tap_at_times(table.card(moves[0][:2]), 0, 0.15)
    assert stored(site, player)[4:] == moves[:1]
    table.tap_at_times(table.card(moves[1][:2]), 1)
    assert stored(site, player)[4:] == moves


@pytest.mark.parametrize("mishap", ["second finger", "cancel", "scroll", "blur"])
def test_an_interrupted_drag_leaves_no_card_stuck(visit, site, mishap):
    deal, move = find_opening("bucket", column_move)
    player = visit(PHONE)
    table, carried = player.practise("bucket", deal), player.page.locator(".carried")
    home = table.card(move[:2])
    away = (home[0], home[1] + 90)
    table.touch("touchStart", home)
    table.touch("touchMove", away)
    expect(carried).to_have_count(1)
    if mishap == "second finger":
        table.touch("touchStart", away, table.destination(move))
    elif mishap != "cancel":
        target = "window" if mishap == "blur" else "document.querySelector('.board-frame')"
        player.page.evaluate(f"{target}.dispatchEvent(new Event('{mishap}'))")
        expect(carried).to_have_count(0)
    table.touch("touchCancel" if mishap == "cancel" else "touchEnd")
    expect(carried).to_have_count(0)
    assert (table.card(move[:2]), stored(site, player)) == (home, [])
    table.by_touch([move])
    assert stored(site, player) == [move]


def test_arrows_and_space_play_with_visible_focus_and_announcements(visit, site):
    deal, move = find_opening("bucket", column_move)
    player = visit()
    table, page = player.practise("bucket", deal), player.page
    source = next(int(pile) for pile, cards in table.board().items() if move[:2] in cards)
    focused = page.locator(".pile:focus-visible")
    page.keyboard.press("Tab")
    page.keyboard.press("Tab")
    expect(focused).to_have_attribute("data-pile", "1")
    expect(focused).to_have_css("outline-style", "solid")
    steps = int(move[3]) - source
    arrow = "ArrowRight" if steps > 0 else "ArrowLeft"
    for key in [*["ArrowRight"] * (source - 1), "Space", *[arrow] * abs(steps), "Space"]:
        page.keyboard.press(key)
    assert stored(site, player) == [move]
    expect(page.get_by_role("log")).to_contain_text(f"to column {move[3]}")
    assert focused.get_attribute("aria-label").startswith(f"Column {move[3]}: ")
    page.keyboard.press("?")
    player.sees("Send a card to its foundation")


def test_safe_cards_go_home_by_themselves_but_not_after_an_undo(visit, site):
    def ace_under_a_movable_card(game):
        columns = game.view()["columns"]
        move = column_move(game)
        ace = next((pile[-2] for pile in columns if move and pile[-1] == move[:2]), "")
        quiet = not any(pile[-1][0] in "A2" for pile in columns)
        return quiet and ace.startswith("A") and [move, f"{ace}-F"]

    deal, moves = find_opening("bucket", ace_under_a_movable_card)
    player = visit()
    player.page.clock.install()
    table = player.practise("bucket", deal)
    player.press("Menu", "Settings")
    player.page.get_by_label("Play safe cards automatically").check()
    player.press("Close")
    table.by_mouse(moves[:1])
    player.until(lambda: stored(site, player)[:2] == moves)
    player.page.clock.run_for(2000)
    played = stored(site, player)
    table.by_keyboard(["U"])
    player.page.clock.run_for(2000)
    assert stored(site, player) == [*played, "U"]
