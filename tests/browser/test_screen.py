"""The roll call, and what the big screen shows of a club's evening."""

import pytest
from playwright.sync_api import expect

from tests.browser.tabs import Tab
from tests.browser.tournaments import Cup
from tests.browser.visitor import PHONE

PROJECTOR = {"viewport": {"width": 1280, "height": 720}}


def names_in(visitor, label):
    return visitor.page.get_by_role("list", name=label, exact=True).locator(".who bdi")


def club_cup(site, organiser, *players, onlookers=(), **terms):
    club = site.call("POST", "/api/clubs", {"name": "Stow", "game": "canfield-1"}, organiser)
    for member in (*players, *onlookers):
        site.call("POST", f"/api/clubs/{club['id']}/join", {"invite": club["invite"]}, member)
    return Cup.of(site, organiser, *players, club=club["id"], **terms)


@pytest.fixture
def people(site):
    return list(map(site.new_player, ["Olga", "Ada", "Ben", "Cy", "Dee", "Eve"]))


def test_the_roll_call_tells_a_page_in_view_from_one_that_is_not(timed_site, timed_visit):
    site = timed_site
    olga, ada, ben, cy, twin = map(site.new_player, ["Olga", "Ada", "Ben", "Cy", "Ben"])
    cup = club_cup(site, olga, ada, ben, cy, onlookers=[twin])
    timed_visit(PROJECTOR, player=cy).open(f"/t/{cup.id}/screen").sees("3 players")
    tab = Tab(phone := timed_visit(PHONE, player=ada))
    for player in (phone, timed_visit(PHONE, player=ben)):
        player.open(f"/t/{cup.id}").sees("3 players")
    organiser = timed_visit(PHONE, player=olga).open(f"/t/{cup.id}")
    expect(names_in(organiser, "At their screen")).to_have_text(["Ada", "Ben"])
    expect(names_in(organiser, "Joined, but away")).to_have_text(["Cy"])
    expect(names_in(organiser, "Not joined")).to_have_text(["Ben", "Olga"])
    expect(organiser.page.locator(".roll-not_joined .tag")).to_have_text([f"#{twin['tag']}"])
    expect(phone.page.get_by_role("region", name="Roll call")).to_have_count(0)
    tab.hide()
    site.clock.skip(13)
    expect(names_in(organiser, "Joined, but away")).to_have_text(["Ada", "Cy"])
    organiser.press("Start now")
    organiser.sees("2 players are away from their screens: Ada, Cy.")
    tab.show()
    expect(organiser.page.locator(".roll-here bdi")).to_have_text(["Ada", "Ben"])


def test_scores_only_watches_no_heat_and_the_organisers_changes_are_explained(site, visit, people):
    olga, ada, ben, *_ = people
    cup = club_cup(site, olga, ada, ben, rounds=2, spectator_delay_s=0, handicaps=True)
    screen, sockets = visit(PROJECTOR, player=olga), []
    screen.page.on("websocket", lambda socket: sockets.append(socket.url))
    code = screen.open(f"/t/{cup.id}/screen").page.get_by_role("img", name="QR code")

    def amend(part, **body):
        site.call("PUT", f"{cup.path}/rounds/1/{part}", body, olga)

    cup.do("start")
    cup.play(ada, 1)
    screen.sees("the cards stay hidden until the round ends")
    finishes = screen.page.get_by_role("list", name="Finishes")
    expect(finishes).to_contain_text("ClearedAda")
    expect(finishes).not_to_contain_text("1st")  # A slower clear may yet beat it.
    expect(code).to_be_in_viewport(ratio=1)
    amend("time", added_s=120)
    screen.sees("has added 2 minutes")
    amend("void", reason="The Wi-Fi went off")
    screen.sees("Reason: The Wi-Fi went off")
    expect(screen.page.locator(".screen")).not_to_contain_text("server")
    expect(code).to_be_in_viewport(ratio=1)
    cup.do("start")
    screen.sees("2 players still playing")
    cup.play(ada, 1, 0.5)
    cup.do("end-round")
    expect(names_in(screen, "Standings")).to_have_text(["Ada", "Ben"])
    expect(screen.page.locator(".screen")).not_to_contain_text("Wi-Fi")
    amend(f"points/{ben['id']}", points=5, reason="<b>His phone rang")
    screen.sees("Reason: <b>His phone rang")
    expect(names_in(screen, "Standings")).to_have_text(["Ben", "Ada"])
    expect(code).to_be_in_viewport(ratio=1)
    cup.do("start")
    screen.sees("2 players still playing")
    expect(code).to_have_count(0)  # Nobody can get into the last round.
    assert [url for url in sockets if "/ws/races/" in url] == []


def test_teams_are_shown_from_the_line_up_to_the_podium(site, visit, people):
    olga, ada, ben, cy, *_ = people
    cup = Cup.of(site, olga, ada, ben, cy, rounds=2, teams=["Reds", "Blues"], scores_only=True)
    screen = visit(PROJECTOR).open(f"/t/{cup.id}/screen")
    reds = screen.page.get_by_role("region", name="Reds").locator(".who bdi")
    expect(reds).to_have_text(["Cy", "Ada"])
    teams = screen.page.get_by_role("list", name="Teams").locator("li")
    cup.do("start")
    cup.play(ben, 1, 0.6)
    cup.play(ada, 1, 0.3)
    furthest = screen.page.get_by_role("list", name="Furthest on").locator(".team-mark")
    expect(furthest).to_have_text(["Blues", "Reds", "Reds"])
    cup.do("end-round")
    expect(teams.locator("strong")).to_have_text(["2", "0.5"])
    expect(teams.locator("bdi")).to_have_text(["Blues", "Reds"])
    site.call("PATCH", cup.path, {"rounds": 1}, olga)
    screen.sees("Winners: Blues")
    expect(screen.page.get_by_role("list", name="Podium").locator("bdi")).to_have_text(
        ["Blues", "Reds"]
    )


def test_every_champion_of_a_relaxed_evening_is_honoured_alike(site, visit, people):
    olga, *players = people
    cup = Cup.of(site, olga, *players, rounds=1, format="relaxed")
    screen = visit(PROJECTOR).open(f"/t/{cup.id}/screen")
    cup.do("start")
    for player in players[:4]:
        cup.play(player, 1)
    finishes = screen.page.get_by_role("list", name="Finishes").locator("li")
    expect(finishes).to_have_text([f"Cleared{name}" for name in ("Dee", "Cy", "Ben", "Ada")])
    cup.do("end-round")
    screen.sees("4 champions!")
    expect(names_in(screen, "Champions")).to_have_text(["Ada", "Ben", "Cy", "Dee"])
    expect(names_in(screen, "More standings")).to_have_text(["Eve"])
