"""Reactions on the page, and the profile's choices of who can reach a player."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import DESKTOP, PHONE
from tests.support.people import DEAL, GAME, winning_line

NARROW_PHONE = PHONE | {"viewport": {"width": 320, "height": 568}}


@contextmanager
def lobby(site, visit, device=DESKTOP):
    """Ada's page, and Ben's socket."""
    me, rival = site.new_player("Ada"), site.new_player("Ben")
    race = site.new_race(me, GAME, deal=DEAL, seats=2, hints=True)
    with site.seated(race, rival) as ben:
        ada = visit(device, player=me).open(f"/r/{race}")
        expect(ada.control("Hello")).to_be_enabled()
        yield ada, ben


def start(visitor):
    visitor.press("I’m ready")
    visitor.table.wait_for_deal()
    expect(visitor.control("I’m stuck")).to_be_enabled()


def test_one_tap_sends_in_the_lobby_at_the_table_and_in_the_result(site, visit):
    with lobby(site, visit) as (ada, ben):
        ada.control("Hello").dblclick()
        ben.send("react", reaction="thanks")
        expect(ada.page.locator(".reactions-said p", has_text="Ben")).to_contain_text("Thanks")
        expect(ada.page.locator("#announcer")).to_contain_text("Ben: Thanks")
        heard = [ben.wait_for("reaction")]
        start(ada)
        ada.press("Good luck")
        heard.append(ben.wait_for("reaction"))
        ada.press("I’m stuck", "Resign")
        ben.send("resign")
        ada.sees("Rematch")
        ada.press("Well played")
        heard.append(ben.wait_for("reaction"))
    assert [each["reaction"] for each in heard] == ["hello", "good_luck", "well_played"]
    ada.sees("Nobody else is here just now.")
    expect(ada.control("Well played")).to_be_disabled()


@pytest.mark.parametrize("device", [DESKTOP, NARROW_PHONE], ids=["desktop", "phone"])
def test_at_the_table_it_moves_and_covers_no_card_and_is_spoken_seldom(site, visit, device):
    with lobby(site, visit, device) as (ada, ben):
        start(ada)
        area, bubble = ada.page.locator(".play-area"), ada.page.locator(".rivals .bubble")
        before = area.bounding_box()
        ben.play([])
        for reaction, words in (("hello", "Hello"), ("well_played", "Well played")):
            ben.send("react", reaction=reaction)
            expect(ada.page.locator(".rivals li", has_text="Ben")).to_contain_text(words)
        box = bubble.bounding_box()
        assert box["x"] + box["width"] <= before["x"] or box["y"] + box["height"] <= before["y"]
        expect(ada.page.locator("#announcer p", has_text="Ben: ")).to_have_text(["Ben: Hello"])
        ben.play(winning_line())
        expect(ada.control("Well played")).to_be_visible()
        assert area.bounding_box() == before


def test_muting_is_remembered_and_can_be_undone_in_the_settings(site, visit):
    with lobby(site, visit) as (ada, ben):
        ada.press("Mute reactions")
        ada.page.reload()
        ada.sees("Reactions are muted.")
        start(ada)
        ben.send("react", reaction="hello")
        ben.play(winning_line()[:20])
        expect(ada.page.locator(".rivals li", has_text="Ben")).not_to_contain_text("1/52")
        assert ada.page.locator(".bubble").count() == ada.control("Good luck").count() == 0
        ada.press("Menu", "Settings")
        ada.page.get_by_label("Mute other players’ reactions").uncheck()
        ada.press("Close", "Good luck")
        assert ben.wait_for("reaction")["reaction"] == "good_luck"
        ada.press("Menu", "Mute reactions")
        expect(ada.page.locator(".bubble")).to_have_count(0)


def test_against_a_bot_there_is_nobody_to_react_to(site, visit):
    me = site.new_player("Ada")
    ada = visit(player=me).open(f"/r/{site.new_race(me, GAME, deal=DEAL, bot='easy')}")
    start(ada)
    assert ada.control("Good luck").count() == 0
    ada.press("I’m stuck", "Resign")
    expect(ada.page.locator(".sheet .headline")).to_be_visible()
    assert ada.page.get_by_role("group", name="Reactions").count() == 0


def test_a_player_is_blocked_on_their_page_and_unblocked_in_the_profile(site, visit):
    me, rival = site.new_player("Ada"), site.new_player("Ben")
    ada = visit(player=me).open(f"/player/{rival['id']}")
    ada.press("Block Ben", "Block")
    ada.sees("Ben is blocked.")
    ada.page.reload()
    expect(ada.control("Unblock Ben")).to_be_visible()
    ada.open("/me").press("Unblock Ben")
    ada.sees("You can block a player from their page")
    assert site.call("GET", "/api/me/blocked", player=me) == {"blocked": []}


def test_a_switch_in_the_profile_shows_what_the_server_has(site, visit):
    me = site.new_player("Ada")
    ada = visit(player=me).open("/me")
    ada.page.get_by_label("Let them challenge me").uncheck()
    wanted = {"no_challenges": True, "unseen": False}
    ada.until(lambda: site.call("GET", "/api/me/preferences", player=me) == wanted)
    ada.page.reload()
    expect(ada.page.get_by_label("Let them challenge me")).not_to_be_checked()
    ada.tolerate("/api/me/preferences")
    ada.page.route("**/api/me/preferences", lambda route: route.abort())
    seen = ada.page.get_by_label("see that I am here")
    seen.click()
    expect(ada.page.locator("#toast")).to_be_visible()
    expect(seen).to_be_checked()
