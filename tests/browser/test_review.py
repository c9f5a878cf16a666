"""The review of a game."""

import re

import pytest
from playwright.sync_api import expect

from saratoga_engine import Game, review
from tests.browser.outsiders import short_win
from tests.browser.table import board_drawn, board_of
from tests.browser.visitor import PHONE
from tests.engine.test_review import quickly_lost
from tests.server.replays.test_review import DEAL, GAME, LOST


def resigned(site, player, game, deal, moves):
    race = site.new_race(player, game, deal=deal, seats=1)
    with site.seated(race, player) as seat:
        seat.play(moves)
        seat.resign()
    return race


def shows(visitor, frame, game, deal, moves):
    wanted, board = board_of(game, deal, moves), visitor.page.locator(f".framed.{frame} .board")
    visitor.until(lambda: board.count() and board_drawn(board) == wanted, moves)


def test_the_losing_move_is_shown_beside_a_win_and_can_be_tried_again(visit, site):
    found = review(Game(GAME, DEAL, LOST))
    kept = found.line[: found.winnable_until]
    player = site.new_player("Careless")
    race = resigned(site, player, GAME, DEAL, LOST)
    visitor = visit(PHONE, player=player).open(f"/r/{race}")
    visitor.press("Review")
    visitor.sees("Move 6 was the mistake")
    expect(visitor.page.locator(".strip + .legend li")).to_have_text(
        ["Winnable: the deal to move 5", "Lost: move 6 to move 7"]
    )
    for frame, look, move in ("played", "mistake", LOST[5]), ("win", "better", found.better):
        shows(visitor, frame, GAME, DEAL, kept)
        marked = visitor.page.locator(f".framed.{frame} .card.{look}")
        expect(marked.and_(visitor.page.locator(f'[data-card="{move[:2]}"]'))).to_have_count(1)
    visitor.press("Next move")
    visitor.sees("Before move 7 of 7 · Lost")

    visitor.page.clock.install()
    visitor.press("Play the win")
    visitor.page.clock.run_for(700 * (len(found.win) + 1))
    shows(visitor, "win", GAME, DEAL, kept + found.win)

    visitor.press("Previous move", "Try again from here")
    visitor.table.wait_for_deal()
    visitor.table.shows(GAME, DEAL, kept)


def test_the_better_move_is_a_card_move_though_the_win_begins_with_turns(visit, site):
    game, found = next(each for each in quickly_lost("klondike-3") if each[1].better == "S")
    player = site.new_player("Hasty")
    race = resigned(site, player, game.name, game.deal, game.moves)
    visitor = visit().open(f"/review/{race}/{player['id']}")
    verdict = visitor.page.locator(".verdict")
    expect(verdict).to_contain_text(
        re.compile(r"kept the win: \w+ of \w+ to .* comes after .* stock")
    )
    found = site.call("GET", f"/api/races/{race}/review/{player['id']}")
    marked = f'.framed.win .card.better[data-card="{found["key_move"][:2]}"]'
    expect(visitor.page.locator(marked)).to_have_count(1)


def test_a_screen_reader_reads_the_cards_and_hears_each_step(visit, site):
    player = site.new_player("Listener")
    race = resigned(site, player, GAME, DEAL, LOST)
    visitor = visit().open(f"/review/{race}/{player['id']}")
    page = visitor.page
    visitor.sees("Move 6 was the mistake")
    piles = page.locator(".framed.played").get_by_role("list", name="Cards").get_by_role("listitem")
    expect(piles).to_have_count(12)
    expect(piles.first).to_have_text("Foundation of clubs: Ace of clubs")
    visitor.press("Next move", "Next move")
    expect(piles.first).to_have_text("Foundation of clubs: 2 of clubs")
    heard = page.get_by_role("log")
    expect(heard).to_contain_text("Before move 7 of 7 · Lost. 2 of clubs to its foundation.")
    visitor.press("Step on in the win")
    expect(heard).to_contain_text(re.compile(r"The win, \d+ of \d+\. \w+ of \w+ to"))
    visitor.open(f"/replay/{race}?move=1")
    expect(page.get_by_role("list", name="Cards")).to_contain_text("clubs: Ace of clubs")


@pytest.mark.parametrize(
    ("findings", "headline", "legend"),
    [
        ({"mistake": False}, "It could not have been known", None),
        ({"mistake": None}, "Move 6 lost the game", None),
        (
            {"lost_from": None, "better": None, "mistake": None},
            "It could not prove any position lost",
            ["Winnable: the deal to move 5", "Not known: move 6 to move 7"],
        ),
        (
            {"winnable_until": None, "win": [], "better": None, "mistake": None},
            "No win was found",
            ["Not known: the deal to move 5", "Lost: move 6 to move 7"],
        ),
        (
            {"winnable_until": None, "win": [], "lost_from": 0, "better": None, "mistake": None},
            "This deal could not be won",
            ["Lost: the deal to move 7"],
        ),
    ],
)
def test_the_words_claim_no_more_than_the_findings(visit, site, findings, headline, legend):
    """Games with these findings take the solver many seconds, so a real answer is altered."""
    player = site.new_player("Unlucky")
    race = resigned(site, player, GAME, DEAL, LOST)
    path = f"/api/races/{race}/review/{player['id']}"
    visitor = visit()
    real = visitor.until(lambda: "line" in (answer := site.call("GET", path)) and answer)
    altered = real | findings | ({"key_move": None} if "better" in findings else {})
    visitor.page.route(f"**{path}", lambda route: route.fulfill(json=altered))
    visitor.open(f"/review/{race}/{player['id']}").sees(headline)
    expect(visitor.page.locator(".verdict")).not_to_contain_text("mistake")
    if legend:
        expect(visitor.page.locator(".strip + .legend li")).to_have_text(legend)


def test_pauses_undone_time_and_splits(timed_visit, timed_site):
    site = timed_site
    deal, line = short_win("canister")
    slow, quick = site.new_player("Slow"), site.new_player("Quick")
    race = site.new_race(slow, "canister", deal=deal)
    with site.seated(race, slow) as one, site.seated(race, quick) as other:
        one.play([])
        start = site.race(race)["starts_at"]
        for second, seat, moves in [
            (5, one, line[:1]),
            (7, one, ["U"]),
            (10, other, line),
            (40, one, line[:2]),
            (60, one, line[2:]),
        ]:
            site.redis.client.hset("test:clock", "frozen", start + second * 1000)
            seat.play(moves)
    visitor = timed_visit().open(f"/review/{race}/{slow['id']}")
    visitor.sees("Won in 1:00.00")
    visitor.sees("7.0 s on 1 move later undone")
    pauses = [re.compile(text) for text in ("Move 3.*33.0 s", "Move 5.*20.0 s", "Move 1.*5.0 s")]
    expect(visitor.page.locator(".pauses li")).to_have_text(pauses)
    visitor.press("Move 5")
    shows(visitor, "played", "canister", deal, line[:2])
    visitor.page.locator(".chart svg").first.click(position={"x": 2, "y": 20})
    visitor.sees("Later undone")

    visitor.sees("Against the winner")
    splits = visitor.page.get_by_role("table", name="Splits").locator("tbody tr")
    expect(splits.last).to_have_text("Won1:000:1050.0 s behind")
    visitor.page.get_by_role("slider", name="Time in both games").fill("45000")
    shows(visitor, "own", "canister", deal, line[:2])
    shows(visitor, "rival", "canister", deal, line)


def test_a_daily_says_when_it_opens_and_is_then_set_against_the_winner(timed_visit, timed_site):
    site = timed_site
    winner, player = site.new_player("Winner"), site.new_player("Beginner")
    site.win(site.ranked_race("daily", GAME, winner), winner)
    race = site.ranked_race("daily", GAME, player)
    with site.seated(race, player) as seat:
        seat.play(site.line_for(race)[:-1])
        seat.resign()
    visitor = timed_visit(player=player, timezone_id="Europe/Berlin")
    visitor.open(f"/review/{race}/{player['id']}").sees("Sunday 03:00, your time")
    site.clock.set("2030-06-16T01:00:00")
    visitor.page.reload()
    visitor.sees("It could still be won")
    visitor.sees("Against the day’s winner")


def test_an_early_visitor_gets_the_review_when_the_race_ends(visit, site):
    ann, ben = site.new_player("Ann"), site.new_player("Ben")
    race = site.new_race(ann, GAME, deal=DEAL)
    with site.seated(race, ann) as one, site.seated(race, ben) as other:
        one.resign()
        visitor = visit().open(f"/review/{race}/{ann['id']}")
        visitor.sees("as soon as the race is over")
        other.resign()
    visitor.sees("It could still be won")
    visitor.open(f"/review/{race}/nobody").sees("Not in this deck")
