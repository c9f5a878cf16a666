"""The home page with no network."""

from playwright.sync_api import expect

from tests.browser.pocket import Line, wait_until_kept
from tests.browser.visitor import PHONE


def test_it_offers_practice_and_the_devices_games_until_the_server_is_back(visit, site):
    with Line(site.server.port) as line:
        player = site.new_player("Commuter")
        phone = visit(PHONE, url=line.url, player=player, service_workers="allow")
        wait_until_kept(phone.open("/"))
        phone.press("Practice")
        phone.table.wait_for_deal()
        phone.open("/robots.txt")  # So that no request is under way, to be logged as an error.
        line.fail("cut")
        phone.open("/").sees("You are offline")
        expect(phone.control("Race now")).to_have_count(0)
        expect(phone.control("Host a tournament")).to_have_count(0)
        phone.press("Choose a deal")
        phone.page.get_by_label("Deal number or link").fill("144")
        phone.press("Deal")
        phone.table.wait_for_deal()
        phone.table.by_touch(["AH-F"])
        rows = phone.open("/").page.get_by_role("list", name="Unfinished games").locator(".detail")
        expect(rows).to_have_text(["Offline practice · 1/52 home", "Practice · 0/52 home"])

        line.mend()
        expect(phone.control("Race now")).to_be_visible()
        expect(rows).to_have_text(["Offline practice · 1/52 home", "Practice · no moves yet"])
        phone.control("Dismiss").first.click()
        with phone.page.expect_response("**/api/me/offline-games"):
            phone.press("Resign")
        expect(rows).to_have_text(["Practice · no moves yet"])
        phone.open("/robots.txt")
