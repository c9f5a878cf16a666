"""Playing alone, and the settings and account that go with it."""

import re

import pytest
from playwright.sync_api import expect

from saratoga_engine import Game, hint, solve
from tests.browser.outsiders import short_win

TYPED_1234 = [
    *["1234", "#1234", " 1,234 ", "1 234", "1\u202f234", "1.234", "1’234", "001234"],
    *["１２３４", "＃１，２３４", "١٢٣٤", "१२३४", "Deal #1234", "\u200e1234\n"],
    *['"1234"', "(#1234)", "1234.", "№ 1234", "1234.0", "1\u00a0234"],
]
MISTYPED = {
    "": "Type a deal number",
    "0": "start at 1",
    "-5": "never negative",
    "12.5": "whole number",
    "12O4": "“O” is not one",
    "1e5": "“e” is not one",
    "1.23457E+15": "may have rounded",
    "12 34 5": "grouped oddly",
    "9007199254740992": "too large",
    "https://example.org/r/abc": "no deal number",
    "https://example.org/play/klondike/3": "no game of ours",
}


def test_typed_numbers(visit):
    page = visit().open("/").page

    def read(text):
        script = """async (text) => {
            const root = document.querySelector("script[type=module]").src;
            return (await import(new URL("lib/deal-number.js", root))).readDealNumber(text);
        }"""
        return page.evaluate(script, text)

    for text in TYPED_1234:
        assert read(text) == {"deal": 1234}, text
    assert read("9,007,199,254,740,991") == {"deal": 2**53 - 1}
    assert read("Try http://a.example/play/bucket/77.") == {"deal": 77, "game": "bucket"}
    assert read("http://a.example/play/bucket/1%20234?x=5") == {"deal": 1234, "game": "bucket"}
    assert read("1.000") == {"deal": 1000}
    for text, cause in MISTYPED.items():
        assert cause in read(text)["problem"], text


def test_a_typed_number_is_dealt_and_its_link_opens_the_same_cards(visit):
    player, friend = visit().open("/"), visit()
    player.press("More ways to play", "Choose a deal by number")
    field = player.page.get_by_label("Deal number or link")
    field.fill("12x")
    field.press("Enter")
    player.sees("“x” is not one")
    field.fill(" #1,234 ")
    field.press("Enter")
    player.table.wait_for_deal()
    player.table.shows("klondike-1", 1234)
    player.press("Menu", "Copy a link to this deal")
    player.sees("Link copied")
    friend.open(player.pasted()).table.wait_for_deal()
    friend.table.shows("klondike-1", 1234)
    friend.press("Menu", "Race a friend on this deal")
    friend.press("Add a bot: Easy", "I’m ready")
    friend.table.wait_for_deal()
    friend.table.shows("klondike-1", 1234)


def test_a_deal_with_no_known_win_says_so(visit):
    deal = next(n for n in range(1, 99) if solve("british-canister", n).verdict == "lost")
    player = visit()
    player.practise("british-canister", deal)
    player.sees(re.compile("impossible to win|No win is known"))


def test_continuing_restarting_and_dealing_again(visit):
    deal, line = short_win("canister")
    player = visit()
    table = player.practise("canister", deal)
    table.by_mouse(line[:6])
    table.wait_until_saved()
    first = player.race_id
    player.open("/").press("Continue")
    table.wait_for_deal()
    table.shows("canister", deal, line[:6])
    player.press("Menu", "Restart this deal", "Restart")
    expect(player.page).not_to_have_url(re.compile(first))
    table.wait_for_deal()
    table.shows("canister", deal)
    player.press("New deal")
    caption = player.page.locator(".table .caption")
    expect(caption).to_have_text(re.compile(rf"^Practice · #(?!{deal} )\d+ · Easy$"))
    table.wait_for_deal()
    expect(player.open("/").control("Continue")).to_have_count(1)


def test_a_hint_highlights_its_move_and_gives_a_reason(visit):
    deal, _ = short_win("canister")
    advice = hint(Game("canister", deal).seen())
    player = visit()
    table = player.practise("canister", deal)
    player.press("Hint")
    player.sees(advice.reason)
    expect(player.page.locator(f'.hinted[data-card="{advice.move[:2]}"]')).to_be_visible()
    expect(player.page.locator(".hinted-place")).to_have_count(1)
    table.by_mouse([advice.move])
    expect(player.page.locator(".hinted, .hinted-place")).to_have_count(0)


def test_a_hint_reports_a_dead_end(visit):
    deal = next(n for n in range(1, 9999) if not Game("bucket", n).legal_moves())
    player = visit()
    player.practise("bucket", deal)
    player.press("Hint")
    player.sees(hint(Game("bucket", deal).seen()).reason)


@pytest.mark.animated
def test_settings_take_effect_and_are_remembered(visit):
    player = visit().open("/")
    page = player.page
    page.get_by_role("button", name="Settings").click()
    page.get_by_label("Theme").select_option("dark")
    for switch in "Four-colour deck", "Reduce motion", "Sound":
        page.get_by_label(switch).check()
    deal, line = short_win("canister")
    page.add_init_script("""{
        const start = OscillatorNode.prototype.start;
        OscillatorNode.prototype.start = function (when) {
            window.sounded = true;
            start.call(this, when);
        };
    }""")
    player.practise("canister", deal).by_mouse(line[:2])
    expect(page.locator("html")).to_have_css("color-scheme", "dark")
    expect(page.locator(".card").first).to_have_css("transition-duration", "0s")
    inks = page.locator(".face").evaluate_all("all => all.map(f => getComputedStyle(f).color)")
    assert len(set(inks)) == 4
    assert page.evaluate("window.sounded")


def test_a_newcomer_has_a_name_that_they_can_change(visit):
    player = visit().open("/")
    player.sees(re.compile(r"Playing as \w+ \w+"))
    player.tolerate("status of 400")
    player.press("Change your name")
    field = player.page.get_by_role("textbox", name="Name")
    field.fill("\u200b")
    player.press("Save")
    player.sees("at least one visible character")
    field.fill(" Zoe\u0308\u00a0 🎴 ")
    player.press("Save")
    player.sees("Playing as Zoë 🎴")
    player.press("Race a friend")
    expect(player.page.locator(".seats")).to_contain_text("Zoë 🎴")


def test_a_private_link_carries_a_player_to_another_device_until_they_are_deleted(visit, site):
    account = site.new_player("Traveller")
    laptop, phone = visit(player=account).open("/me"), visit()
    laptop.press("Use on another device")
    link = laptop.page.get_by_role("textbox", name="Private link").input_value()
    assert link.startswith(f"{site.url}/link#") and account["token"] not in link
    assert laptop.page.get_by_role("img", name="QR code").evaluate("i => i.decode().then(() => 1)")
    visit().open(link).sees("This device will play as Traveller")
    phone.open(link.upper()).sees("This device will play as Traveller")
    phone.press("Use this player")
    phone.sees("Recent races")
    assert phone.player == account
    phone.press("Delete", "Delete for good")
    expect(phone.page).to_have_url(f"{site.url}/")
    laptop.tolerate("status of 40[14]")
    laptop.page.reload()
    laptop.sees("No games yet")
    laptop.open(link).sees("This link doesn’t work")
