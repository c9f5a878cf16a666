"""A walk through every page, for the checks that apply to all of them and for screenshots.

Each leg stops at a page by yielding its name. `LEGS="clubs inbox"` in the environment walks only
those.
"""

import os
from contextlib import ExitStack
from datetime import UTC, datetime

from playwright.sync_api import expect

from saratoga_engine import GAMES
from tests.browser.account_tour import accounts
from tests.browser.arena_tour import arena
from tests.browser.challenge_tour import challenges
from tests.browser.club_tour import clubs
from tests.browser.console_tour import console
from tests.browser.fair_tour import fair_heats
from tests.browser.family_tour import families
from tests.browser.handover_tour import handing_over
from tests.browser.inbox_tour import inbox
from tests.browser.joining_tour import joining
from tests.browser.ladder_tour import ladder
from tests.browser.names_tour import generated_names
from tests.browser.offline_tour import no_connection
from tests.browser.outsiders import short_win
from tests.browser.reactions_tour import reactions
from tests.browser.screen_tour import big_screen
from tests.browser.solo_tour import solo
from tests.browser.table_tour import shared_table
from tests.browser.tournaments import tournament
from tests.browser.withheld_tour import withheld

GAME = "canfield-1"
CROWD = ["Ada", "Björn", "Chidi", "大輔", "Esme", "فاطمة", "Gus 🂡", "Hana", "Ada"]


def everywhere(site, visitor, rival):
    """`visitor` has a player; `rival` is another, whose name turns up wherever one can."""
    visitor.tolerate(r"status of 404.*/(nowhere|api/races/gone)")
    visitor.tolerate(r"status of 503.*/api/(daily|match)/")
    visitor.open("/robots.txt")  # A leg may begin by reading the player from the site's storage.
    for name in os.environ.get("LEGS", "").split() or LEGS:
        yield from LEGS[name](site, visitor, rival)


def _tables(site, visitor, rival):
    for game in GAMES:
        visitor.open(f"/play/{game}").table.wait_for_deal()
        if game.startswith("canfield"):
            visitor.table.by_keyboard(["S", "S", "S"])
        visitor.table.wait_until_saved()
        yield f"table-{game}"


def _skip_ahead(site, visitor, race, moves):
    """Plays the visitor's moves without the browser, which is far quicker, and shows the table."""
    player = visitor.player
    visitor.page.goto("about:blank")
    with site.seated(race, player, ready=False) as seat:
        seat.play(moves)
    visitor.open(f"/r/{race}").table.wait_for_deal()


def _friends(site, visitor, rival):
    deal, line = short_win(GAME)
    race = site.new_race(rival, GAME, deal=deal, public=True, hints=True)
    with site.seated(race, rival) as seat:
        visitor.open(f"/r/{race}").sees("You’re invited")
        yield "invite"
        visitor.press("Join")
        visitor.sees("Players (2 of 2)")
        yield "lobby-guest"
        visitor.press("I’m ready")
        visitor.table.wait_for_deal()
        seat.play(line[: len(line) * 2 // 3])
        _skip_ahead(site, visitor, race, line[: len(line) // 2])
        visitor.press("Hint")
        expect(visitor.page.locator(".hinted").first).to_be_visible()
        yield "table-race"
        for dialog in ("Menu",), ("Menu", "Settings"), ("Menu", "Keyboard"), ("I’m stuck",):
            visitor.press(*dialog)
            yield f"dialog-{dialog[-1].split()[-1].lower()}"
            visitor.press("Close")
        visitor.press("Menu", "How to play")
        visitor.sees("Work through the reserve")
        yield "dialog-rules"
        visitor.open("/").control("Watch").first.wait_for()
        yield "home"
        for page in ("watch", "overlay"):
            visitor.open(f"/{page}/{race}")
            expect(visitor.page.locator(".board:has([data-card])")).to_have_count(2)
            yield page
        _skip_ahead(site, visitor, race, line[len(line) // 2 : -1])
        yield "table-finish"
        visitor.press("Finish the game")
        visitor.sees("You won!")
        seat.play(line[len(line) * 2 // 3 :])
    visitor.control("Rematch").wait_for()
    yield "results"
    visitor.press("Rematch")
    visitor.sees("Series after 1 round")
    yield "lobby-rematch"
    visitor.open(f"/replay/{race}").page.get_by_role("slider").press("End")
    for _ in range(3):
        visitor.page.keyboard.press("ArrowLeft")
    yield "replay"
    visitor.press("Report")
    yield "dialog-report"
    visitor.open(f"/solution/{race}").press("Next move")
    yield "solution"
    visitor.open(f"/ghost/{race}/{rival['id']}").sees("Can you beat")
    yield "ghost"
    visitor.open(f"/r/{race}").press("Review")
    visitor.sees("Where the time went")
    yield "review"


def _daily(site, visitor, rival):
    for player in (rival, *map(site.new_player, CROWD[:4])):
        attempt = site.ranked_race("daily", GAME, player)
        site.win(attempt, player)
    visitor.open(f"/daily/{GAME}").sees("one attempt")
    yield "daily-terms"
    visitor.press("Start the clock")
    visitor.table.wait_for_deal()
    visitor.press("I’m stuck", "Resign")
    visitor.control("Try again, unranked").wait_for()
    expect(visitor.page.get_by_role("table", name="Leaderboard")).to_be_visible()
    yield "daily-failed"
    visitor.open(f"/leaderboard/{GAME}").sees("by minutes taken")
    yield "leaderboard"
    visitor.open("/leaderboard/bucket/2020-02-02").sees("No wins on this day")
    yield "leaderboard-empty"


def _match(site, visitor, rival):
    visitor.open(f"/match/{GAME}").sees("A rated race")
    yield "queue"
    site.win(site.ranked_race("match", GAME, rival), rival)
    expect(visitor.page.locator(".stats .loss")).to_be_visible()
    yield "match-lost"
    visitor.open(f"/ratings/{GAME}").sees("The best at")
    yield "ratings"


def _crowd(site, visitor, rival):
    deal, line = short_win("canister")
    players = [rival, *map(site.new_player, CROWD)]
    race = site.new_race(visitor.player, "canister", deal=deal, seats=12)
    with ExitStack() as stack:
        seats = [stack.enter_context(site.seated(race, player)) for player in players]
        visitor.open(f"/r/{race}").sees("Players (11 of 12)")
        yield "lobby-host"
        visitor.press("How to play")
        visitor.sees("Send all 52 cards home")
        yield "dialog-lobby-rules"
        visitor.press("Close", "Start with these 11")
        visitor.table.wait_for_deal()
        for place, seat in enumerate(seats):
            seat.play(line[: len(line) - place * 4])
        yield "table-crowd"
        visitor.open(f"/watch/{race}")
        expect(visitor.page.locator(".board:has([data-card])")).to_have_count(4)
        yield "watch-crowd"
        visitor.open(f"/r/{race}").press("I’m stuck", "Resign")
        visitor.press("End the race", "End it")
        visitor.control("Rematch").wait_for()
        yield "results-crowd"
        visitor.press("More")
        yield "dialog-more"
    full = site.new_race(rival, "canister", bot="easy")
    visitor.open(f"/r/{full}").sees("Every seat is taken")
    yield "no-seat"
    solo = site.new_race(rival, "canister", deal=deal, seats=1)
    site.win(solo, rival)
    visitor.open(f"/r/{solo}").sees("Results")
    yield "results-visitor"


def _reading(site, visitor, rival):
    pages = {
        "how-canfield": ("/how/canfield-3", "Demon Patience"),
        "how-canister": ("/how/british-canister", "Spaces are for Kings"),
        "guide": ("/learn/klondike-1", "Skip"),
        "profile": ("/me", "Recent races"),
        "player": (f"/player/{rival['id']}", "Head to head"),
        "calendar": (f"/calendar/{GAME}", "Your month"),
        "month": (f"/leaderboard/{GAME}/{datetime.now(UTC):%Y-%m}", "How points work"),
        "link": (f"/link#{rival['token']}", "This device will play as"),
        "expired": ("/r/gone", "This race has expired"),
        "not-found": ("/nowhere", "Not in this deck"),
    }
    for name, (path, text) in pages.items():
        visitor.open(path).page.locator(".unscripted").wait_for(state="detached")
        visitor.sees(text)
        yield name
    for name in ("About", "Privacy", "Terms"):
        visitor.page.locator("#footer").get_by_role("link", name=name).click()
        expect(visitor.page.get_by_role("heading", level=1)).to_contain_text(name)
        yield name.lower()
    visitor.open("/").press("More ways to play")
    yield "dialog-more-ways"
    visitor.press("Set up a group race")
    yield "dialog-group"


LEGS = {
    leg.__name__.lstrip("_"): leg
    for leg in (
        *(_friends, _daily, _match, _crowd, reactions),
        *(tournament, withheld, arena, clubs, generated_names),
        *(fair_heats, shared_table, joining, handing_over, big_screen),
        *(_reading, families, console, challenges, inbox, ladder),
        *(solo, no_connection, accounts, _tables),
    )
}
