"""Refused names and generated names, in browsers."""

from playwright.sync_api import expect

from saratoga._players.names.generated import generated_name
from tests.browser.rig import running_site
from tests.browser.visitor import PHONE


def test_a_refused_name_keeps_all_that_was_typed(visit):
    forms = [
        ("/", ["Change your name"], "Name", "Save", "Adm1n", "site or its staff"),
        ("/clubs", [], "Club name", "Start the club", "Sh1t Club", "not allowed here"),
        ("/host", [], "Name", "Create the tournament", "Win at casino.bet", "web address"),
    ]
    with running_site() as site:
        visitor = visit(url=site.url)
        visitor.tolerate(r"status of 400")
        for path, presses, label, send, name, cause in forms:
            visitor.open(path).press(*presses)
            field = visitor.page.get_by_role("textbox", name=label, exact=True)
            field.fill(name)
            visitor.press(send)
            visitor.sees(cause)
            expect(field).to_have_value(name)
        field.fill("Staff Room Cup")
        visitor.press(send)
        visitor.sees("You organise this")
        assert visitor.player["name"] != "Adm1n"


def test_a_pupil_sees_their_generated_name_and_nobody_sees_a_typed_one(visit, site):
    player = site.new_player("Typed by a pupil")
    teacher, pupil, shown = visit(), visit(PHONE, player=player), generated_name(player["id"])
    teacher.open("/host").page.get_by_text("More settings").click()
    teacher.page.get_by_label("Generated names only").check()
    teacher.press("Create the tournament")
    teacher.sees("You organise this")
    pupil.open(teacher.page.url).sees("You get yours when you join")
    pupil.press("Join")
    pupil.sees(f"You are {shown}.")
    teacher.sees(shown)
    for visitor in (teacher, pupil):
        expect(visitor.page.locator("body")).not_to_contain_text("Typed by")

    teacher.press("Change the settings")
    teacher.page.get_by_text("More settings").click()
    teacher.page.get_by_label("Generated names only").uncheck()
    teacher.press("Save")
    pupil.sees("Playing as Typed by a pupil")


def test_a_clubs_generated_names_lead_to_no_profile(visit, site):
    teacher, pupil = visit(), site.new_player("Typed by a pupil")
    teacher.open("/clubs").page.get_by_label("Club name").fill("Year 9")
    teacher.press("Start the club")
    teacher.sees("1 member")
    path = "/api/clubs/" + teacher.page.url.rpartition("/")[2]
    invite = site.call("GET", path, player=teacher.player)["invite"]
    site.call("POST", f"{path}/join", {"invite": invite}, pupil)
    teacher.press("Members")
    members = teacher.page.get_by_role("list", name="Members")
    expect(members.get_by_role("link")).to_have_count(2)
    teacher.press("Settings")
    teacher.page.get_by_label("Generated names only").check()
    teacher.press("Save")
    expect(members).to_contain_text(generated_name(pupil["id"]))
    expect(members.get_by_role("link")).to_have_count(0)
