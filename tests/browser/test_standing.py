"""Newcomers' marks, the switch that leaves them out, provisional ratings and reports from rows."""

import re

from playwright.sync_api import expect

from saratoga._players.store import keys
from tests.browser.test_progress import GAME, quick_match, win_after
from tests.browser.visitor import PHONE

SWITCH = "Established players only"


def rows(visitor, table):
    return visitor.page.get_by_role("table", name=table).locator("tbody tr")


def test_newcomers_are_marked_and_can_be_left_out(timed_visit, timed_site):
    site = timed_site
    fast, me, regular = map(site.new_player, ("Fast", "Me", "Regular"))
    for seconds, player in enumerate((fast, me), 100):
        win_after(site, site.ranked_race("daily", GAME, player), player, seconds)
    visitor = timed_visit(PHONE, player=me).open(f"/leaderboard/{GAME}")
    expect(rows(visitor, "Leaderboard")).to_have_text(
        [re.compile("^1Fast.*new"), re.compile("^2Me")]
    )
    visitor.sees("three different days")
    visitor.page.get_by_label(SWITCH).check()
    visitor.sees("No established player has a place here")
    visitor.sees("You would be 1st among established players")

    site.redis.client.hset(keys.player(regular["id"]), "established", 1)
    win_after(site, site.ranked_race("daily", GAME, regular), regular, 200)
    filtered = [re.compile(r"^\(1\)Me.*new"), re.compile("^1Regular(?!.*new)")]
    expect(rows(visitor, "Leaderboard")).to_have_text(filtered)
    visitor.press("Month")
    expect(visitor.page.get_by_label(SWITCH)).to_be_checked()
    expect(rows(visitor, "Standings")).to_have_text([re.compile(r"^\(=1\)Me"), filtered[1]])
    visitor.page.get_by_label(SWITCH).uncheck()
    expect(rows(visitor, "Standings")).to_have_count(3)


def test_a_row_is_reported_in_two_taps_and_a_ban_corrects_the_chart(timed_visit, timed_site):
    site = timed_site
    cheat, me, moderator = map(site.new_player, ("Cheat", "Me", "Moderator"))
    site.redis.client.hset(keys.player(moderator["id"]), "moderator", 1)
    race = quick_match(site, cheat, me)
    visitor = timed_visit(PHONE, player=me).open(f"/ratings/{GAME}")
    expect(rows(visitor, "Ratings")).to_have_text([re.compile(r"1605\?"), re.compile(r"1395\?")])
    expect(visitor.control("Challenge, block or report")).to_have_count(1)
    visitor.press("Challenge, block or report Cheat", "Cheating")
    visitor.sees("Your report is with the moderators")
    [item] = site.call("GET", "/api/admin/queue", player=moderator)["items"]
    assert (item["kind"], item["player"]) == ("report", cheat["id"])
    expect(visitor.open(f"/player/{cheat['id']}").control("Report Cheat")).to_be_visible()

    site.call("POST", f"/api/admin/players/{cheat['id']}/ban", {"reason": "copies"}, moderator)
    visitor.open("/me").sees("From 1500 to 1395 in 1 match, and 1500 after a ruling.")
    visitor.open(f"/r/{race}").sees("Your opponent has been banned")


def test_a_row_can_be_reported_after_its_race_has_expired(timed_visit, timed_site):
    site = timed_site
    rude, me = map(site.new_player, ("Rude", "Me"))
    win_after(site, site.ranked_race("daily", GAME, rude), rude, 100)
    site.clock.skip(40 * 86_400)
    site.redis.client.delete(*site.redis.client.keys("*:race:*"))
    visitor = timed_visit(player=me).open(f"/leaderboard/{GAME}/2030-06-15")
    visitor.press("Challenge, block or report Rude", "An offensive name")
    visitor.sees("Your report is with the moderators")
    expect(visitor.control("Replay")).to_have_count(0)
