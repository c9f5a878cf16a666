"""The last move, and what follows it."""

import pytest
from playwright.sync_api import expect

from tests.browser.outsiders import short_win
from tests.browser.table import resume
from tests.browser.visitor import PHONE
from tests.browser.wiretap import Wiretap

pytestmark = pytest.mark.animated

# Counts the cards that are sent on a flight, however soon it is over.
_COUNT_FLIGHTS = """{
    window.flights = 0;
    const animate = Element.prototype.animate;
    Element.prototype.animate = function (frames, timing) {
        window.flights += timing.duration > 1000;
        return animate.call(this, frames, timing);
    };
}"""


def reach_the_last_move(site, player):
    """Leaves `player` at a table that offers to finish."""
    deal, line = short_win("canister")
    resume(site, player, "canister", deal, line[:-1])


def test_finishing_stops_the_clock_before_the_server_answers(visit, site):
    player = visit(player=site.new_player("Closer"))
    player.page.clock.install()
    tap = Wiretap(player.page)
    reach_the_last_move(site, player)
    clock = player.page.get_by_role("timer")
    tap.held = []
    player.press("Finish the game")
    stopped_at = clock.inner_text()
    player.page.clock.run_for(2000)
    assert clock.inner_text() == stopped_at
    expect(player.page.locator(".counts")).to_contain_text("52 home")
    tap.release()
    player.sees("You won!")


@pytest.mark.parametrize(("motion", "flights"), [("no-preference", 52), ("reduce", 0)])
def test_a_win_is_celebrated_unless_motion_is_reduced(visit, site, motion, flights):
    player = visit(player=site.new_player("Reveller"), reduced_motion=motion)
    player.page.add_init_script(_COUNT_FLIGHTS)
    reach_the_last_move(site, player)
    player.press("Finish the game")
    player.sees("You won!")
    assert player.page.evaluate("flights") == flights


def test_a_stray_tap_does_not_press_the_result_that_opens_under_it(visit, site):
    player = visit(PHONE, player=site.new_player("Drummer"), reduced_motion="reduce")
    page = player.page
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    reach_the_last_move(site, player)
    player.table.by_touch(["FINISH"])
    player.sees("You won!")
    review = page.get_by_role("link", name="Review", exact=True)
    takes_taps = """link => {
        const { x, y, width, height } = link.getBoundingClientRect();
        return document.elementFromPoint(x + width / 2, y + height / 2) === link;
    }"""
    assert not review.evaluate(takes_taps)
    page.clock.run_for(1000)
    assert review.evaluate(takes_taps)
