"""Moving a membership to a new device, and merging two members, in browsers."""

from playwright.sync_api import expect

from tests.browser.club_tour import Club
from tests.browser.tournaments import Cup
from tests.browser.visitor import PHONE

REFUSED = r"status of (403|404).*/api/clubs/"


def members(club):
    found = club.site.call("GET", club.api, player=club.founder)["members"]
    return [(member["player"], member["name"]) for member in found[1:]]


def test_a_code_takes_a_membership_to_a_new_phone(visit, site):
    club = Club(site, site.new_player("Olga"))
    club.play(margaret := club.join(site.new_player("Margaret")))
    olga, old, new = visit(player=club.founder), visit(PHONE, player=margaret), visit(PHONE)
    own_phone = visit(PHONE, player=club.founder)
    for visitor in (old, new, own_phone):
        visitor.tolerate(REFUSED)
    old.open(club.page).sees("Your result")
    olga.open(f"{club.page}/members").press("Manage Margaret", "Move to a new device")
    link = "/move/" + olga.page.get_by_label("Private link").input_value().partition("/move/")[2]
    own_phone.open(link).sees("The code still works")

    new.open(link).sees("1 daily deal")
    assert "#" not in new.page.url
    new.press("Yes, that’s me")
    new.sees("Today’s table")
    assert members(club) == [(new.player["id"], "Margaret")]
    olga.sees("The old device has left the club")
    old.sees("Your membership has moved")
    old.open(link).sees("This code doesn’t work")


def test_an_organiser_merges_namesakes_and_chooses_the_device(visit, site):
    club = Club(site, site.new_player("Olga"))
    first, _ = (club.join(site.new_player(name)) for name in ("Zoë Hill", "zoe  hill"))
    olga = visit(PHONE, player=club.founder)
    olga.open(f"{club.page}/members").press("Merge…")
    olga.page.get_by_role("radio", name=f"#{first['tag']}").check()
    olga.press("Merge them")
    olga.sees("They are one member now")
    assert members(club) == [(first["id"], "Zoë Hill")]


def test_an_organisers_role_passes_to_a_namesake_only_after_a_warning(visit, site):
    club = Club(site, site.new_player("Olga"))
    deputy, namesake = (club.join(site.new_player(name)) for name in ("Tom", "tom"))
    site.call("PATCH", f"{club.api}/members/{deputy['id']}", {"organiser": True}, club.founder)
    Cup.of(site, club.founder, club=club.id).do("request", guest := site.new_player("olga"))
    olga = visit(PHONE, player=club.founder)
    olga.open(f"{club.page}/members").press("Merge…")
    expect(olga.page.get_by_role("radio", name=f"#{deputy['tag']}")).to_be_checked()
    olga.page.get_by_role("radio", name=f"#{namesake['tag']}").check()
    olga.sees(f"#{namesake['tag']} will become an organiser")
    olga.press("Close", "Same person")
    olga.sees(f"#{guest['tag']} will become an organiser")
    olga.press("Close", "Manage Tom", "Move to a new device")
    olga.sees("Whoever scans this code will become an organiser")


def test_signing_in_as_before_leads_back_to_the_club(visit, site):
    club = Club(site, site.new_player("Olga"))
    member = club.join(site.new_player("Margaret"))
    code = site.call("POST", "/api/me/recovery-code", player=member)["code"]
    phone = visit(PHONE)
    phone.tolerate(REFUSED)
    phone.open(f"{club.page}?invite={club.invite}").page.get_by_text("Already a member?").click()
    phone.press("Sign in as before")
    phone.page.get_by_placeholder("XXXX").fill(code)
    phone.press("Sign in with the code")
    phone.sees("2 members")
