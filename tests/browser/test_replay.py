"""A replay shows the race as it stood."""

import time

from playwright.sync_api import expect

from tests.browser.outsiders import short_win
from tests.browser.table import board_drawn, board_of
from tests.browser.test_watching import GAME, running, shows_boards


def scrub(visitor, ms):
    visitor.page.get_by_role("slider", name="Position").fill(str(ms))


def shows_position(visitor, player, game, deal, moves):
    board = visitor.page.locator(f'figure[data-player="{player["id"]}"] .board')
    wanted = board_of(game, deal, moves)
    visitor.until(lambda: board_drawn(board) == wanted, moves)


def test_a_crowd_is_shown_as_it_stood_with_the_winner_and_the_viewer(visit, site):
    line = short_win(GAME)[1]
    with running(site, 11) as (race, players, seats):
        seats[0].play(line[:1])
        for seat in seats[5:7]:
            seat.play(line[:-1])
        seats[1].resign()
        time.sleep(0.01)  # So that no two of these share a millisecond.
        seats[10].play(line)
        for seat in seats[0], *seats[2:10]:
            seat.resign()
    quitter, winner = (site.race(race)["players"][seat] for seat in (1, 10))
    viewer = visit(player=players[0], reduced_motion="reduce").open(f"/replay/{race}")
    rows = viewer.page.locator(".standings li")

    scrub(viewer, quitter["ended_ms"])
    shows_boards(viewer, [players[0], players[5], players[6], winner])
    expect(rows.filter(has_text="resigned").locator("bdi")).to_have_text(["Runner 1"])
    expect(rows.first).to_contain_text("Runner 5")
    scrub(viewer, winner["time_ms"])
    expect(rows.first).to_contain_text("Runner 10")
    expect(rows.filter(has_text="resigned")).to_have_count(1)
    viewer.page.keyboard.press("End")
    expect(rows.filter(has_text="resigned")).to_have_count(10)


def test_moves_are_listed_stepped_by_key_and_linked_to(visit, site):
    game, deal, log = "canfield-3", 5, ["S", "S", "U", "S", "S"]
    ann, ben = site.new_player("Ann"), site.new_player("Ben")
    race = site.new_race(ann, game, deal=deal)
    with site.seated(race, ann) as one, site.seated(race, ben) as other:
        other.play(log)  # In one burst, so that they share an instant.
        one.resign()
        other.resign()
    viewer = visit(reduced_motion="reduce").open(f"/replay/{race}")
    viewer.sees("No moves were made")
    viewer.page.get_by_label("Moves of").select_option(label="Ben")
    moves = viewer.page.locator(".move-list .short")
    expect(moves).to_have_text(["1Stock", "2Stock", "3Undo", "4Stock", "5Stock"])
    expect(viewer.page.locator(".move-list .undone .short")).to_have_text(["2Stock"])
    viewer.press("4. Turn the stock")
    for key, made in ("ArrowLeft", 3), ("ArrowLeft", 2), ("Home", 0), ("ArrowRight", 1):
        viewer.page.keyboard.press(key)
        shows_position(viewer, ben, game, deal, log[:made])
    viewer.press("Copy a link to this position")
    viewer.sees("Link copied")

    friend = visit().open(viewer.pasted())
    friend.sees("Move 1 of 5")
    shows_position(friend, ben, game, deal, log[:1])
    expect(friend.control("Pause")).to_have_count(0)
    friend.open(f"/replay/{race}?player={ben['id']}&move=99").sees("Move 5 of 5")
    friend.open(f"/replay/{race}?player=nobody&move=x").sees("Replay")
    friend.page.keyboard.press("End")
    expect(friend.page.locator("figcaption small")).to_have_text(["draw", "draw"])


def test_a_long_game_is_listed_a_part_at_a_time(visit, site):
    player = site.new_player("Spinner")
    race = site.new_race(player, "canfield-1", seats=1)
    with site.seated(race, player) as seat:
        seat.play(["S"] * 230)
        seat.resign()
    viewer = visit(reduced_motion="reduce").open(f"/replay/{race}")
    viewer.press("Later moves")
    viewer.sees("Move 201 of 230")
    expect(viewer.page.locator(".move-list small")).to_have_count(30)
    viewer.press("Earlier moves")
    viewer.sees("Move 200 of 230")
