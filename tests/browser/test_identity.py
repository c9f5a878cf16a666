"""Who a browser plays as, when its storage or its account goes."""

from playwright.sync_api import expect

BLOCK_STORAGE = """for (const name of ["localStorage", "sessionStorage"]) {
    Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError") } });
}"""


def test_a_player_comes_back_after_the_browser_erases_its_storage(visit):
    visitor = visit().open("/")
    visitor.press("Race a friend")
    visitor.sees("Players (1 of 2)")
    player = visitor.player
    visitor.until(visitor.context.cookies, "the recovery cookie")
    assert visitor.page.evaluate("document.cookie") == ""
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


def test_a_private_link_survives_a_full_stop_and_a_reload(visit, site):
    account = site.new_player("Traveller")
    visitor = visit().open(f"/link/#{account['token']}).")
    visitor.sees("This device will play as Traveller")
    visitor.page.reload()
    visitor.press("Use this player")
    expect(visitor.page).to_have_url(f"{site.url}/me")
    assert visitor.player == account


def test_with_storage_and_cookies_blocked_a_host_stays_the_host(visit, site):
    visitor = visit()
    visitor.page.add_init_script(BLOCK_STORAGE)
    visitor.page.route("**/api/recovery", lambda route: route.fulfill(json={"player": None}))
    visitor.open("/").press("Race a friend")
    visitor.sees("Players (1 of 2)")
    visitor.sees("This browser blocks storage")
    race = visitor.race_id
    visitor.page.reload()
    visitor.sees("Players (1 of 2)")
    visitor.page.get_by_role("link", name="Saratoga home").click()
    visitor.sees(f"Playing as {site.race(race)['players'][0]['name']}")
    visitor.press("Continue")
    expect(visitor.control("Add easy bot")).to_be_visible()
    visitor.page.go_back()
    visitor.sees("Playing as")
    assert len(site.race(race)["players"]) == 1
