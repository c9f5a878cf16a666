"""Histories, public profiles, ghost tables and the calendar."""

import json
import re
from datetime import date, timedelta

from playwright.sync_api import expect

from saratoga._daily.store import keys
from saratoga_engine import shipped_deals
from tests.browser.visitor import PHONE

GAME = "canister"


def win_after(site, race, player, seconds):
    line = site.line_for(race)
    with site.seated(race, player) as seat:
        seat.play([])
        site.clock.skip(seconds)
        seat.play(line)
    return race


def practise(site, player, deal, seconds):
    return win_after(site, site.new_race(player, GAME, deal=deal, seats=1), player, seconds)


def quick_match(site, winner, loser):
    race = site.ranked_race("match", GAME, winner)
    assert site.ranked_race("match", GAME, loser) == race
    with site.seated(race, loser):
        return win_after(site, race, winner, 90)


def test_the_profile_shows_figures_a_trend_a_paged_history_and_a_download(timed_visit, timed_site):
    site, deals = timed_site, shipped_deals(GAME)
    player = site.new_player("Improver")
    for _ in range(20):
        with site.seated(site.new_race(player, "canfield-1", seats=1), player) as seat:
            seat.play(["S"])
            seat.resign()
    for deal, seconds in (deals[0], 300), (deals[1], 179.5), (deals[1], 60):
        latest = practise(site, player, deal, seconds)
    visitor = timed_visit(PHONE, player=player).open("/me")
    record = visitor.page.get_by_role("region", name="Canister")
    for figure in "3 played", "100% win rate", r"best on new cards", r"1:0\d.\d\d best on a repeat":
        expect(record).to_contain_text(re.compile(figure))
    expect(record.get_by_role("img")).to_have_accessible_name(re.compile(r"faster than the one"))
    record.get_by_text("As a table").click()
    expect(record.locator("tbody tr")).to_have_count(2)

    rows = visitor.page.locator(".races li")
    expect(rows).to_have_count(20)
    expect(rows.first).to_contain_text(re.compile("15 Jun 2030.*repeated deal"))
    visitor.press("Show older races")
    expect(rows).to_have_count(23)
    expect(visitor.control("Show older races")).to_have_count(0)
    with visitor.page.expect_download() as download:
        visitor.press("Download my games")
    games = json.loads(download.value.path().read_text())["games"]
    assert len(games) == 23 and games[0]["race"] == latest


def test_a_name_leads_to_a_profile_with_the_head_to_head_and_a_challenge(timed_visit, timed_site):
    ann, ben = timed_site.new_player("Ann"), timed_site.new_player("Ben")
    quick_match(timed_site, ann, ben)
    practise(timed_site, ann, shipped_deals(GAME)[0], 100)
    visitor = timed_visit(player=ben).open(f"/ratings/{GAME}")
    visitor.press("Ann")
    visitor.sees("1 they won")
    visitor.sees("From 1500 to")
    row = re.compile(r"against Ben.*Quick match · deal #\d+.*1st of 2")
    expect(visitor.page.locator(".races li")).to_have_text([row])
    visitor.page.get_by_label("Game", exact=True).select_option("bucket")
    visitor.press("Challenge")
    assert timed_site.race(visitor.race_id)["game"] == "bucket"

    timed_site.call("DELETE", "/api/me", player=ann)
    visitor.tolerate("status of 404")
    visitor.open(f"/player/{ann['id']}").sees("No such player")


def test_the_maker_of_a_ghost_link_sees_who_has_raced_it(timed_visit, timed_site):
    site = timed_site
    maker, racer = site.new_player("Maker"), site.new_player("Racer")
    source = practise(site, maker, shipped_deals(GAME)[0], 200)
    race = site.call("POST", f"/api/races/{source}/ghost", {"player": maker["id"]}, racer)["id"]
    win_after(site, race, racer, 100)
    visitor = timed_visit(player=maker).open("/me")
    visitor.page.locator("li", has_text="Raced by 1 player").get_by_role("link").click()
    table = visitor.page.get_by_role("table", name="Challengers")
    expect(table.locator("tbody tr")).to_have_text([re.compile("1Racer.*beat it1:4")])

    club = site.call("POST", "/api/clubs", {"name": "Attic", "game": GAME}, racer)["id"]
    daily = site.call("POST", f"/api/clubs/{club}/daily", player=racer)["id"]
    with site.seated(daily, racer) as seat:
        seat.resign()
    rows = timed_visit(player=racer).open("/me").page.locator(".races li")
    expect(rows).to_have_text([re.compile("Club daily[^#]*$"), re.compile("Maker.*Ghost race")])


def test_days_weeks_months_and_the_calendar(timed_visit, timed_site):
    site = timed_site
    winner, beginner = site.new_player("Winner"), site.new_player("Beginner")
    win_after(site, site.ranked_race("daily", GAME, winner), winner, 100)
    with site.seated(site.ranked_race("daily", GAME, beginner), beginner) as seat:
        seat.resign()
    visitor = timed_visit(PHONE, player=beginner).open(f"/leaderboard/{GAME}")
    others = visitor.page.get_by_role("table", name="Attempts without a win")
    expect(others.locator("tr.mine")).to_have_text(re.compile("Beginner.*0/52"))
    for tab, heading in ("Week", "Week of 10 June 2030"), ("Month", "June 2030"):
        visitor.press(tab)
        visitor.sees(heading)
        expect(visitor.page.locator("tbody tr")).to_have_text([re.compile("1Winner.*1100")])
    visitor.press("Calendar")
    expect(visitor.control("15 June 2030. Played: 0 cards home")).to_be_visible()
    expect(visitor.control("16 June 2030")).to_be_disabled()
    visitor.press("Previous month", "31 May 2030. Not played", "Play it unranked")
    visitor.table.wait_for_deal()
    race = visitor.race_id
    assert not site.race(race)["ranked"]
    visitor.open(f"/calendar/{GAME}?month=2030-05")
    expect(visitor.control("31 May 2030. An unranked game is under way")).to_be_visible()
    site.win(race, beginner)
    visitor.page.reload()
    expect(visitor.control("31 May 2030. Won unranked in")).to_be_visible()


def test_tables_say_what_decided_a_tie_and_go_past_fifty_rows(timed_visit, timed_site):
    tied = [(0, 9000, 80), (0, 9000, 90), (0, 9000, 90)]
    assisted = [(1, 1000 * seconds, 90) for seconds in range(5, 54)]
    for number, (hint, ms, moves) in enumerate(tied + assisted):
        player = timed_site.new_player(f"Player {number}")
        row = f"{hint} {ms:08} {moves:06} {number:014} {player['id']} race"
        timed_site.redis.client.zadd(keys.leaderboard(f"{GAME}:2030-06-15"), {row: 0})
    visitor = timed_visit(PHONE).open(f"/leaderboard/{GAME}")
    rows = visitor.page.locator("tbody tr")
    expect(rows.locator(".badge:not(:text('assisted'), :text-is('new'))")).to_have_text(
        ["fewer moves", "finished earlier", "no hint"]
    )
    visitor.press("Week")
    visitor.sees("Weekly leaderboard")
    visitor.press("Next")
    expect(rows).to_have_text([re.compile("^51Player 50"), re.compile("^52Player 51")])


def test_a_held_win_is_not_copied_as_a_win(visit):
    visitor = visit().open("/")
    deal = {"game": GAME, "day": "2030-06-15"}
    result = {"time_ms": 5000, "move_count": 90, "assisted": False, "held": True}
    script = f"(daily) => daily.shareResult({json.dumps(deal)}, {json.dumps(result)}, null)"
    visitor.run_module("ui/daily.js", script)
    assert "Cleared in 0:05.00, held for review · 90 moves" in visitor.pasted()


def test_the_page_and_the_server_agree_on_weeks(visit):
    days = [date(year, 12, 27) + timedelta(n) for year in range(2024, 2033) for n in range(10)]
    texts = [day.isoformat() for day in days]
    script = f"({{ weekOf }}) => {json.dumps(texts)}.map(weekOf)"
    weeks = visit().open("/").run_module("progress/daily-tabs.js", script)
    assert weeks == [day.strftime("%G-W%V") for day in days]
