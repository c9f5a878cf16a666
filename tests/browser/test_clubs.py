"""A club's life, in browsers."""

import re
from datetime import datetime, timedelta
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.club_tour import GAME, Club
from tests.browser.visitor import PHONE
from tests.support.people import winning_line

REFUSED = r"status of (403|404|503).*/api/(clubs|races)/"


def invite_link(organiser):
    return organiser.page.get_by_label("Invite link", exact=True).input_value()


def manage(organiser, name, *presses):
    organiser.press(f"Manage {name}", *presses)


def test_from_founding_to_a_champion(timed_visit, timed_site):
    site, ada = timed_site, timed_visit(timezone_id="Asia/Tokyo")
    ben = timed_visit(PHONE, player=site.new_player("Ben"))
    for visitor in (ada, ben):
        visitor.tolerate(REFUSED)
    ada.tolerate(r"status of 400.*/api/clubs$")
    ada.open("/").press("Start a club")
    ada.page.get_by_label("Club name").fill("  ")
    ada.press("Start the club")
    ada.sees("at least one visible character")
    ada.page.get_by_label("Club name").fill("<b>Night</b> Owls")
    ada.page.get_by_label("Daily game").select_option(GAME)
    ada.press("Start the club")
    ada.sees("1 member · Asia/Tokyo")
    ada.sees(re.compile(r"Next deal in 2:5\d:\d\d"))
    home = ada.page.url
    assert ada.page.get_by_alt_text("QR code").evaluate("i => i.decode().then(() => true)")

    ben.open(home).sees("Members only")
    ben.open(invite_link(ada) + ").").sees("<b>Night</b> Owls")
    ben.press("Join the club")
    expect(ben.page).to_have_url(home)
    ada.sees("2 members")
    ben.open("/").sees("not played today")
    ben.page.get_by_role("list", name="Your clubs").get_by_role("link", name="Play").click()
    ben.press("Start the clock")
    ben.table.wait_for_deal()
    ben.press("I’m stuck", "Resign")
    ben.press("Club table")
    ben.sees("1 attempt without a win")

    ada.press("Play today’s deal", "Start the clock")
    ada.table.wait_for_deal()
    attempt = ada.race_id
    ada.table.by_mouse(winning_line(GAME, site.deal_of(attempt)))
    ada.sees("You are 1st of 1")
    ada.press("Copy my result")
    ada.sees("Result copied")
    assert f"{home}/daily" in ada.pasted()
    expect(ben.page.get_by_role("table", name="Leaderboard")).to_contain_text(ada.player["name"])
    stranger = timed_visit()
    stranger.tolerate(REFUSED)
    stranger.open(f"/r/{attempt}").sees("for the members of a club")

    ben.press("Today")
    ben.sees("Today, 15 June 2030")
    site.clock.set("2030-06-30T16:00:00")
    ben.page.clock.set_system_time(datetime.now() + timedelta(days=15, hours=4))
    ben.sees("Today, 1 July 2030")
    ben.press("Season")
    expect(ben.page.get_by_role("list", name="Past seasons")).to_contain_text(ada.player["name"])
    ben.press("June 2030")
    ben.sees("final")
    with ben.page.expect_download() as download:
        ben.control("Download CSV").first.click()
    rows = Path(download.value.path()).read_text("utf-8-sig").splitlines()
    assert [row.split(",")[2] for row in rows] == ["Points", "2", "0"]
    ben.open(f"{home}?day=2030-06-15").press("Replay")
    expect(ben.page.get_by_role("slider")).to_be_visible()


def test_organisers_controls(visit, site):
    players = ada, ben, cy = [site.new_player(name) for name in ("Ada", "Bén", "Cy")]
    club = Club(site, ada)
    for player in [ben, cy, *(site.new_player(f"Extra {n}") for n in range(50))]:
        club.join(player)
    club.weekly("Club night")
    ada, ben, cy = visitors = [visit(player=player) for player in players]
    for visitor in visitors:
        visitor.tolerate(REFUSED)
    cy.open(f"{club.page}/daily").press("Start the clock")
    cy.table.wait_for_deal()
    ben.open(f"{club.page}/members").sees("Page 1 of 2")
    expect(ben.control("Manage")).to_have_count(0)

    ada.open(f"{club.page}/members")
    old = invite_link(ada)
    manage(ada, "Cy", "Remove from the club", "Remove")
    cy.sees("for the members of a club")
    ada.sees("The club has a new invite link")
    second = ada.page.get_by_role("dialog").get_by_label("Invite link", exact=True).input_value()
    cy.open(old).sees("This invite does not work")
    cy.open(second).sees("You’re invited")
    ada.press("Close", "Replace the link", "Replace")
    ada.sees("has been replaced")
    cy.open(second).sees("This invite does not work")
    cy.open(invite_link(ada)).page.get_by_label("Your name").fill("Cy")
    cy.press("Join the club")
    cy.sees("Club night")

    ada.page.get_by_label("Find a member").press_sequentially("ben ")
    expect(ada.page.get_by_role("list", name="Members").locator("li")).to_have_count(1)
    manage(ada, "Bén", "Make an organiser")
    ben.sees("Invite people")
    ada.press("Leave the club", "Leave")
    expect(ada.page).to_have_url(re.compile("/clubs$"))

    ben.press("Tournaments", "Stop", "Stop repeating")
    expect(ben.page.get_by_text("Every week")).to_have_count(0)
    ben.press("Settings")
    ben.page.get_by_label("Daily game").select_option("freecell")
    ben.press("Save")
    ben.sees(re.compile("Canfield.* · FreeCell in"))
    ben.press("Settings", "Delete this club")
    ben.page.get_by_label("to confirm").fill("Delete")
    ben.press("Delete")
    cy.sees("No such club")


def test_a_weekly_evening_leaves_a_result_and_comes_round_again(timed_visit, timed_site):
    site, players = timed_site, [timed_site.new_player(name) for name in ("Ada", "Ben")]
    club = Club(site, players[0], time_zone="Europe/Paris")
    club.join(players[1])
    ada = timed_visit(PHONE, player=players[0], timezone_id="Europe/Paris")
    ada.open(f"{club.page}/tournaments").press("Hold a tournament")
    ada.page.get_by_label("Name", exact=True).fill("Club night")
    ada.page.get_by_text("More settings").click()
    ada.page.get_by_label("Rounds", exact=True).select_option("1")
    ada.page.get_by_label("Start, in your time zone").fill("2030-06-21T19:30")
    ada.page.get_by_label("Repeat every week").check()
    ada.page.get_by_label("Name", exact=True).press("Enter")
    ada.sees("Coming up")
    ada.open("/").sees(re.compile(r"Club night · Fri, Jun 21, 7:30"))
    ada.open(f"{club.page}/tournaments").sees("Friday 19:30 · Europe/Paris")

    [night] = site.call("GET", f"{club.api}/tournaments", player=players[0])["upcoming"]
    route = f"/api/tournaments/{night['id']}"
    for player in players:
        site.call("POST", f"{route}/join", player=player)
    site.clock.set("2030-06-21T17:30:00")
    [heat] = ada.until(lambda: site.call("GET", route, player=players[0])["heats"])
    with site.seated(heat, players[1]) as seat:
        seat.play(winning_line(night["games"][0], site.deal_of(heat)))
    site.call("POST", f"{route}/end-round", player=players[0])
    ada.sees(re.compile("21 Jun 2030 · 2 players · won by Ben"))
    expect(ada.page.get_by_role("list", name="Coming up")).to_contain_text("Fri, Jun 28, 7:30")
    ada.press("Edit")
    ada.page.get_by_label("Start, in your time zone").fill("2030-06-27T20:00")
    ada.press("Save")
    ada.sees("Thursday 20:00")
    expect(ada.page.get_by_role("list", name="Coming up")).to_contain_text("Thu, Jun 27, 8:00")


def test_a_zone_goes_by_its_present_name_whatever_the_browser_calls_it(visit):
    founder = visit(timezone_id="Asia/Calcutta").open("/clubs")
    places = founder.page.get_by_label("Time zone").locator("option")
    expect(places.filter(has_text=re.compile("Kolkata|Calcutta"))).to_have_text(["Asia/Kolkata"])
    founder.page.get_by_label("Club name").fill("Adda")
    founder.press("Start the club")
    founder.sees("1 member · Asia/Kolkata")
