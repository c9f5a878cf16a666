"""A club's leagues and notice, on its own page and at the top of the home page."""

import pytest
from playwright.sync_api import expect

from tests.browser.club_tour import GAME, Club
from tests.browser.tournaments import Cup
from tests.browser.visitor import PHONE

SMALL_PHONE = PHONE | {"viewport": {"width": 360, "height": 640}}


def league_rows(visitor):
    return visitor.page.get_by_role("table", name="League").locator("tbody tr")


def test_an_organiser_starts_a_league_in_two_taps_and_open_pages_follow(visit, site):
    ada, ben = map(site.new_player, ("Ada", "Ben"))
    club = Club(site, ada)
    club.join(ben)
    first, _ = club.evening(ada, ben), club.evening(ada, ben)
    organiser = visit(player=ada).open(club.page)
    member = visit(PHONE | {"viewport": {"width": 320, "height": 640}}, player=ben).open(club.page)
    member.sees("Daily-deal season")
    expect(member.control("Start a league")).to_have_count(0)
    tabs = [tab.bounding_box() for tab in member.page.locator(".club-tabs a").all()]
    assert len({tab["y"] for tab in tabs}) == 1 and tabs[-1]["x"] + tabs[-1]["width"] <= 320

    organiser.press("Start a league", "Start the league")
    expect(league_rows(member)).to_have_text(["1Ada24", "2Ben22"])
    correction = {"points": 9, "reason": "His phone froze"}
    site.call("PUT", f"{first.path}/rounds/1/points/{ben['id']}", correction, ada)
    member.sees("You are 1st.")

    organiser.press("Edit")
    organiser.page.get_by_label("Tournaments that count").select_option("1")
    organiser.press("Save")
    member.sees("each player’s best tournament")
    member.press("Your points")
    member.sees("2 points from the best 1 of 2 tournaments played.")
    results = member.page.get_by_role("list", name="Tournaments").get_by_role("listitem")
    assert ["dropped" in text for text in results.all_text_contents()] == [True, False]
    member.press("Close", "The whole league")
    member.sees("for every player you beat")

    organiser.press("Edit", "Delete this league", "Delete")
    organiser.sees("Add up your evenings")
    member.sees("No league yet")


def test_a_pinned_notice_stays_text(visit, site):
    club = Club(site, ada := site.new_player("Ada"))
    organiser = visit(PHONE, player=ada).open(club.page)
    organiser.press("Pin a notice")
    organiser.page.get_by_label("Pinned notice").fill("<b>Thursday</b>, 7 pm")
    organiser.press("Save")
    expect(organiser.page.get_by_role("region", name="Notice")).to_contain_text("<b>Thursday</b>")


@pytest.mark.parametrize("others", [0, 49])
def test_the_most_pressing_club_tops_the_home_page_and_moves_nothing(visit, site, others):
    ada, ben = map(site.new_player, ("Ada", "Ben"))
    for number in range(others):
        other = Club(site, ada, f"A club with a long name, and the number {number}")
    if others:
        other.weekly("Next week")
    club = Club(site, ada, "Zebra Club")
    club.edit(notice="Thursday, 7 pm, church hall\n" + "Bring a charger. " * 20)
    Cup.of(site, ada, ada, club.join(ben), club=club.id, name="Tonight", games=[GAME]).do("start")
    visitor = visit(SMALL_PHONE, player=ada).open("/")
    top = visitor.page.get_by_role("region", name="Next in your clubs")
    for text in ("Zebra Club", "church hall", "Tonight", "On now", *["All 50 clubs"][:others]):
        expect(top.get_by_text(text)).to_be_in_viewport(ratio=1)
    place = visitor.control("Race now").bounding_box()
    assert place["y"] + place["height"] <= 640

    held = []  # The call to the round makes the page ask a second time.
    visitor.open("about:blank").page.route("**/api/clubs", lambda route: held.append(route))
    assert visitor.open("/").control("Race now").bounding_box() == place
    visitor.until(lambda: held, "a request for the clubs")[0].continue_()
    expect(top).to_contain_text("Zebra Club")
    assert visitor.control("Race now").bounding_box() == place


def test_someone_with_no_club_has_no_room_kept_for_one(visit, site):
    ada = site.new_player("Ada")
    club, visitor = Club(site, ada), visit(SMALL_PHONE, player=ada)
    visitor.open("/").sees("No evening is planned")
    site.call("DELETE", club.api, player=ada)
    visitor.open("/").sees("just for people you know")
    visitor.hold("**/api/clubs")
    usual = visit(SMALL_PHONE).open("/").control("Race now").bounding_box()
    assert visitor.open("/").control("Race now").bounding_box() == usual
