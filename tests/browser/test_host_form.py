"""The form in which a tournament is created and changed."""

from playwright.sync_api import expect

from tests.browser.club_tour import Club
from tests.browser.tournaments import Cup
from tests.browser.visitor import PHONE

GRACE, HINTS, SCORES = "Time after the first win", "Allow hints", "Scores only"


def created(site, organiser, *settings):
    organiser.press("Create")
    organiser.sees("You organise this")
    found = site.call(
        "GET",
        organiser.page.url.replace(f"{site.url}/t", "/api/tournaments"),
        player=organiser.player,
    )
    return [found[name] for name in settings]


def saved(organiser):
    with organiser.page.expect_request(lambda each: each.method == "PATCH") as request:
        organiser.press("Save")
    expect(organiser.page.locator("dialog")).to_have_count(0)
    return request.value.post_data_json


def test_a_preset_sets_the_terms_and_only_what_applies_is_offered(site, visit):
    club = Club(site, site.new_player("Olga"))
    organiser = visit(PHONE, player=club.founder).open(f"/host?club={club.id}")
    field = organiser.page.get_by_label
    organiser.sees("There are 5 rounds. A round lasts 10 minutes, or 2 minutes after the first")
    expect(organiser.page.get_by_role("combobox")).to_have_accessible_name("Difficulty")
    organiser.page.get_by_text("More settings").click()
    expect(field(SCORES)).to_be_checked()
    offers = {"A relaxed evening": {HINTS}, "A race": {GRACE}, "A handicap evening": set()}
    for preset, offered in offers.items():
        field(preset).check()
        assert {each for each in (GRACE, HINTS) if field(each).last.is_visible()} == offered
    organiser.sees("A round lasts 15 minutes. Only part of a slower member’s time counts")
    settings = ("format", "handicaps", "hints", "grace_s", "time_limit_s", "scores_only")
    assert created(site, organiser, *settings) == ["points", True, False, None, 900, True]
    organiser.sees("A handicap is the part of your time that counts.")
    organiser.press("Join")
    organiser.sees("Your handicap is 100%")
    expect(organiser.page.get_by_role("table", name="Players")).to_contain_text("Handicap 100%")

    organiser.open("/host").page.get_by_text("More settings").click()
    expect(organiser.page.get_by_text("handicap").filter(visible=True)).to_have_count(0)
    field("Time limit").select_option("300")
    field("A relaxed evening").check()
    assert created(site, organiser, *settings) == ["relaxed", False, True, None, 300, False]


def test_team_names_are_taken_as_they_are_pasted(site, visit):
    organiser = visit(PHONE, player=site.new_player("Olga")).open("/host")
    organiser.page.get_by_role("radio", name="Teams").check()
    names = organiser.page.get_by_label("Team names")
    problems = {"Owls, owls": "at least two", ",".join("abcdefghijklmnopq"): "you have named 17"}
    for typed, problem in problems.items():
        names.fill(typed)
        organiser.press("Create")
        organiser.sees(problem)
    names.fill(" 1. Night  Owls ,Larks,\r\n\n- night owls\tWrens;")
    teams = ["Night Owls", "Larks", "Wrens"]
    expect(organiser.page.locator(".team-marks bdi")).to_have_text(teams)
    assert created(site, organiser, "teams") == [teams]


def test_only_what_the_organiser_changed_is_sent(site, visit):
    olga = site.new_player("Olga")
    odd = {"time_limit_s": 77, "games": ["canfield-1"] * 2, "teams": ["Smith, Jones", "Others"]}
    cup = Cup.of(site, olga, format="relaxed", hints=True, spectator_delay_s=2.5, **odd)
    organiser = visit(player=olga).open(f"/t/{cup.id}")
    field = organiser.page.get_by_label
    organiser.press("Change the settings")
    field("A knockout").check()
    organiser.page.get_by_text("More settings").click()
    field("Format").select_option("relaxed")
    field(HINTS).check()
    field("Play in teams").check()
    assert saved(organiser) == {}

    organiser.press("Change the settings")
    field("Team names").fill("Smith, Jones\nThe rest")
    assert saved(organiser) == {"teams": ["Smith, Jones", "The rest"]}
    organiser.sees("The rest")

    organiser.press("Change the settings")
    field("A race").check()
    assert saved(organiser) == {"format": "points", "hints": False, "grace_s": 120, "teams": None}


def test_a_weekly_keeps_what_was_not_changed(site, visit):
    club = Club(site, site.new_player("Olga"))
    club.weekly("Club night")
    organiser = visit(player=club.founder).open(f"{club.page}/tournaments")
    organiser.press("Edit")
    organiser.page.get_by_label("A handicap evening").check()
    assert saved(organiser) == {"handicaps": True, "grace_s": None}
