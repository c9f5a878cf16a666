"""A tournament's page and screen."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.club_tour import Club
from tests.browser.tournaments import Cup
from tests.browser.visitor import PHONE
from tests.support.peek import stored_moves

pytestmark = pytest.mark.own_site

PROJECTOR = {"viewport": {"width": 1920, "height": 1080}}
MARKUP = "<img/src=x/onerror=alert(1)><b>W"
# Being taken off and put back at each tick of the clock would make them flicker.
BOARDS_LEAVE_THE_PAGE = """async () => {
    let left = false;
    const boards = document.querySelector(".leader-boards");
    new MutationObserver((changes) => {
        left ||= changes.some(({ removedNodes }) => [...removedNodes].includes(boards));
    }).observe(boards.parentNode, { childList: true });
    await new Promise((resolve) => setTimeout(resolve, 1200));
    return left;
}"""

IN_THE_BACKGROUND = "Object.defineProperty(document, 'hidden', { value: true })"

pytestmark = pytest.mark.timeout(400)


def names_in(visitor, label):
    return visitor.page.get_by_role("list", name=label).locator("bdi")


@pytest.mark.animated
def test_a_whole_evening(site, visit):
    organiser = visit().open("/")
    organiser.press("Host a tournament")
    form = organiser.page
    form.get_by_label("Name", exact=True).fill("Friday cup")
    form.get_by_label("Klondike Draw 1").uncheck()
    organiser.press("Create")
    organiser.sees("Choose at least one game")
    form.get_by_label("Canfield Draw 1").check()
    form.get_by_label("Canfield Draw 3").check()
    form.get_by_text("More settings").click()
    form.get_by_label("Rounds", exact=True).select_option("2")
    form.get_by_label("Break between rounds").select_option("10")
    form.get_by_label("Delay for spectators").select_option("0")
    organiser.sees("With no delay, a player can open the screen")
    organiser.press("Create")
    invite = form.get_by_label("Invite link", exact=True).input_value()
    cup = Cup(site, invite.rsplit("/", 1)[1], organiser.player)
    expect(organiser.control("Start now")).to_be_disabled()
    organiser.press("Big screen")
    screen = visit(PROJECTOR).open(form.get_by_label("Screen link", exact=True).input_value())
    organiser.press("Close")
    screen.sees("Be the first to join")

    ada, ben = (visit(player=site.new_player(name)) for name in ("Ada", "Ben"))
    newcomer = visit(PHONE)
    players = (ada, ben, newcomer)
    for player in players:
        player.open(invite).press("Join")
        if player is newcomer:
            player.page.get_by_label("Your name", exact=True).fill("Cy")
            player.press("Continue")
        player.sees("You’re in.")
        player.page.evaluate("window.samePage = true")
    cy = newcomer.player["name"]
    expect(screen.page.locator(".arrivals bdi")).to_have_text([cy, "Ben", "Ada"])

    expect(names_in(organiser, "At their screen")).to_have_text(["Ada", "Ben", "Cy"])
    organiser.press("Start now")
    for player in players:
        player.table.wait_for_deal()
    organiser.press("Pause")
    line = site.line_for(heat := cup.heat_of(ada.player, 1))
    newcomer.table.by_touch(["S"])
    newcomer.table.wait_until_saved()
    newcomer.press("I’m stuck", "Resign", "Watch the others")
    newcomer.sees("2 players still playing")
    # Most of Ada's game is played from another device, which is far quicker.
    with site.seated(heat, ada.player, ready=False) as seat:
        seat.play(line[:-1])
    expect(names_in(screen, "Furthest on")).to_have_text(["Ada", "Ben"])
    screen.page.locator(f".frame[data-player={ada.player['id']}] [data-card]").first.wait_for()
    for watcher in (screen, newcomer):
        assert not watcher.page.evaluate(BOARDS_LEAVE_THE_PAGE)
    ada.press("Play here instead")
    ada.table.wait_for_deal()
    ada.table.by_keyboard(line[-1:])
    ada.sees("You cleared the board!")
    expect(names_in(screen, "Finishes")).to_have_text(["Ada"])

    organiser.press("End round 1", "End the round")
    expect(names_in(screen, "Standings")).to_have_text(["Ada", cy, "Ben"])
    for player, place in zip(players, ("1st", "3rd", "2nd"), strict=True):
        expect(player.page.get_by_role("group", name="Your standing")).to_contain_text(place)
        player.sees("Paused by the organiser")
    organiser.press("Resume")

    for player in players:
        player.table.wait_for_deal()
        player.sees("Canfield Draw 3")
    ben.table.by_mouse(["S"])
    ben.table.wait_until_saved()
    organiser.press("End round 2", "End the round")
    screen.sees("Ada wins!")
    for visitor in (screen, organiser, *players):
        expect(names_in(visitor, "Podium")).to_have_text(["Ada", "Ben", cy])
    expect(ben.page.get_by_role("group", name="Your standing").get_by_role("img")).to_have_text(
        "▲1"
    )
    assert all(player.page.evaluate("window.samePage") for player in players)
    with form.expect_download() as download:
        organiser.press("Download CSV")
    assert ",Ada," in Path(download.value.path()).read_text().splitlines()[1]
    organiser.open("/").sees("3 players · won by Ada")


def test_the_organiser_edits_promotes_removes_and_cancels(site, visit):
    olga, ada, ben = map(site.new_player, ["Olga", "Ada", MARKUP])
    cup = Cup.of(site, olga, ada, ben, name=MARKUP)
    organiser = visit(player=olga, timezone_id="Asia/Kolkata", locale="en-GB").open(f"/t/{cup.id}")
    deputy, pest = (visit(player=player).open(f"/t/{cup.id}") for player in (ada, ben))
    screen = visit(PROJECTOR).open(f"/t/{cup.id}/screen?transparent")
    expect(screen.page.locator(".arrivals bdi").first).to_have_text(MARKUP)
    for box in ("html", "body", ".screen"):
        expect(screen.page.locator(box)).to_have_css("background-color", "rgba(0, 0, 0, 0)")

    organiser.press("Change the settings")
    day = organiser.page.evaluate("new Date(Date.now() + 5 * 864e5).toISOString().slice(0, 10)")
    organiser.page.get_by_label("Start, in your time zone").fill(f"{day}T19:30")
    organiser.press("Save")
    organiser.sees("19:30")
    with deputy.page.expect_download() as download:
        deputy.press("Add to my calendar")
    assert f"DTSTART:{day.replace('-', '')}T140000Z" in Path(download.value.path()).read_text()

    organiser.press("Manage Ada", "Make an organiser")
    deputy.press("Manage <img", "Remove from the tournament", "Remove")
    pest.sees("An organiser removed you")
    deputy.press("Cancel the tournament", "End it")
    for visitor in (organiser, screen):
        visitor.sees("Cancelled by the organiser")


def test_a_player_who_is_offline_or_out_is_kept_up_with(site, visit):
    olga, *others = map(site.new_player, ["Olga", "Ada", "Ben", "Cy"])
    cup = Cup.of(site, olga, *others, format="knockout", spectator_delay_s=0)
    player = visit(PHONE, player=olga).open(f"/t/{cup.id}")
    player.tolerate("ERR_INTERNET_DISCONNECTED")
    player.press("Join")
    player.sees("You’re in.")
    player.context.set_offline(True)
    player.sees("Reconnecting")
    cup.do("start")
    for place, other in enumerate(others):
        cup.play(other, 1, 0.9 - place * 0.4)
    player.context.set_offline(False)
    player.table.wait_for_deal()
    cup.do("end-round")
    player.sees("You are out.")
    cup.do("start")
    expect(player.page.locator(".frame:has([data-card])")).to_have_count(2)
    visit().open(f"/t/{cup.id}").sees("It is too late to join")


def test_a_crowd_is_shown_a_page_at_a_time(site, visit):
    people = [site.new_player(f"Player {number}") for number in range(34)]
    cup = Cup.of(site, people[0], *people)
    rows = (last := visit(player=people[-1]).open(f"/t/{cup.id}")).page.locator("tbody tr")
    expect(rows).to_have_count(33)
    last.press("Next")
    expect(rows.locator("bdi")).to_have_text(["Player 32", "Player 33"])
    cup.do("leave", people[32])
    expect(rows.locator("bdi")).to_have_text(["Player 33"])
    screen = visit(PROJECTOR).open(f"/t/{cup.id}/screen")
    expect(screen.page.locator(".arrivals").get_by_text("Player 0")).to_be_in_viewport(ratio=1)


def test_an_organiser_is_warned_before_ending_it_from_their_own_table(site, visit):
    olga, ada = map(site.new_player, ["Olga", "Ada"])
    cup = Cup.of(site, olga, olga, ada, format="knockout")
    organiser, away = (visit(PHONE, player=each).open(f"/t/{cup.id}") for each in (olga, ada))
    away.sees("If I’m in another tab")
    expect(names_in(organiser, "At their screen")).to_have_text(["Ada", "Olga"])
    away.page.evaluate(IN_THE_BACKGROUND)
    organiser.press("Start now")
    expect(away.page).to_have_title(re.compile("Round 1 is starting"))
    organiser.table.wait_for_deal()
    organiser.press("End round 1")
    organiser.sees("Nobody has made a move, so this ends the whole tournament")
    organiser.press("Cancel", "Organise", "Manage Ada", "Remove from the tournament")
    organiser.sees("the tournament would end")
    organiser.press("Cancel", "Pause")
    organiser.control("Resume").wait_for()


def test_lowering_the_rounds_asks_first_and_a_tie_break_is_shown(timed_site, timed_visit):
    site = timed_site
    olga, ada, ben = map(site.new_player, ["Olga", "Ada", "Ben"])
    cup = Cup.of(site, olga, ada, ben)
    for number, winner in enumerate([ada, ben], 1):
        cup.do("start")
        cup.heat_of(winner, number)
        site.clock.skip(60 * number)  # Or both could take the same number of milliseconds.
        cup.play(winner, number)
        cup.do("end-round")
    organiser = timed_visit(player=olga).open(f"/t/{cup.id}")
    organiser.sees("Tie-break: 1 round won, total time")
    for answer, state in (("Cancel", "running"), ("End it", "over")):
        organiser.press("Change the settings")
        organiser.page.get_by_label("Rounds", exact=True).select_option("2")
        organiser.press("Save")
        organiser.sees("End the tournament with round 2?")
        organiser.press(answer)
        organiser.until(lambda state=state: site.call("GET", cup.path)["state"] == state)


def test_the_screen_shows_a_delayed_win_and_drops_a_removed_player(timed_site, timed_visit):
    site = timed_site
    olga, ada, ben, cy = map(site.new_player, ["Olga", "Ada", "Ben", "Cy"])
    cup = Cup.of(site, olga, ada, ben, cy, spectator_delay_s=120, grace_s=None)
    cup.do("start")
    cup.play(ben, 1, 0.2)
    site.clock.skip(130)
    cup.play(ada, 1)
    site.call("PATCH", cup.path, {"spectator_delay_s": 3600}, olga)
    screen = timed_visit(PROJECTOR).open(f"/t/{cup.id}/screen")
    screen.sees("boards 120 s behind")
    expect(names_in(screen, "Finishes")).to_have_text(["Ada"])
    boards = screen.page.locator(".frame:has([data-card]) bdi")
    expect(boards).to_have_text(["Ada", "Ben", "Cy"])
    site.call("DELETE", f"{cup.path}/players/{ada['id']}", player=olga)
    expect(boards).to_have_text(["Ben", "Cy"])
    screen.sees("Nobody has cleared the board yet")


def test_a_clubs_screen_works_by_its_key_alone(site, visit):
    olga, ada = map(site.new_player, ["Olga", "Ada"])
    club = site.call("POST", "/api/clubs", {"name": "Mondays", "game": "canfield-1"}, olga)
    site.call("POST", f"/api/clubs/{club['id']}/join", {"invite": club["invite"]}, ada)
    organiser = visit(player=olga).open(f"/host?club={club['id']}")
    organiser.press("Create", "Big screen")
    link = organiser.page.get_by_label("Screen link", exact=True).input_value()
    cup = Cup(site, organiser.page.url.rsplit("/", 1)[1], olga)
    visit().open(f"/t/{cup.id}").sees("Ask to join")
    screen = visit(PROJECTOR).open(link)
    for player in (ada, olga):
        cup.do("join", player)
    expect(names_in(organiser, "Joined, but away")).to_have_text(["Ada"])
    organiser.press("Close", "Start now")
    organiser.sees("Ada is away from their screen.")
    organiser.press("Start it")
    expect(screen.page.locator(".scene [data-player]")).to_have_count(2)
    site.call("DELETE", f"/api/clubs/{club['id']}/screens/{cup.id}", player=olga)
    screen.sees("has been withdrawn")


def test_screen_links_that_come_late_do_not_cover_the_organisers_own_game(visit, site):
    olga, ada = map(site.new_player, ["Olga", "Ada"])
    club = Club(site, olga)
    cup = Cup.of(site, olga, olga, club.join(ada), club=club.id)
    organiser = visit(player=olga)
    held = organiser.hold("**/screens/*")
    organiser.open(f"/t/{cup.id}").press("Big screen")
    request = held()
    cup.do("start")
    organiser.table.wait_for_deal()
    with organiser.page.expect_request_finished(lambda each: "/screens/" in each.url):
        request.continue_()
    organiser.table.by_keyboard(["S"])
    organiser.until(lambda: stored_moves(site.redis.url, cup.heat_of(olga, 1), olga["id"]))
    assert organiser.page.locator("dialog").count() == 0


def test_the_home_page_counts_down_to_the_daily_cup(timed_visit):
    visitor = timed_visit().open("/")
    visitor.sees(re.compile(r"Starts in [67]:\d\d:\d\d"))
    visitor.press("Open", "Join", "Stay as")
    visitor.sees("You’re in. It needs a second player by the start, or it is cancelled.")
    visitor.open("/").control("Return").wait_for()
    visitor.open("/t/gone").sees("No such tournament")
