"""Moves that were acknowledged, and that Redis then lost."""

import shutil
from contextlib import contextmanager
from itertools import chain

import pytest
from playwright.sync_api import expect

from tests.browser.outsiders import short_win
from tests.browser.table import stored
from tests.browser.test_connection import UNREACHABLE
from tests.browser.wiretap import Wiretap

pytestmark = pytest.mark.own_site


@contextmanager
def forgotten(site, tmp_path):
    """Redis ends up as it was before the block, like a replica that had fallen behind."""
    redis = site.redis
    shutil.copytree(redis.folder, tmp_path / "earlier")
    yield
    redis.kill()
    shutil.rmtree(redis.folder)
    shutil.copytree(tmp_path / "earlier", redis.folder)
    redis.start()


@pytest.mark.parametrize("game", ["canister", "klondike-3"])
def test_lost_moves_are_sent_again_and_a_lost_win_is_won_again(visit, site, tmp_path, game):
    deal, line = short_win(game)
    player = visit()
    player.tolerate(r"status of 503.*/api/")  # The result asks what comes next as Redis goes.
    table = player.practise(game, deal)
    table.by_keyboard(line[:10])
    table.wait_until_saved()
    with forgotten(site, tmp_path):
        table.by_keyboard([line[10], "U", *line[10:]])
        player.sees("You won!")
    player.until(lambda: player.stored_moves(site) == [*line[:11], "U", *line[10:]])
    player.until(lambda: site.race(player.race_id)["state"] == "over")
    player.sees("You won!")
    table.shows(game, deal, line)


def test_on_a_secret_deal_they_go_before_those_not_yet_sent_even_after_a_reload(
    visit, site, tmp_path
):
    player = visit(player=site.new_player("Reloader"))
    player.tolerate(UNREACHABLE)
    tap = Wiretap(player.page)
    player.open("/daily/klondike-1").press("Start the clock")
    table, line = player.table, site.line_for(player.race_id)
    table.wait_for_deal()
    # Past a move of a card that the deal hides, which the reloaded page cannot work out.
    seen = {"S", *chain(*table.board().values())}
    line = line[: 2 + next(n for n, move in enumerate(line) if move[:2] not in seen)]
    with forgotten(site, tmp_path):
        table.by_keyboard(line)
        table.wait_until_saved()
        tap.held = []
        table.by_keyboard(["U"])
    player.page.reload()
    tap.held = None
    player.until(lambda: player.stored_moves(site) == [*line, "U"])
    table.shows("klondike-1", site.deal_of(player.race_id), line[:-1])


@pytest.mark.parametrize("elsewhere", [["S"], ["S", "S"]], ids=["behind", "level"])
def test_they_give_way_to_moves_made_since_on_another_device(visit, site, tmp_path, elsewhere):
    player = visit()
    tap = Wiretap(player.page)
    table = player.practise("klondike-1", 144)
    with forgotten(site, tmp_path):
        table.by_keyboard(["AH-F", "5D-2"])
        table.wait_until_saved()
        tap.held = []
        table.by_keyboard(["S"])
    player.until(lambda: any('"join"' in text for text in tap.held))
    with site.seated(player.race_id, player.player) as seat:
        seat.play(elsewhere)
    player.until(lambda: not site.race(player.race_id)["players"][0]["connected"])
    # As if the player had come back to this tab, and asked for the seat.
    tap.rewrite = lambda sent: sent | {"takeover": True} if sent["type"] == "join" else sent
    tap.held = [text for text in tap.held if '"join"' in text][-1:]
    tap.release()
    expect(player.page.locator(".message")).to_contain_text("last moves")
    table.shows("klondike-1", 144, elsewhere)
    table.by_keyboard(["AH-F"])
    assert stored(site, player) == [*elsewhere, "AH-F"]
