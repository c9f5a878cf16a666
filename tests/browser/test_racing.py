"""Friends, from the invite to the rematch."""

import csv
import re
from contextlib import ExitStack
from urllib.parse import unquote

import pytest
from playwright.sync_api import expect

from saratoga_engine import Game
from tests.browser.chromium import INSECURE_HOST
from tests.browser.outsiders import short_win
from tests.browser.rig import FLAGS
from tests.browser.table import board_drawn, board_of
from tests.browser.visitor import PHONE
from tests.support.peek import stored_moves
from tests.support.processes import ServerProcess


def places(visitor):
    return visitor.page.get_by_role("table", name="Places").locator("tbody tr")


def row_of(visitor, player, within=".standings"):
    return visitor.page.locator(f'{within} [data-player="{player["id"]}"]')


def watched_board(spectator, player):
    return board_drawn(row_of(spectator, player, ".board-grid").locator(".board"))


@pytest.mark.animated
def test_two_players_on_two_servers_race_to_a_win_before_a_spectator(visit, site):
    with ServerProcess(site.redis.url, *FLAGS) as other:
        host, guest, spectator = visit(), visit(url=other.url), visit(url=other.url)
        host.open("/").page.get_by_role("radio", name=re.compile("^Canister")).check()
        host.press("Race a friend")
        race = host.race_id
        guest.open(f"/r/{race}").press("Join", "I’m ready")
        expect(row_of(host, guest.player, ".seats")).to_contain_text("Ready")
        spectator.open(f"/r/{race}").press("Watch")
        spectator.sees("Waiting to start")
        host.press("I’m ready")
        deal, line = site.deal_of(race), site.line_for(race)

        # Far enough for both to have cards home, and for the host to lead.
        behind = 1 + next(n for n, move in enumerate(line) if move.endswith("F"))
        ahead = len(line) - 2
        for player, moves in (host, line[:ahead]), (guest, line[:behind]):
            player.table.wait_for_deal()
            player.table.by_mouse(moves)
            wanted = board_of("canister", deal, moves)
            spectator.until(lambda: watched_board(spectator, player.player) == wanted)  # noqa: B023
            for onlooker in host, guest:
                score = row_of(onlooker, player.player).locator(".score")
                expect(score).to_have_text(f"{Game('canister', deal, moves).home}/52")
        spectator.sees("1 watching")

        host.table.by_mouse(line[ahead:])
        host.sees("You won!")
        expect(row_of(guest, host.player).locator("progress")).to_have_attribute("value", "100")
        host.press("Watch the rest")
        guest.table.by_mouse(line[behind:])
        guest.sees("You came 2nd")
        names = [re.compile(each.player["name"]) for each in (host, guest)]
        expect(places(guest)).to_have_text(names)
        spectator.sees("Finished")
        expect(spectator.page.locator(".chart .line").first).to_have_attribute(
            "d", re.compile("V0H")
        )
        for player in host, guest:
            assert stored_moves(site.redis.url, race, player.player["id"]) == line
        host.press("Results and rematch")
        expect(places(host)).to_have_text(names)
        for visitor in guest, spectator:
            visitor.page.close()


def test_copying_the_link_and_racing_on_an_insecure_origin(visit, site):
    origin = f"http://{INSECURE_HOST}:{site.server.port}"
    host, guest = visit(PHONE, url=origin).open("/"), visit(PHONE, url=origin)
    assert host.page.evaluate("[isSecureContext, 'clipboard' in navigator]") == [False, False]
    host.page.get_by_role("radio", name=re.compile("^Canister")).check()
    host.press("Race a friend", "Copy link")
    host.sees("Link copied")
    invite = host.pasted()
    assert invite == f"{origin}/r/{host.race_id}"
    code = host.page.get_by_role("img", name="QR code")
    host.until(lambda: code.evaluate("image => image.naturalWidth"))
    guest.open(invite).press("Join", "I’m ready")
    host.press("I’m ready")
    guest.table.wait_for_deal()
    guest.table.by_touch(site.line_for(host.race_id))
    guest.sees("You won!")
    host.press("I’m stuck", "Resign")
    host.sees("You came 2nd")


def test_invites_carry_the_address_that_works_for_others(visit, site):
    elsewhere = "https://cards.example"
    with ServerProcess(site.redis.url, *FLAGS, "--public-url", elsewhere) as server:
        host = visit(url=server.url).open("/")
        host.press("Race a friend", "Copy link")
        host.sees("Link copied")
        assert host.pasted() == f"{elsewhere}/r/{host.race_id}"
        code = host.page.get_by_role("img", name="QR code")
        assert unquote(code.get_attribute("src")).endswith(f"origin={elsewhere}")
        host.until(lambda: code.evaluate("image => image.naturalWidth"))
        host.page.close()


def test_a_rematch_keeps_a_series_that_can_be_exported(visit, site):
    ann, ben = (visit(player=site.new_player(name)) for name in ("Ann", "Ben"))
    deal, line = short_win("canister")
    first = site.new_race(ann.open("/").player, "canister", deal=deal)
    ben.open(f"/r/{first}").press("Join", "I’m ready")
    ann.open(f"/r/{first}").press("I’m ready")
    ann.table.wait_for_deal()
    ann.table.by_keyboard(line)
    ben.press("I’m stuck", "Resign")
    ann.control("Rematch").wait_for()
    ann.press("Rematch")
    ben.press("Join the rematch")
    for player in ann, ben:
        player.table.wait_for_deal()
        player.sees("Round 2")
    assert ann.race_id == ben.race_id != first
    assert site.deal_of(ann.race_id) != deal
    for player in ann, ben:
        player.press("I’m stuck", "Resign")
    ben.sees("Series after 2 rounds")
    with ben.page.expect_download() as download:
        ben.press("Download CSV")
    rows = csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines())
    assert [(row["Name"], row["Points"]) for row in rows] == [("Ann", "2"), ("Ben", "0")]


def test_the_host_arranges_the_lobby(visit, site):
    host, pest = visit().open("/"), visit(player=site.new_player("Pest"))
    host.press("More ways to play", "Set up a group race")
    host.page.get_by_label("Seats").select_option("3")
    host.press("Open the lobby")
    race = host.race_id
    pest.open(f"/r/{race}").press("Join")
    host.press("Remove Pest", "Cancel")
    host.sees("Players (2 of 3)")
    host.press("Remove Pest", "Remove")
    pest.sees("The host removed you")
    pest.open(f"/r/{race}").sees("cannot take a seat in this race again")
    host.page.get_by_label("Seats").select_option("5")
    host.sees("Players (1 of 5)")
    assert not site.race(race)["public"]
    host.page.get_by_label("List it for anyone to watch").click()
    host.press("Add a bot: Easy", "Start with these 2")
    host.table.wait_for_deal()
    pest.open("/").page.locator(f'a[href="/watch/{race}"]').click()
    expect(pest.page.locator(".board-grid .board:has([data-card])")).to_have_count(2)


def test_leaving_a_lobby_frees_the_seat_and_passes_on_the_hosting(visit, site):
    host, guest = visit().open("/"), visit()
    host.press("Race a friend")
    guest.open(f"/r/{host.race_id}").press("Join")
    host.sees("Players (2 of 2)")
    host.press("Leave")
    guest.sees("Players (1 of 2)")
    expect(guest.control("Add a bot: Easy")).to_be_visible()


def test_a_crowd_shows_its_leaders_and_any_board_chosen(visit, site):
    deal, line = short_win("canister")
    players = [site.new_player(f"Runner {n}") for n in range(9)]
    race = site.new_race(players[0], "canister", deal=deal, seats=9)
    with ExitStack() as stack:
        seats = [stack.enter_context(site.seated(race, player)) for player in players]
        for seat in seats[5:]:
            seat.play(line[:-1])
        seats[0].play(line[:3])
        spectator = visit(PHONE).open(f"/watch/{race}")
        shown = spectator.page.locator(".board-grid figcaption bdi")
        expect(shown).to_have_text([f"Runner {n}" for n in range(5, 9)], use_inner_text=True)
        expect(spectator.page.locator(".standings li")).to_have_count(9)
        spectator.press("Pin Runner 0")
        expect(shown).to_have_count(5)
        wanted = board_of("canister", deal, line[:3])
        spectator.until(lambda: watched_board(spectator, players[0]) == wanted)


def test_the_overlay_is_transparent(visit, site):
    race = site.new_race(site.new_player("Streamer"), "bucket")
    page = visit(color_scheme="dark").open(f"/overlay/{race}").page
    expect(page.locator(".frame")).to_be_visible()
    for layer in "html", "body", "main", ".stage", ".frame":
        expect(page.locator(layer)).to_have_css("background-color", "rgba(0, 0, 0, 0)")
        expect(page.locator(layer)).to_have_css("background-image", "none")
    expect(page.locator("html")).to_have_css("color-scheme", "light")


def test_the_time_limit_ends_the_game(visit, site):
    player = site.new_player("Slow")
    race = site.new_race(player, "canister", seats=1, time_limit_s=1)
    visit(player=player).open(f"/r/{race}").sees("Time is up")
