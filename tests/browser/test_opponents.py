"""Strangers, bots, ghosts and replays."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.outsiders import short_win
from tests.browser.table import board_drawn, board_of

pytestmark = pytest.mark.own_site

SHUFFLING = r"status of 503.*/api/match/"


def test_a_quick_match_changes_both_ratings(visit, site):
    winner, loser, spectator = visit(), visit(), visit()
    for player in winner, loser:
        player.tolerate(SHUFFLING)
        player.open("/match/canister")
    for player in winner, loser:
        player.table.wait_for_deal()
    race = winner.race_id
    assert loser.race_id == race
    expect(winner.control("Hint")).to_have_count(0)
    spectator.open("/").page.locator(f'a[href="/watch/{race}"]').click()
    spectator.sees("boards 1 s behind")

    winner.table.by_mouse(site.line_for(race))
    ratings = {each["id"]: each["rating"] for each in winner.until(lambda: rated(site, race))}
    for player, sign in (winner, "+"), (loser, "−"):
        before, after = (ratings[player.player["id"]][when] for when in ("before", "after"))
        shown = player.page.locator(".results .stats")
        expect(shown).to_contain_text(f"{after}? {sign}{abs(after - before)}")
    top = winner.open("/ratings/canister").page.locator("tbody tr").first
    expect(top).to_contain_text(winner.player["name"])


def rated(site, race):
    players = site.race(race)["players"]
    return all(player["rating"] for player in players) and players


def test_someone_alone_in_the_queue_is_offered_a_bot_and_leaves_it(visit, site):
    player = visit()
    player.tolerate(SHUFFLING)
    player.open("/match/canfield-3").sees("A rated race")
    queue = player.race_id
    player.press("Race at your level")
    player.table.wait_for_deal()
    expect(player.page.locator(".standings li:not(.mine) .badge")).to_have_text("bot")
    player.until(
        lambda: any(p["bot"] and p["move_count"] for p in site.race(player.race_id)["players"])
    )
    assert not site.race(player.race_id)["ranked"]
    assert site.ranked_race("match", "canfield-3", site.new_player("Next")) != queue


def test_a_player_whose_opponent_backs_out_queues_again(visit, site):
    flake = site.new_player("Flake")
    first = site.ranked_race("match", "canfield-1", flake)
    player = visit()
    player.tolerate(SHUFFLING)
    with site.seated(first, flake, ready=False) as seat:
        player.open("/match/canfield-1").sees("Waiting for Flake")
        seat.send("resign")
        player.sees("A rated race")
    assert player.race_id != first


def test_a_ghost_link_races_the_recorded_game(visit, site):
    deal, line = short_win("canister")
    author, friend = visit(), visit()
    author.practise("canister", deal).by_keyboard(line)
    author.press("More", "Copy a “beat my time” link")
    author.sees("Link copied")
    friend.open(author.pasted()).sees("Can you beat")
    friend.press("Race the ghost")
    friend.table.wait_for_deal()
    friend.table.shows("canister", deal)
    ghost = friend.page.locator(".standings li", has_text="ghost")
    expect(ghost).to_contain_text(author.player["name"])
    recorded = author.page.locator(".results .stat strong").first.inner_text()
    expect(ghost.locator(".score")).to_have_text(recorded)


@pytest.mark.animated
def test_a_replay_plays_pauses_scrubs_and_leads_to_the_solver(visit, site):
    deal, line = short_win("canfield-3")
    author = visit()
    author.practise("canfield-3", deal).by_keyboard(line)
    author.press("More", "Replay")
    page = author.page
    position, board = page.get_by_role("slider"), page.locator(".board")

    def shows(moves):
        author.until(lambda: board_drawn(board) == board_of("canfield-3", deal, moves))

    position.press("End")
    shows(line)
    position.press("Home")
    shows([])
    log = site.call(
        "GET", f"/api{page.url[len(site.url) :]}".replace("replay", "races") + "/replay"
    )
    times = [ms for ms, _ in log["players"][0]["log"]]
    position.fill(str(times[30]))
    shows(line[: sum(ms <= times[30] for ms in times)])
    page.get_by_label("Speed").select_option("16")
    page.get_by_role("button", name="Play", exact=True).click()
    shows(line)

    author.press("Watch the solver")
    author.press("Pause")
    position.press("Home")
    author.press("Next move", "Next move")
    author.sees(re.compile(r"Move 2 of \d+"))
    position.press("End")
    author.sees("52/52")
