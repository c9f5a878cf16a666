"""The table on small screens."""

from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tests.browser.outsiders import short_win
from tests.browser.table import resume, stored
from tests.browser.visitor import PHONE

SIDEWAYS = PHONE | {"viewport": {"width": 780, "height": 360}}
# Whatever is cut off by its own box, or by that of the bar around it.
_CLIPPED = """(bar, selector) => [...bar.querySelectorAll(selector)].filter((node) => {
    const [inner, outer] = [node, bar].map((each) => each.getBoundingClientRect());
    return !inner.width || node.scrollWidth > node.clientWidth + 1 || inner.left < outer.left
        || inner.right > outer.right + 1 || inner.bottom > outer.bottom + 1;
}).map((node) => node.outerHTML)"""


def overlap(a, b):
    return all(
        a[at] < b[at] + b[size] and b[at] < a[at] + a[size]
        for at, size in (("x", "width"), ("y", "height"))
    )


@pytest.mark.parametrize(
    ("game", "pile", "move"),
    [("klondike-3", "stock", "S"), ("canfield-3", "stock", "S"), ("freecell", "cellD", "6C-D")],
)
def test_the_busiest_pile_lies_under_the_chosen_thumb(visit, site, game, pile, move):
    player = visit(PHONE)
    table = player.practise(game, 31)
    width, height = PHONE["viewport"].values()
    x, y = table.slot(pile)
    assert x > width * 3 / 4
    assert y > height * 2 / 3
    player.press("Menu", "Settings")
    player.page.get_by_label("Playing hand").select_option("left")
    player.press("Close")
    assert table.slot(pile.replace("D", "A"))[0] < width / 4
    table.by_touch([move])
    assert stored(site, player) == [move]


@pytest.mark.parametrize("game", ["klondike-1", "freecell", "canfield-1", "canister"])
def test_sideways_neither_finish_nor_a_message_covers_a_card(visit, site, game):
    deal, line = short_win(game)
    player = visit(SIDEWAYS, player=site.new_player("Recliner"))
    table = resume(site, player, game, deal, line[:-2])
    cards = player.page.locator(".board-frame").bounding_box()
    table.by_touch(line[-2:-1])
    assert not overlap(player.control("Finish the game").bounding_box(), cards)
    player.press("Menu", "Undo to the start")
    player.sees("Back to the start")
    assert not overlap(player.page.locator(".message").bounding_box(), cards)


@pytest.mark.parametrize("game", ["klondike-1", "freecell", "canfield-1", "canister"])
def test_a_hint_covers_no_pile_on_any_screen(visit, site, game):
    deal, line = short_win(game)
    player = visit(PHONE, player=site.new_player("Asker"))
    page = player.page
    resume(site, player, game, deal, line[:10])
    player.press("Hint")
    player.sees("A game with a hint sets no best time")
    for width, height in (320, 568), (360, 640), (390, 844), (780, 360), (1366, 650):
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")
        message = page.locator(".message").bounding_box()
        assert message["y"] >= 0
        assert not any(
            overlap(message, pile.bounding_box()) for pile in page.locator(".pile").all()
        )


def test_the_draw_the_deal_number_and_four_racers_fit_on_any_phone(visit, site):
    people = [site.new_player(name) for name in ("Plucky Heron", "Gallant Magpie", "Al", "W" * 32)]
    race = site.new_race(people[0], "canfield-3", deal=1_234_567, seats=4)
    with ExitStack() as seats:
        for seat in [seats.enter_context(site.seated(race, person)) for person in people]:
            seat.play(["S"])
    player = visit(PHONE, player=people[0])
    page = player.page
    player.open(f"/r/{race}").table.wait_for_deal()
    expect(page.locator(".table-head")).to_contain_text("Draw 3")
    expect(page.locator(".deal-number")).to_have_text("#1234567")
    expect(page.locator(".rivals progress")).to_have_count(4)
    for width, height in (320, 568), (360, 700), (780, 360):
        page.set_viewport_size({"width": width, "height": height})
        assert page.locator(".table-head").evaluate(_CLIPPED, "h1, .caption") == []
        assert page.locator(".rivals").evaluate(_CLIPPED, "progress, .score") == []
