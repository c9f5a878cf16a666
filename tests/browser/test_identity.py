"""Who a browser plays as, when its storage or its account goes."""

import pytest
from playwright.sync_api import expect

BLOCK_STORAGE = """for (const name of ["localStorage", "sessionStorage"]) {
    Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError") } });
}"""


def test_a_player_comes_back_after_the_browser_erases_its_storage(visit):
    visitor = visit().open("/")
    visitor.press("Race a friend")
    visitor.sees("Players (1 of 2)")
    player = visitor.player
    visitor.until(lambda: player["token"] in str(visitor.context.cookies()), "the recovery cookie")
    assert player["token"] not in visitor.page.evaluate("document.cookie")
    visitor.page.evaluate("localStorage.clear()")
    visitor.page.reload()
    expect(visitor.control("I’m ready")).to_be_visible()
    assert visitor.player == player


def test_a_name_deleted_on_another_device_is_not_published_again(visit, site):
    account = site.new_player("Private Person")
    visitor = visit(player=account).open("/")
    visitor.sees("Playing as Private Person")
    visitor.tolerate("status of 401")
    site.call("DELETE", "/api/me", player=account)
    visitor.press("Race a friend")
    visitor.sees("Players (1 of 2)")
    visitor.sees("Your account is gone")
    assert site.race(visitor.race_id)["players"][0]["name"] != "Private Person"
    assert "Private Person" not in visitor.page.evaluate("JSON.stringify(localStorage)")
    visitor.page.get_by_role("button", name="Dismiss").click()
    visitor.page.reload()
    visitor.sees("Players (1 of 2)")
    expect(visitor.page.locator(".banner")).to_have_count(0)


def test_a_link_that_holds_a_key_survives_a_full_stop_and_a_reload(visit, site):
    account = site.new_player("Traveller")
    visitor = visit().open(f"/link/#{account['token']}).")
    visitor.sees("This device will play as Traveller")
    visitor.page.reload()
    visitor.press("Use this player")
    expect(visitor.page).to_have_url(f"{site.url}/me")
    assert visitor.player == account


def test_with_storage_blocked_the_cookie_keeps_a_host_the_host(visit, site):
    visitor = visit()
    visitor.page.add_init_script(BLOCK_STORAGE)
    visitor.open("/").press("Race a friend")
    visitor.sees("Players (1 of 2)")
    visitor.sees("This browser blocks storage")
    race = visitor.race_id
    visitor.page.reload()
    visitor.sees("Players (1 of 2)")
    visitor.page.get_by_role("link", name="Saratoga home").click()
    visitor.sees(f"Playing as {site.race(race)['players'][0]['name']}")
    visitor.press("Continue")
    expect(visitor.control("Add a bot: Easy")).to_be_visible()
    visitor.page.go_back()
    visitor.sees("Playing as")
    assert len(site.race(race)["players"]) == 1


def test_with_cookies_blocked_too_a_guest_can_join_and_play(visit, site):
    host, guest = site.new_player("Host"), visit()
    guest.page.add_init_script(BLOCK_STORAGE)
    guest.page.route("**/api/recovery", lambda route: route.fulfill(json={"player": None}))
    race = site.new_race(host, "klondike-1")
    with site.seated(race, host):
        guest.open(f"/r/{race}").press("Join")
        guest.sees("This browser blocks storage")
        guest.press("I’m ready")
        guest.table.wait_for_deal()
        guest.table.by_keyboard(["S"])
        guest.until(lambda: site.race(race)["players"][1]["move_count"] == 1)


def test_a_recovered_player_who_is_then_deleted_stays_deleted(visit):
    visitor = visit().open("/")
    visitor.press("Race a friend")
    visitor.sees("Players (1 of 2)")
    deleted = visitor.player
    visitor.until(lambda: deleted["token"] in str(visitor.context.cookies()), "the recovery cookie")
    visitor.page.evaluate("localStorage.clear()")
    visitor.tolerate("status of 401")
    visitor.open("/me").press("Delete", "Delete for good", "Race a friend")
    visitor.sees("Players (1 of 2)")
    assert visitor.player["id"] != deleted["id"]
    expect(visitor.page.locator(".banner")).to_have_count(0)


def test_a_saved_recovery_key_still_brings_a_player_to_a_new_browser(visit, site):
    account = site.new_player("Careful")
    new = visit().open("/me")
    new.press("Sign in")
    new.page.get_by_role("textbox").fill(f" {account['token']} ")
    new.press("Sign in with the code", "Use this player")
    new.sees("Recent races")
    assert new.player == account


@pytest.mark.parametrize("control", ["Change your name", "Use on another device"])
def test_a_profile_left_open_does_not_offer_a_deleted_name(visit, site, control):
    account = site.new_player("Private Person")
    visitor = visit(player=account)
    visitor.page.route_web_socket("**/ws/inbox", lambda _: None)  # Or the page is told at once.
    visitor.open("/me").sees("Recent races")
    visitor.tolerate("status of 401")
    site.call("DELETE", "/api/me", player=account)
    visitor.press(control)
    visitor.sees("No games yet")
    expect(visitor.page.locator("dialog")).to_have_count(0)
    visitor.press("Change your name")
    expect(visitor.page.get_by_role("textbox")).not_to_have_value("Private Person")
    assert "Private Person" not in visitor.page.content()


def test_a_profile_follows_a_deletion_in_another_tab(visit, site):
    visitor = visit(player=site.new_player("Private Person")).open("/me")
    other = visitor.context.new_page()
    other.goto("/me")
    expect(other.get_by_text("Recent races")).to_be_visible()
    visitor.tolerate("status of 401")
    visitor.press("Delete", "Delete for good")
    expect(other.get_by_role("heading", name="No games yet")).to_be_visible()
    expect(visitor.control("Race a friend")).to_be_visible()
