"""The arena's page. Each test has a server of its own, for the length of its rounds."""

import re

from playwright.sync_api import expect

from tests.browser.arena_tour import arena_site, enter, heat_of
from tests.browser.tabs import Tab
from tests.browser.visitor import PHONE
from tests.support.peek import stored_moves

# A break is too short for a busy machine to be sure of looking during it.
REMEMBER_ALL_THAT_IS_SHOWN = """
window.shown = new Set();
new MutationObserver(() => shown.add(document.querySelector("main")?.innerText))
    .observe(document, { childList: true, subtree: true });
"""


def was_shown(visitor, *texts):
    """Whether they were all on the page at one moment."""
    screens = visitor.page.evaluate("[...shown]")
    return any(all(text in (screen or "") for text in texts) for screen in screens)


def rows_of(visitor, table):
    return visitor.page.get_by_role("table", name=table).locator("tbody tr")


def test_a_first_visitor_plays_on_alone_until_they_stop_and_is_back_with_one_tap(visit):
    with arena_site(8) as site:
        # Starts the solver's worker, or on a busy machine the bots could miss so short a round.
        site.new_race(site.new_player("Early"), "freecell", bot="easy")
        visitor = visit(PHONE, url=site.url)
        visitor.page.add_init_script(REMEMBER_ALL_THAT_IS_SHOWN)
        expect(visitor.open("/").control("The arena")).to_have_text(
            "The arena Canfield Draw 1 · starts when you do Nobody yet"
        )
        visitor.press("The arena")
        visitor.table.wait_for_deal()
        visitor.table.by_touch(["S"])
        visitor.sees("Bots give no points")
        rivals = visitor.page.get_by_role("group", name="Progress").get_by_role("listitem")
        expect(rivals.filter(has_not=visitor.page.get_by_text("bot", exact=True))).to_have_count(1)
        expect(rivals).to_have_count(4)

        expect(visitor.page.get_by_role("heading", name="Klondike Draw 1", level=1)).to_be_visible()
        visitor.table.wait_for_deal()
        assert was_shown(
            visitor, "Your cards come in", "Round 1: Canfield", "give no points", "Today’s table"
        )

        visitor.sees("You seemed to be away")
        visitor.page.reload()
        visitor.sees("The table is free")
        assert site.call("GET", "/api/arena")["ends_at"] is None
        visitor.press("Deal me in")
        visitor.table.wait_for_deal()
        visitor.page.close()


def test_a_latecomer_wins_while_the_first_to_finish_watches_and_a_hidden_tab_waits(visit):
    with arena_site(40) as site:
        ada, ben = (visit(url=site.url, player=site.new_player(name)) for name in ("Ada", "Ben"))
        adas_tab = Tab(ada)
        ada.open("/arena").table.wait_for_deal()
        ada.table.by_mouse(["S"])
        ada.table.wait_until_saved()
        ada.press("How to play")
        ada.sees("Work through the reserve")
        board, heat = ada.table.board(), heat_of(site, ada.player)
        ada.open(f"/r/{heat}").table.wait_for_deal()
        assert (ada.page.url, ada.table.board()) == (f"{site.url}/arena", board)

        ben.open(f"/watch/{heat}").sees("Arena round")
        expect(ben.page.locator(".frame figcaption bdi")).to_have_text(["Ada"])
        expect(ben.open("/").control("The arena")).to_contain_text("1 playing")
        ben.press("The arena")
        ben.sees(re.compile(r"Joined late: 0:[0-4]\d to play. 2 people are racing"))
        ben.table.wait_for_deal()
        ada.press("I’m stuck", "Resign")
        ada.page.locator(f".frame[data-player='{ben.player['id']}'] [data-card]").first.wait_for()

        adas_tab.hide()
        site.win(heat_of(site, ben.player), ben.player)
        ben.sees("Your seat has moved to another tab")
        for visitor in ada, ben:
            expect(rows_of(visitor, "Today’s table").first).to_have_text(re.compile(r"^1Ben 2 ?$"))
        expect(rows_of(ada, "Last round")).to_have_text(
            [re.compile(r"Ben.*\+2"), re.compile("Ada")]
        )
        adas_tab.calls("The next round is starting")
        assert heat_of(site, ada.player) is None
        rows_of(ada, "Today’s table").get_by_role("button", name="Challenge").click()
        expect(ada.control("Challenge")).to_be_visible()
        adas_tab.show()
        ada.table.wait_for_deal()
        expect(ben.open("/me").page.locator(".races li")).to_contain_text(["Arena round"])
        for visitor in ada, ben:
            visitor.page.close()


def test_a_round_goes_on_after_a_restart_and_an_untouched_table_is_given_up(visit):
    with arena_site(600) as site:
        visitor = visit(url=site.url)
        visitor.tolerate("ERR_CONNECTION|WebSocket")
        visitor.open("/arena").table.wait_for_deal()
        heat, player = enter(site, visitor.player), visitor.player["id"]
        site.server.kill()
        visitor.table.by_mouse(["S"])
        visitor.sees("1 move to send")
        site.server.start()
        visitor.table.wait_until_saved()
        assert stored_moves(site.redis.url, heat, player)[-1] == "S"

        visitor.page.evaluate("{ const now = Date.now; Date.now = () => now() + 91_000 }")
        visitor.sees("You seemed to be away")
        visitor.until(
            lambda: not any(p["connected"] and not p["bot"] for p in site.race(heat)["players"])
        )
        visitor.press("I’m back")
        visitor.table.wait_for_deal()
        visitor.page.close()


def test_an_arena_that_is_off_is_not_offered(visit):
    with arena_site(240, "off") as site:
        visitor = visit(url=site.url).open("/")
        visitor.sees("Race now")
        expect(visitor.control("The arena")).to_have_count(0)
        visitor.open("/arena").sees("The arena is closed")
        assert visitor.page.evaluate("localStorage['saratoga.identity']") is None
        visitor.page.close()
