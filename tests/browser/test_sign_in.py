"""Passkeys, the recovery code, and signing out, as a player meets them."""

import pytest
from playwright.sync_api import expect

from saratoga._players.store import keys
from tests.browser.account_tour import Authenticator, named
from tests.browser.test_identity import BLOCK_STORAGE
from tests.browser.visitor import PHONE

SIGN_OUT = "Sign out everywhere else", "Sign out the others"
SIGNED_OUT = "This device has been signed out"


def get_code(visitor):
    visitor.press("Get a recovery code")
    return visitor.page.locator("dialog .code-signs").inner_text()


def type_code(visitor, code):
    visitor.page.get_by_role("textbox").fill(code)
    visitor.press("Sign in with the code")


def test_a_passkey_signs_in_on_a_new_device_until_it_is_removed(visit, site):
    account = site.new_player("Keeper")
    old = visit(url=named(site), player=account).open("/me")
    old_keys = Authenticator(old)
    old.press("Add a passkey")
    old.sees("Passkey made on Linux")
    old.press("Add a passkey")
    old.sees("already has a passkey")

    new = visit(PHONE, url=named(site)).open("/")
    new_keys = Authenticator(new)
    new.press("Sign in", "Sign in with a passkey")
    new.sees("No passkey was used")
    new_keys.add(*old_keys.passkeys())
    new.press("Sign in with a passkey")
    new.sees("Recent races")
    assert new.player["id"] == account["id"] and new.player["token"] != account["token"]

    old.open("/me").press("Remove Passkey")
    old.press("Remove")
    old.sees("a way to sign in again")
    new.tolerate("status of 404")
    new.open("/link").press("Sign in with a passkey")
    new.sees("That passkey no longer works")


def test_a_printed_code_signs_in_where_there_are_no_passkeys(visit, site):
    account = site.new_player("Careful")
    old = visit(player=account).open("/me")
    old.sees("Passkeys need an https address")
    expect(old.control("Add a passkey")).to_have_count(0)
    code = get_code(old)
    old.page.emulate_media(media="print")
    on_paper = old.page.locator("body").inner_text()
    assert all(text in on_paper for text in (code, "Careful", f"{site.url}/link"))
    assert "Recent races" not in on_paper and "Leaderboard" not in on_paper

    new = visit(player=site.new_player("Other")).open("/me")
    new.tolerate("status of 400")
    new.press("Sign in as someone else")
    type_code(new, code[:-1])
    new.sees("That has 19")
    type_code(new, code.lower().replace("-", " ").replace("0", "o"))
    new.sees("It replaces Other")
    assert new.player["name"] == "Other"
    new.press("Use this player")
    new.sees("Recent races")
    assert new.player["id"] == account["id"]
    new.press("Sign out here", "Yes, sign out")
    new.sees("Same cards, same moment")
    new.open("/me").sees("No games yet")


def test_signing_out_elsewhere_spares_this_devices_game_and_tells_the_other(visit, site):
    account = site.new_player("Owner")
    owner, other = visit(player=account), visit(player=account)
    other.tolerate("status of 401")
    owner.tolerate("status of 401")
    get_code(other.open("/me"))
    other.practise("klondike-1", 5)
    table = owner.practise("klondike-1", 7)
    table.by_keyboard(["S"])
    profile = owner.context.new_page()
    profile.goto("/me")
    profile.get_by_role("button", name=SIGN_OUT[0]).click()
    expect(profile.get_by_role("checkbox", name="Recovery code")).not_to_be_checked()
    profile.get_by_role("button", name=SIGN_OUT[1]).dblclick()
    table.by_keyboard(["S", "S"])
    expect(profile.get_by_text("a way to sign in again")).to_be_visible()
    owner.until(lambda: len(owner.stored_moves(site)) == 3, "every move")
    assert owner.player["token"] != account["token"]
    expect(owner.page.locator(".banner")).to_have_count(0)

    other.sees(SIGNED_OUT)
    other.open("/play/klondike-1").sees("Your account and its games are still there")
    assert other.page.evaluate("localStorage.getItem('saratoga.identity')") is None
    other.page.get_by_role("button", name="Play as someone new").first.click()
    other.practise("klondike-1", 5)
    assert other.player["id"] != account["id"]


@pytest.mark.parametrize("arrives", [True, False])
def test_a_lost_answer_does_not_lock_the_owner_out(visit, site, arrives):
    account = site.new_player("Owner")
    owner = visit(player=account).open("/me")
    owner.tolerate("status of 401|ERR_FAILED")
    owner.page.route("**/api/me/token", lambda route: (arrives and route.fetch(), route.abort()))
    owner.press(*SIGN_OUT)
    owner.sees("No answer came")
    owner.open("/me").sees("Recent races")
    assert (owner.player["token"] != account["token"]) == arrives
    owner.until(lambda: owner.player["token"] in str(owner.context.cookies()), "the cookie")


def test_with_only_a_cookie_the_caller_stays_and_the_other_is_told(visit, site):
    account = site.new_player("Owner")
    owner, other = visit(player=account).open("/"), visit(player=account).open("/")
    for visitor in owner, other:
        visitor.until(lambda v=visitor: account["token"] in str(v.context.cookies()), "the cookie")
    other.page.evaluate("localStorage.clear()")
    owner.page.add_init_script(BLOCK_STORAGE)
    owner.open("/me").press(*SIGN_OUT)
    owner.until(lambda: account["token"] not in str(owner.context.cookies()), "the new cookie")
    owner.open("/me").sees("Recent races")
    other.open("/").sees(SIGNED_OUT)


def test_a_spectator_who_is_signed_out_is_told_and_goes_on_watching(visit, site):
    account, host = site.new_player("Watcher"), site.new_player("Host")
    race = site.new_race(host, "klondike-1")
    watcher = visit(player=account).open(f"/watch/{race}")
    watcher.tolerate("status of 401")
    watcher.sees("1 watching")
    site.call("POST", "/api/me/token", player=account)
    watcher.sees(SIGNED_OUT)
    with site.seated(race, site.new_player("Guest")):
        watcher.sees("2 of 2 seated")


def test_a_tournament_tells_an_entrant_who_was_signed_out_while_away(visit, site):
    account = site.new_player("Entrant")
    cup = site.call("POST", "/api/tournaments", {"name": "Plate", "games": ["klondike-1"]}, account)
    entrant = visit(player=account).open("/how/klondike-1")
    entrant.until(lambda: entrant.page.evaluate("localStorage['saratoga.recoverable']"))
    site.call("POST", "/api/me/token", player=account)
    entrant.open(f"/t/{cup['id']}").sees(SIGNED_OUT)
    entrant.sees("Plate")


def test_a_moderator_has_a_way_to_the_console_and_a_locked_name_is_explained(visit, site):
    account = site.new_player("Steward")
    visitor = visit(player=account).open("/me")
    visitor.sees("Recent races")
    expect(visitor.control("Moderation")).to_have_count(0)
    site.redis.client.hset(keys.player(account["id"]), mapping={"moderator": 1, "name-locked": 1})
    visitor.open("/me").sees("A moderator chose this name")
    expect(visitor.control("Moderation")).to_have_attribute("href", "/admin")
    expect(visitor.control("Change your name")).to_have_count(0)
