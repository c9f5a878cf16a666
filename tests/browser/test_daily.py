import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.rig import running_site

pytestmark = pytest.mark.own_site


def start_daily(visitor, game):
    visitor.tolerate(r"status of 503.*/api/daily/")
    visitor.open(f"/daily/{game}").sees("one attempt")
    visitor.sees("one hour")
    visitor.press("Start the clock")
    visitor.table.wait_for_deal()


def test_a_daily_win_appears_on_the_leaderboard_live(visit, site):
    player, onlooker = visit(), visit().open("/leaderboard/canister")
    onlooker.sees("No wins yet today")
    onlooker.sees(re.compile(r"Next deal in \d"))
    start_daily(player, "canister")
    deal, line = site.deal_of(player.race_id), site.line_for(player.race_id)
    player.table.by_mouse(line)
    player.sees("You are 1st of 1")
    time = player.page.locator(".results .stat strong").first.inner_text()
    row = re.compile(rf"1{player.player['name']} #\w+new{time}{len(line)}")
    expect(onlooker.page.locator("tbody tr")).to_have_text([row])
    onlooker.sees("timed to the millisecond")
    onlooker.sees("1 win, by minutes taken")

    player.press("Copy my result")
    player.sees("Result copied")
    shared = player.pasted()
    assert f"Won in {time}" in shared and "1st of 1" in shared
    assert str(deal) not in shared and player.race_id not in shared
    player.press("Leaderboard")
    expect(player.page.locator("tr.mine")).to_have_text(row)
    expect(player.open("/me").page.locator(".stats")).to_contain_text("1 day streak")


def test_a_failed_daily_offers_a_retry_that_keeps_the_number_secret(visit, site):
    player = visit()
    start_daily(player, "canfield-1")
    attempt = player.race_id
    player.press("I’m stuck", "Cancel")
    player.table.by_keyboard(["S"])
    player.press("I’m stuck", "Resign")
    expect(player.page.locator(".results .stats")).to_contain_text("1 card home")
    expect(player.control("Leaderboard")).to_be_visible()
    player.press("Try again, unranked")
    player.sees("Unranked retry")
    deal = site.deal_of(attempt)
    player.table.shows("canfield-1", deal)
    player.press("Menu")
    expect(player.control("Copy a link")).to_have_count(0)
    assert str(deal) not in player.page.content()
    visit().open(f"/r/{player.race_id}").sees("someone else’s daily")


def test_a_daily_hint_warns_first_and_stays_assisted(visit, site):
    player = visit()
    start_daily(player, "canfield-3")
    player.press("Hint")
    player.sees("marked “assisted”")
    player.press("Cancel")
    assert not site.race(player.race_id)["players"][0]["assisted"]
    player.press("Hint", "Show the hint")
    expect(player.page.locator(".hinted").first).to_be_visible()
    player.page.reload()
    player.sees("· assisted")
    player.press("Hint")
    expect(player.page.locator(".hinted").first).to_be_visible()


def test_the_page_shuffles_until_a_ranked_deal_is_ready(visit):
    player = visit()
    player.tolerate("status of 503")
    busy = json.dumps({"code": "unavailable", "message": "Shuffling."})
    player.page.route("**/api/daily/*", lambda route: route.fulfill(status=503, body=busy))
    player.open("/daily/canfield-1").sees("Shuffling…")
    player.page.unroute("**/api/daily/*")
    player.sees("one attempt")


def test_the_leaderboard_pages_and_always_shows_ones_own_row(visit, site):
    players = [site.new_player(f"Entrant {n}") for n in range(52)]
    for player in players:
        site.win(site.ranked_race("daily", "british-canister", player), player)
    entries = site.call("GET", "/api/leaderboard/british-canister/today?limit=60")["entries"]
    last = next(player for player in players if player["id"] == entries[-1]["player"])
    reader = visit(player=last).open("/leaderboard/british-canister")
    ranks = reader.page.locator("tbody .rank")
    expect(ranks).to_have_text([*map(str, range(1, 51)), "52"])
    reader.page.get_by_role("link", name="Next", exact=True).click()
    expect(ranks).to_have_text(["51", "52"])
    reader.open("/leaderboard/british-canister?page=9").sees("Page 2 of 2")
    expect(ranks).to_have_text(["51", "52"])
    reader.press("Previous day")
    reader.sees("No wins on this day")


def test_a_closed_day_shows_its_number_and_replays(timed_visit, timed_site):
    winner = timed_site.new_player("Yesterday")
    timed_site.win(attempt := timed_site.ranked_race("daily", "canister", winner), winner)
    deal = timed_site.deal_of(attempt)
    timed_site.clock.set("2030-06-16T01:00:00")
    reader = timed_visit().open("/leaderboard/canister/2030-06-17")
    reader.sees("This day is yet to come")
    reader.open("/leaderboard/canister/2030-06-15").sees(f"This was deal #{deal}")
    expect(reader.control("Replay")).to_have_attribute("href", f"/replay/{attempt}")
    reader.press("Play it unranked")
    reader.table.wait_for_deal()
    reader.table.shows("canister", deal)


def test_the_copied_result_has_the_rank_of_the_moment(timed_visit, timed_site):
    slow, quick = timed_site.new_player("Slow"), timed_site.new_player("Quick")
    race = timed_site.ranked_race("daily", "canister", slow)
    line = timed_site.line_for(race)
    with timed_site.seated(race, slow) as seat:
        seat.play([])
        timed_site.clock.skip(120)
        seat.play(line)
    reader = timed_visit(player=slow).open("/leaderboard/canister")
    reader.sees("You are 1st of 1")
    timed_site.win(timed_site.ranked_race("daily", "canister", quick), quick)
    reader.sees("You are 2nd of 2")
    reader.press("Copy my result")
    reader.sees("Result copied")
    assert "2nd of 2" in reader.pasted()


def test_an_impossibly_fast_win_is_held_and_the_player_is_told(visit):
    with running_site() as strict:
        cheat = strict.new_player("Too quick")
        strict.win(attempt := strict.ranked_race("daily", "canister", cheat), cheat)
        player = visit(url=strict.url, player=cheat).open(f"/r/{attempt}")
        player.sees("held for review")
        player.page.close()
