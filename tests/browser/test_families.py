"""Choosing a game by its family, and the games whose goal is not 52 cards on foundations."""

import re

import pytest
from playwright.sync_api import expect

from saratoga_engine import Game
from tests.browser.family_tour import fixed_win
from tests.browser.table import board_of
from tests.browser.test_racing import watched_board
from tests.browser.test_replay import shows_position
from tests.browser.visitor import DESKTOP, PHONE

SMALL_PHONE = PHONE | {"viewport": {"width": 360, "height": 640}}
WAYS = "Race now", "The arena", "Today’s deal", "Race a friend", "Practice"
BY_HAND = 6


def radio(visitor, name):
    return visitor.page.get_by_role("radio", name=re.compile(f"^{name}"))


def test_the_picker_remembers_each_familys_variant_and_keeps_the_buttons_in_place(visit):
    visitor = visit(SMALL_PHONE).open("/")
    race_now = visitor.control("Race now")
    place = race_now.bounding_box()
    families = visitor.page.get_by_role("radiogroup", name="Game").get_by_role("radio")
    expect(families).to_have_count(7)
    for family in families.all():
        expect(family).to_be_in_viewport(ratio=1)
        family.check()
        assert race_now.bounding_box() == place
    for name in WAYS:
        expect(visitor.control(name)).to_be_in_viewport(ratio=1)
    for name in "Spider", "Two suits", "Klondike", "Draw 3", "Pyramid":
        radio(visitor, name).check()
    expect(radio(visitor.open("/"), "Pyramid")).to_be_checked()
    for family, variant, game in (
        ("Spider", "Two suits", "spider-2"),
        ("Klondike", "Draw 3", "klondike-3"),
    ):
        radio(visitor, family).check()
        expect(radio(visitor, variant)).to_be_checked()
        expect(race_now).to_have_attribute("href", f"/match/{game}?now")

    visitor.open("/ratings/freecell").press("Spider")
    expect(visitor.page).to_have_url(re.compile("/ratings/spider-2$"))
    visitor.press("One suit")
    expect(visitor.page).to_have_url(re.compile("/ratings/spider-1$"))
    expect(radio(visitor.open("/"), "One suit")).to_be_checked()


def test_a_rounds_time_follows_its_longest_game_until_one_is_chosen(visit):
    page = visit().open("/host").page
    limit = page.get_by_label("Time limit")
    page.get_by_label("TriPeaks").check()
    expect(limit).to_have_value("600")
    page.get_by_label("Klondike Draw 1").uncheck()
    expect(limit).to_have_value("300")
    page.get_by_label("Spider Two Suits").check()
    expect(limit).to_have_value("1800")
    page.get_by_role("radio", name="A relaxed evening").check()
    expect(limit).to_have_value("2700")
    page.get_by_text("More settings").click()
    limit.select_option("420")
    page.get_by_label("Spider Two Suits").uncheck()
    expect(limit).to_have_value("420")


@pytest.mark.parametrize(
    ("game", "hand", "goal", "word", "notation"),
    [
        ("tripeaks", "by_touch", 28, "cleared", r"\w+[♣♦♥♠]\ufe0e"),
        ("pyramid", "by_touch", 28, "cleared", r"\w+[♣♦♥♠]\ufe0e(\+\w+[♣♦♥♠]\ufe0e)?"),
        ("spider-1", "by_touch", 104, "home", r"\w+♠\ufe0e \d+→\d+"),
        ("spider-2", "by_mouse", 104, "home", r"\w+[♥♠]\ufe0e \d+→\d+"),
    ],
)
def test_a_race_is_won_by_hand_before_a_spectator_and_replayed(
    visit, site, game, hand, goal, word, notation
):
    deal, line = fixed_win(game)
    opening, ending = line[:-BY_HAND], line[-BY_HAND:]
    ann, ben = site.new_player("Ann"), site.new_player("Ben")
    race = site.new_race(ann, game, deal=deal)
    with site.seated(race, ann) as hers, site.seated(race, ben) as his:
        hers.play(opening)
        his.play(opening)
        his.resign()
    home = Game(game, deal, opening).home
    spectator = visit(player=ben).open(f"/watch/{race}")
    spectator.until(lambda: watched_board(spectator, ann) == board_of(game, deal, opening))
    expect(spectator.page.locator(".standings .score")).to_contain_text([f"{home}/{goal}"] * 2)

    player = visit(PHONE if hand == "by_touch" else DESKTOP, player=ann).open("/")
    player.sees(f"{home}/{goal} {word}")
    player.open(f"/r/{race}").table.wait_for_deal()
    expect(player.page.locator(".counts")).to_contain_text(f"{home} {word}")
    getattr(player.table, hand)(ending)
    player.sees("You won!")
    expect(spectator.page.locator(".standings li").first).to_contain_text(re.compile(r"Ann.*\d:\d"))

    spectator.open(f"/r/{race}")
    expect(spectator.page.locator(".results .stat").first).to_have_text(f"{home} cards {word}")
    spectator.open(f"/replay/{race}?player={ann['id']}&move={len(opening)}")
    shows_position(spectator, ann, game, deal, opening)
    listed = spectator.page.locator(".move-list .short > span").all_text_contents()
    assert [text == "Stock" for text in listed] == [move == "S" for move in line]
    assert all(re.fullmatch(f"Stock|{notation}", text) for text in listed)
    spectator.page.keyboard.press("End")
    shows_position(spectator, ann, game, deal, line)


def test_an_unfinished_daily_is_listed_and_shared_out_of_its_own_goal(visit, site):
    player = site.new_player("Halfway")
    race = site.ranked_race("daily", "tripeaks", player)
    line = site.line_for(race)
    with site.seated(race, player) as seat:
        seat.play(line[:-1])
        seat.resign()
    visitor = visit(player=player).open("/leaderboard/tripeaks")
    others = visitor.page.get_by_role("table", name="Attempts without a win")
    expect(others).to_contain_text(re.compile("Cards cleared.*Halfway.*27/28"))
    visitor.open(f"/r/{race}").press("More", "Copy my result")
    visitor.sees("Result copied")
    assert "🟩" * 7 + "⬜\n27 of 28 cards cleared" in visitor.pasted()
    preview = visitor.page.locator('meta[property="og:description"]')
    expect(preview).to_have_attribute("content", "1. Halfway, 27/28")
