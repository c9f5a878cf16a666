"""What a heat's pages say of hints, added time and scores only."""

from playwright.sync_api import expect

from tests.browser.tournaments import Cup
from tests.browser.visitor import PHONE


def test_a_player_is_told_of_the_countdown_and_of_time_added_to_it(site, visit):
    olga, ada, ben = (site.new_player(name) for name in ("Olga", "Ada", "Ben"))
    cup = Cup.of(site, olga, ada, ben, grace_s=50)
    cup.do("start")
    cup.heat_of(ben, 1)
    visitor = visit(PHONE, player=ben).open(f"/t/{cup.id}")
    visitor.table.wait_for_deal()
    cup.play(ada, 1)
    visitor.sees("Someone has cleared the board. You have 0:")
    expect(visitor.page.locator(".clock.urgent")).to_be_visible()
    site.call("PUT", f"{cup.path}/rounds/1/time", {"added_s": 300}, olga)
    visitor.sees("The organiser has added 5 minutes to this round.")
    expect(visitor.page.locator(".clock:not(.urgent)")).to_contain_text("5:")


def test_a_relaxed_rounds_hint_is_free_and_its_boards_show_when_it_ends(site, visit):
    olga, ada, ben = (site.new_player(name) for name in ("Olga", "Ada", "Ben"))
    cup = Cup.of(site, olga, ada, ben, format="relaxed", hints=True, scores_only=True)
    cup.do("start")
    heat = cup.heat_of(ada, 1)
    player = visit(PHONE, player=ada).open(f"/t/{cup.id}")
    player.table.wait_for_deal()
    player.press("Hint")
    player.sees("Hints cost you no points in this round.")
    expect(player.page.locator(".caption")).to_have_text("Relaxed round")
    player.open(f"/watch/{heat}")
    cup.play(ada, 1)
    player.sees("Scores only until the round ends")
    expect(player.page.locator(".frame")).to_have_count(0)
    cup.play(ben, 1)
    expect(player.page.locator(".frame .score small")).to_have_text(["cleared", "cleared"])
    expect(player.page.locator(".frame [data-card]").first).to_be_visible()
    expect(player.page.locator(".why-no-boards")).to_have_count(0)
