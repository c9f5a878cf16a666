"""An organiser chooses how hard the deals are, and the players are told."""

from datetime import date, timedelta

from playwright.sync_api import expect

from tests.browser.club_tour import Club
from tests.browser.test_host_form import created, saved
from tests.browser.tournaments import Cup
from tests.browser.visitor import PHONE


def test_a_relaxed_evening_starts_on_easy_until_its_organiser_chooses(site, visit):
    organiser = visit(PHONE, player=site.new_player("Olga")).open("/host")
    field = organiser.page.get_by_label
    expect(field("Difficulty")).to_have_value("any")
    for preset, difficulty in (("A relaxed evening", "easy"), ("A race", "any")):
        field(preset).check()
        expect(field("Difficulty")).to_have_value(difficulty)
    field("Difficulty").select_option("hard")
    field("A relaxed evening").check()
    assert created(site, organiser, "format", "difficulty") == ["relaxed", "hard"]
    organiser.sees("The deals are hard.")
    organiser.press("Change the settings")
    field("Difficulty").select_option("any")
    assert saved(organiser) == {"difficulty": None}
    expect(organiser.page.get_by_text("hard")).to_have_count(0)


def test_a_classrooms_weekly_starts_on_easy(site, visit):
    club = Club(site, site.new_player("Olga"), generated_names=True)
    organiser = visit(PHONE, player=club.founder).open(f"/host?club={club.id}")
    field = organiser.page.get_by_label
    field("Start, in your time zone").fill(f"{date.today() + timedelta(3)}T19:30")
    field("Repeat every week").check()
    organiser.press("Create")
    organiser.sees("Coming up")
    [evening] = site.call("GET", f"{club.api}/tournaments", player=club.founder)["upcoming"]
    assert evening["difficulty"] == "easy"


def test_a_weekly_is_changed_for_the_evening_to_come(site, visit):
    club = Club(site, site.new_player("Olga"))
    club.weekly("Club night")
    organiser = visit(PHONE, player=club.founder).open(f"{club.page}/tournaments")
    organiser.press("Edit")
    organiser.page.get_by_label("Difficulty").select_option("medium")
    assert saved(organiser) == {"difficulty": "medium"}
    organiser.sees("UTC · Medium deals")
    organiser.press("Open")
    organiser.sees("The deals are of medium difficulty.")


def test_a_round_keeps_the_difficulty_that_it_was_dealt_with(site, visit):
    olga, *players = map(site.new_player, ("Olga", "Ada", "Ben"))
    cup = Cup.of(site, olga, *players, difficulty="easy")
    cup.do("start")
    cup.heat_of(players[0], 1)
    site.call("PATCH", cup.path, {"difficulty": "hard"}, olga)
    watcher = visit().open(f"/t/{cup.id}")
    watcher.sees("This round’s difficulty: Easy. From the next round: Hard.")
    watcher.open(f"/t/{cup.id}/screen").sees("Easy deals")


def test_a_clubs_daily_has_the_difficulty_of_its_settings(site, visit):
    founder = visit(PHONE, player=site.new_player("Olga")).open("/clubs")
    field = founder.page.get_by_label
    field("Club name").fill("Gentle")
    field("Difficulty").select_option("easy")
    founder.press("Start the club")
    founder.sees("Easy deals")
    founder.page.locator(".club-head").get_by_role("button", name="Settings").click()
    expect(field("Difficulty")).to_have_value("easy")
    field("Difficulty").select_option("any")
    assert saved(founder) == {"difficulty": None}
