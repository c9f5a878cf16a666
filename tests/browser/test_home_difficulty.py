"""Choosing how hard the deals are, on the home page."""

from playwright.sync_api import expect

from tests.browser.visitor import PHONE


def difficulty_dealt(visitor, site):
    return site.race(visitor.race_id)["difficulty"]


def test_a_newcomer_is_dealt_easy_games_until_they_choose_otherwise(visit, site):
    visitor = visit(PHONE).open("/learn/klondike-1")
    visitor.press("Skip the guide")
    assert difficulty_dealt(visitor, site) == "easy"
    choice = visitor.open("/").page.get_by_label("Difficulty")
    expect(choice).to_have_value("easy")
    expect(choice).to_be_in_viewport(ratio=1)
    choice.focus()
    visitor.page.keyboard.press("ArrowDown")
    visitor.page.keyboard.press("ArrowDown")
    expect(choice).to_have_value("hard")
    for way in "Practice", "Race a friend":
        visitor.open("/").press(way)
        assert difficulty_dealt(visitor, site) == "hard"
    visitor.open("/").page.get_by_role("radio", name="Spider").check()
    expect(choice).to_have_value("easy")


def test_someone_who_has_played_before_keeps_any_deal(visit, site):
    visitor = visit(player=site.new_player("Regular")).open("/")
    expect(visitor.page.get_by_label("Difficulty")).to_have_value("any")
    visitor.press("More ways to play", "Set up a group race")
    visitor.page.locator("dialog").get_by_label("Difficulty").select_option("medium")
    visitor.press("Open the lobby")
    assert difficulty_dealt(visitor, site) == "medium"
