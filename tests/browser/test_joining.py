"""The ways into a club, and the names that people have there."""

from playwright.sync_api import expect

from tests.browser.club_tour import Club
from tests.browser.table import Table
from tests.browser.test_stray_taps import middle
from tests.browser.tournaments import Cup
from tests.browser.visitor import PHONE

REFUSED = r"status of 403.*/api/clubs/"


def give_name(visitor, name, button):
    visitor.page.get_by_label("Your name", exact=True).fill(name)
    visitor.press(button)


def roster(site, club):
    return [each["name"] for each in site.call("GET", club.api, player=club.founder)["members"]]


def test_an_invite_asks_for_a_name_and_points_out_a_namesake(visit, site):
    club = Club(site, site.new_player("Margaret Hill"))
    stoat = visit(PHONE, player=site.new_player("Brisk Stoat"))
    stoat.tolerate(REFUSED)
    stoat.open(f"{club.page}?invite={club.invite}").press("Join the club")
    stoat.sees("Type your name first")
    give_name(stoat, "margaret hill", "Join the club")
    stoat.sees("A member already has this name")
    assert roster(site, club) == ["Margaret Hill"]
    give_name(stoat, "Margaret Vale", "Join the club")
    stoat.sees("2 members")
    assert roster(site, club) == ["Margaret Hill", "Margaret Vale"]


def test_a_guest_is_let_in_from_above_the_organisers_cards(visit, site):
    host, rival = site.new_player("Ada"), site.new_player("Ben")
    club = Club(site, host, "Secret Society")
    cup = Cup.of(site, host, host, club.join(rival), club=club.id, rounds=2)
    ada, guest = visit(PHONE, player=host), visit(PHONE)
    cup.do("start")
    ada.open(f"/t/{cup.id}").table.wait_for_deal()
    give_name(guest.open(f"/t/{cup.id}"), "Dorothy", "Ask to join")
    guest.sees("You have asked as Dorothy")
    guest.page.reload()
    guest.sees("Waiting to be let in")
    assert "Secret" not in guest.page.content() and "Friday" not in guest.page.content()
    ada.press("Let in Dorothy")
    guest.sees("You’re in from the next round")
    expect(ada.control("Let in")).to_have_count(0)


def test_an_organiser_declines_merges_and_renames_on_the_clubs_page(visit, site):
    host = site.new_player("Ada")
    club = Club(site, host)
    club.join(site.new_player("Margaret"))
    cup = Cup.of(site, host, club=club.id)
    ada, guest, again = visit(player=host), visit(PHONE), visit(PHONE)
    ada.open(f"{club.page}/members").sees("2 members")
    give_name(guest.open(f"/t/{cup.id}"), "Passer-by", "Ask to join")
    ada.press("Decline")
    guest.sees("An organiser did not let you in")
    give_name(again.open(f"/t/{cup.id}"), "margaret", "Ask to join")
    ada.press("Same person as Margaret", "Yes, move it")
    again.sees("You’re in.")
    ada.until(lambda: roster(site, club) == ["Ada", "Margaret"], "the merge")
    ada.press(f"Manage Margaret #{again.player['tag']}", "Change name in the club")
    ada.page.get_by_label("Name", exact=True).fill("Mrs Hill")
    ada.press("Save")
    again.sees("Playing as Mrs Hill")


def test_a_double_tap_lets_in_one_guest(visit, site):
    club = Club(site, host := site.new_player("Ada"))
    cup = Cup.of(site, host, club=club.id)
    for name in ("First", "Second"):
        cup.do("request", site.new_player(name))
    ada = visit(player=host).open(club.page)
    ada.sees("Second")
    finger, spot = Table(ada), middle(ada.control("Let in").first)
    finger.tap_at_times(spot, 0)
    expect(ada.control("Let in")).to_have_count(1)
    assert middle(ada.control("Let in")) == spot
    finger.tap_at_times(spot, 0.3)
    finger.tap_at_times(middle(ada.control("Decline")), 2)
    expect(ada.control("Let in")).to_have_count(0)
    assert roster(site, club) == ["Ada", "First"]


def test_a_tournament_asks_only_those_who_would_have_a_made_up_name(visit, site):
    host, named = site.new_player("Ada"), site.new_player("Brisk Otter")
    club = Club(site, host)
    unnamed = club.join(site.new_player("Brisk Stoat"))
    site.call("PATCH", f"{club.api}/members/{club.join(named)['id']}", {"name": "Ivy"}, host)
    cup = Cup.of(site, host, club=club.id)
    ivy = visit(PHONE, player=named).open(f"/t/{cup.id}")
    ivy.press("Join")
    ivy.sees("Playing as Ivy")
    stoat = visit(PHONE, player=unnamed).open(f"/t/{cup.id}")
    stoat.press("Join")
    give_name(stoat, "Stan", "Continue")
    ivy.sees("Stan")
