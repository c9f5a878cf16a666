"""A lone visitor's way from Race now, up the ladder, to the day's deal and the arena."""

import pytest
from playwright.sync_api import expect

from tests.browser.ladder_tour import GAME, lose_a_rung, win_a_rung

pytestmark = pytest.mark.own_site


@pytest.fixture
def player(visit):
    visitor = visit()
    visitor.tolerate(r"status of 503.*/api/(ladder|daily)/")
    return visitor


def follow(player, main_step):
    step = player.page.locator(".main-step")
    expect(step).to_have_text(main_step)
    step.click()


def test_each_result_moves_the_level_and_leads_on(player, site):
    win_a_rung(site, player.open(f"/match/{GAME}?now"))
    player.sees("Up 6 levels. You are a Contender!")
    follow(player, "Take on level 16")
    player.sees("Ladder, level 16")
    lose_a_rung(player)
    player.sees("Down 6 levels")
    follow(player, "Win it back")
    player.sees("Ladder, level 10")
    win_a_rung(site, player)
    follow(player, "Today’s deal")
    player.press("Start the clock")
    win_a_rung(site, player)
    expect(player.page.locator(".results .stats")).to_contain_text("1 day streak")
    expect(player.page.locator(".main-step")).to_have_attribute("href", "/arena")
    player.open("/me").sees("Level 14 · Contender")


def test_somebody_who_is_waiting_comes_before_the_next_rung(player, site):
    seeker = site.new_player("Seeker")
    with site.seated(match := site.ranked_race("match", GAME, seeker), seeker):
        lose_a_rung(player.open(f"/ladder/{GAME}"))
        follow(player, "Race a live opponent")
        player.sees("Quick match")
        assert player.race_id == match
