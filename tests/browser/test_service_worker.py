"""After one visit the site opens with no server, and with one it is as it was."""

from collections import Counter

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import INSECURE_HOST
from tests.browser.pocket import CACHES, all_that_is_stored, release_of, wait_until_kept
from tests.browser.tournaments import Cup
from tests.browser.visitor import PHONE


@pytest.fixture
def phone(line, visit):
    return visit(PHONE, url=line.url, service_workers="allow")


@pytest.mark.parametrize("fault", ["cut", "hang", 502])
def test_after_one_visit_the_site_opens_with_no_server_and_recovers(line, visit, site, fault):
    player = site.new_player("Commuter")
    phone = visit(PHONE, url=line.url, player=player, service_workers="allow")
    tournament = f"/t/{Cup.of(site, site.new_player('Host')).id}"
    wait_until_kept(phone.open(tournament))
    phone.open("/robots.txt")  # So that no request is under way, to be logged as an error.
    line.fail(fault)
    if fault == "cut":
        phone.open("/").sees("Solitaire is better as a race.")
        phone.open("/how/canister").sees("How to play")
        phone.open("/learn/klondike-1").sees("Step 1 of")
        for path in "/me", "/privacy", "/r/bcdfghjkmnpqrs", "/daily/canister", "/arena":
            phone.open(path).sees("No connection")
    phone.open(tournament).sees("No connection")
    expect(phone.control("Practise offline")).to_have_attribute("href", "/play/klondike-1")
    expect(phone.page.locator("#banners")).to_be_empty()
    line.mend()
    phone.sees("Friday cup")
    assert phone.player == player


def test_an_open_page_stops_trying_its_socket_until_the_server_is_back(line, visit, site):
    phone = visit(url=line.url, player=site.new_player("Reader"), service_workers="allow")
    wait_until_kept(phone.open("/how/canister"))
    seen = []
    phone.page.on("websocket", lambda _: seen.append("socket"))
    phone.page.on("request", lambda request: seen.append(request.url.rsplit("?")[-1]))
    line.fail(504)
    phone.until(lambda: seen[-2:] == ["probe"] * 2, "probes with no socket between them")
    line.asked.clear()
    line.mend()
    phone.until(lambda: "/ws/inbox" in line.asked, "the inbox's socket")


def test_a_page_that_comes_late_is_shown_when_it_comes(phone, line):
    wait_until_kept(phone.open("/how/canister"))
    line.delay_s = 1.8  # Each way, which is more than the worker waits for.
    phone.open("/privacy").sees("No connection")
    expect(phone.page.locator("html:not([data-kept]) h1")).to_have_text("Privacy")


def test_it_waits_for_the_page_and_downloads_nothing_twice(phone, site, line):
    host = site.new_player("Zebulon Quist")
    phone.open(f"/r/{(race := site.new_race(host, 'canister'))}").sees("Zebulon Quist")
    kept = wait_until_kept(phone)
    assert line.asked.index("/service-worker.js") > line.asked.index(f"/api/races/{race}")
    static = f"/static/{release_of(phone)}/"
    assert sorted(path.removeprefix(static) for path in kept) == [
        *("/api/deals", "/api/site", "/offline-shell", "backs/lattice.svg", "css/main.css"),
        *("icon-alert.svg", "icon.svg", "icons/192.png"),
        *("js/first-paint.js", "js/main.js", "js/recover.js"),
    ]
    assert "Zebulon" not in all_that_is_stored(phone.page)
    site.call("PATCH", "/api/me", {"name": "Renamed Host"}, host)
    assert "Renamed Host" in phone.page.reload().text()
    phone.sees("Renamed Host")
    asked = Counter(path for path in line.asked if path.startswith(("/static", "/api/deals")))
    assert set(asked.values()) == {1}
    assert line.asked.count(f"/r/{race}") == 2


def test_it_keeps_one_language_and_follows_a_change(phone, line):
    wait_until_kept(phone.open("/"))
    kept = wait_until_kept(phone.open("/how/canister?lang=ar"))
    assert [path.rsplit("/")[-1] for path in kept if "js/main" in path] == ["main.ar.js"]
    line.fail("cut")
    expect(phone.open("/me").page.locator("html[lang=ar][dir=rtl] .notice")).to_be_visible()


def test_a_cache_that_the_browser_has_dropped_is_filled_again(phone):
    wait_until_kept(phone.open("/how/canister"))
    phone.page.evaluate("caches.keys().then(([name]) => caches.delete(name))")
    assert phone.page.evaluate(CACHES) == {}
    wait_until_kept(phone.open("/"))


def test_plain_http_has_no_worker_and_plays_as_ever(line, visit):
    guest = visit(url=f"http://{INSECURE_HOST}:{line.port}", service_workers="allow")
    table = guest.practise("klondike-1", 144)
    assert guest.page.evaluate("[navigator.serviceWorker, window.caches]") == [None, None]
    table.by_keyboard(["AH-F"])
    guest.page.wait_for_timeout(1200)  # By when a worker would have been asked for.
    guest.page.reload()
    expect(guest.page.locator('.card[data-card="AH"][data-pile="H"]')).to_be_visible()
    assert not {"/service-worker.js", "/api/deals"} & set(line.asked)
