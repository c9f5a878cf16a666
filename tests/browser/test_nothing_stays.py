"""Once a player has left a device, in whichever way, none of its stores has anything of theirs."""

import pytest
from playwright.sync_api import expect

from tests.browser.pocket import all_that_is_stored, wait_until_kept

SIGN_OUT_ELSEWHERE = ("Sign out everywhere else", "Sign out the others")


def in_another_tab(visitor, path, *labels):
    tab = visitor.context.new_page()
    tab.goto(path)
    for label in labels:
        tab.get_by_role("button", name=label, exact=True).click()
    return tab


@pytest.mark.parametrize("how", ["deleted", "signed out", "signed out from afar", "replaced"])
def test_no_store_keeps_a_name_an_id_a_token_or_a_game(line, visit, site, how):
    account = site.new_player("Zebulon Quist")
    visitor = visit(url=line.url, player=account, service_workers="allow")
    visitor.tolerate("status of 401|WebSocket connection|net::ERR_")
    visitor.open("/").table.prefer(fourColour=True)
    wait_until_kept(visitor)
    line.fail("cut")
    visitor.practise("klondike-1", 144).by_keyboard(["AH-F"])
    offline_game = visitor.page.url.rsplit("/", 1)[1]
    line.mend()
    table = visitor.practise("klondike-1", 144)
    table.by_keyboard(["AH-F"])
    table.wait_until_saved()
    visitor.page.reload()
    table.wait_for_deal()
    private = [account["name"], account["id"], account["token"], visitor.race_id, offline_game]

    def found(page):
        stored = all_that_is_stored(page)
        return [each for each in private if each in stored]

    assert found(visitor.page) == private
    tabs = [visitor.page]
    if how == "deleted":
        tabs.append(in_another_tab(visitor, "/me", "Delete", "Delete for good"))
    elif how == "signed out":
        tabs.append(in_another_tab(visitor, "/me", "Sign out here", "Yes, sign out", "Go on"))
    elif how == "replaced":
        link = site.call("POST", "/api/me/link", player=site.new_player("Other"))["url"]
        path = link[link.index("/link") :]
        tabs.append(in_another_tab(visitor, path, "Use this player", "Go on"))
    else:
        visit(player=account).open("/me").press(*SIGN_OUT_ELSEWHERE)
    for tab in tabs[1:]:
        expect(tab.locator(".hero, .profile").or_(tab.get_by_text("No games yet"))).to_be_visible()
    visitor.until(lambda: not found(visitor.page), "the stores to be emptied")
    # A table stores more as it closes. No script of the site's runs at this address.
    for tab in tabs:
        tab.goto("/robots.txt")
        assert found(tab) == []
    assert "fourColour" in all_that_is_stored(visitor.page)
