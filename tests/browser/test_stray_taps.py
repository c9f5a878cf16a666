"""One tap too many destroys nothing."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.outsiders import short_win
from tests.browser.table import resume, stored
from tests.browser.test_connection import UNREACHABLE
from tests.browser.test_phone_table import SIDEWAYS
from tests.browser.visitor import DESKTOP, PHONE
from tests.support.proxy import Proxy

pytestmark = pytest.mark.animated

GAME = "canister"
DEVICES = {"desktop": DESKTOP, "phone": PHONE, "sideways": SIDEWAYS}


def middle(control):
    box = control.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


@pytest.mark.parametrize("device", DEVICES)
def test_a_second_press_on_undo_undoes_and_one_on_finish_leaves_the_win(visit, site, device):
    deal, line = short_win(GAME)
    player = visit(DEVICES[device], player=site.new_player("Drummer"), reduced_motion="reduce")
    table, race = resume(site, player, GAME, deal, line[:-3]), player.race_id
    table.by_keyboard(line[-3:-1])
    finish = middle(player.control("Finish the game"))
    table.tap_at_times(middle(player.control("Undo")), 0, 0.15)
    assert stored(site, player) == [*line[:-1], "U", "U"]
    table.by_keyboard(line[-3:-1])
    # The last is too late to be part of a double tap.
    table.tap_at_times(finish, 2, 2.15, 4)
    player.sees("You won!")
    table.tap_at_times(finish, 6)
    expect(player.page.locator(".tools").get_by_role("button")).to_have_text(
        ["Undo", "Result", "Menu"]
    )
    assert player.race_id == race


def test_the_rest_of_a_double_tap_reaches_neither_a_new_dialog_nor_the_cards_under_an_old(
    visit, site
):
    player = visit(PHONE)
    page, table = player.page, player.practise("klondike-1", 144)
    table.tap_at_times(middle(player.control("Menu")), 0, 0.2, 0.4)
    expect(page.locator("dialog[open]")).to_have_count(1)
    page.keyboard.press("Escape")
    player.press("I’m stuck")
    table.tap_at_times(table.slot("stock"), 2, 2.2)  # The first closes it, by its backdrop.
    expect(page.locator("dialog")).to_have_count(0)
    assert stored(site, player) == []
    table.tap_at_times(table.slot("stock"), 4, 4.2)
    assert stored(site, player) == ["S", "S"]


def test_offline_nothing_on_the_table_leads_to_the_browsers_error_page(visit, site):
    with Proxy(site.server.port) as proxy:
        player = visit(url=proxy.url)
        player.tolerate(f"{UNREACHABLE}|/api/site")
        page, table = player.page, player.practise("klondike-1", 144)
        address = page.url
        player.press("Menu", "Choose a deal")
        proxy.refusing = True
        proxy.cut()
        player.sees("Reconnecting…")
        page.get_by_label("Deal number or link").fill("7")
        page.keyboard.press("Enter")
        player.sees("The server cannot be reached")
        player.press("Close", "Menu", "Choose a deal")
        player.sees("That needs a connection")
        player.press("Menu", "Learn it", "Home", "Close", "Saratoga home")
        player.sees("That needs a connection")
        proxy.refusing = False
        table.by_keyboard(["S"])
        assert stored(site, player) == ["S"]
        assert page.url == address
        player.press("Menu", "Home")
        expect(page).to_have_url(re.compile(r":\d+/$"))
        page.close()
