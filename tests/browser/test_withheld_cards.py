"""How spectators' pages draw the cards that a racer has yet to see."""

import pytest
from playwright.sync_api import expect

from saratoga_engine import Game
from tests.browser.withheld_tour import lopsided_round
from tests.support.peek import secret_deal

CODES = "cards => cards.map((card) => card.dataset.card)"


@pytest.mark.parametrize("game", ["klondike-3", "canfield-1"])
def test_every_screen_withholds_cards_until_the_slowest_racer_stops(visit, site, game):
    cup, heat, (ada, *others) = lopsided_round(site, game)
    deal, line = secret_deal(site.redis.url, heat), site.line_for(heat)
    leader = Game(game, deal, line[: round(len(line) * 0.6)])
    paths = (f"/watch/{heat}", f"/overlay/{heat}", f"/t/{cup.id}/screen")
    frames = [
        visit().open(path).page.locator(f"figure[data-player='{ada['id']}']") for path in paths
    ]
    for frame in frames:
        expect(frame.page.get_by_text("Cards are withheld until")).to_be_visible()
        expect(frame.locator(".card")).to_have_count(52)
        shown = set(frame.locator("[data-card]").evaluate_all(CODES))
        assert "*" in shown and shown - {"*"} <= set(Game(game, deal).seen().cards)
        assert not frame.locator(".card.down[data-card='*']").count()
        spoken = frame.get_by_role("list", name="Cards")
        expect(spoken).to_contain_text("withheld card")
        expect(spoken).to_contain_text("Foundation of hearts: withheld")
        assert "undefined" not in spoken.text_content()
    # The heat has no delay, though the server has, so scores come from the masked boards.
    expect(frames[0].page.locator(".caption strong")).to_have_text("Live")
    with site.seated(heat, ada, ready=False) as seat:
        home = leader.home
        for move in line[len(leader.moves) :]:
            if leader.home == home:
                leader.play(move)
                seat.play([move])
        expect(frames[0].locator(".score")).to_have_text(f"{leader.home}/52")

    for player in others:
        site.call("POST", f"/api/races/{heat}/resign", player=player)
    for frame in frames:
        expect(frame.locator("[data-card='*']")).to_have_count(0)
        expect(frame.page.get_by_text("Cards are withheld until")).to_be_hidden()
        for number, column in enumerate(leader.view()["columns"], 1):
            cards = frame.locator(f"[data-pile='{number}'][data-card]")
            assert set(cards.evaluate_all(CODES)) == set(column)
