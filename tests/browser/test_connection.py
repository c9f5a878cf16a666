"""Slow lines, lost lines and restarts."""

import json
import signal

import pytest
from playwright.sync_api import expect

from tests.browser.outsiders import short_win
from tests.browser.rig import FLAGS, running_site
from tests.browser.table import board_of
from tests.browser.wiretap import Wiretap
from tests.support.processes import ServerProcess
from tests.support.proxy import Proxy

UNREACHABLE = r"WebSocket connection to .* failed"


def play_unheard(player, deal, moves):
    """Plays Canister moves that get as far as the wiretap, which is returned."""
    tap = Wiretap(player.page)
    table = player.practise("canister", deal)
    tap.held = []
    table.by_keyboard(moves)
    player.until(lambda: sum('"move"' in text for text in tap.held) >= len(moves))
    return tap


@pytest.mark.animated
def test_a_game_is_won_through_200_ms_of_round_trip_with_no_input_dropped(visit, site):
    deal, line = short_win("canfield-3")
    with Proxy(site.server.port, delay_s=0.1) as slow:
        player = visit(url=slow.url)
        player.practise("canfield-3", deal).by_mouse(line)
        player.sees("You won!")
        assert player.stored_moves(site) == line
        player.page.close()


@pytest.mark.parametrize("game", ["canfield-3", "klondike-3"])
def test_moves_on_a_secret_deal_show_at_once_and_cards_turn_up_with_the_answer(visit, site, game):
    player = visit(player=site.new_player("Blindfold"))
    tap = Wiretap(player.page)
    player.open(f"/daily/{game}").press("Start the clock")
    table, deal = player.table, site.deal_of(player.race_id)
    table.wait_for_deal()
    tap.held = []
    moves = ["S", "S", "S"]
    table.by_mouse(moves)
    assert table.board()["waste"] == (9, None)
    tap.release()
    table.shows(game, deal, moves)


@pytest.mark.animated
def test_a_refused_move_rolls_back_with_the_servers_reason(visit, site):
    deal, line = short_win("canister")
    player = visit()
    tap, table = play_unheard(player, deal, line[:4]), player.table
    tap.rewrite = lambda message: message | {"move": "KS-F"} if message.get("seq") == 2 else message
    tap.release()
    expect(player.page.locator(".message")).to_have_text("Cards go home one at a time")
    table.shows("canister", deal, line[:1])
    tap.rewrite = lambda message: message
    table.by_keyboard(line[1:6])
    player.until(lambda: player.stored_moves(site) == line[:6])


def test_moves_turned_away_by_a_busy_server_are_sent_again(visit, site):
    deal, line = short_win("canister")
    player = visit()
    tap = play_unheard(player, deal, line[:3])
    for seq in 1, 2, 3:
        tap.to_page.send(
            json.dumps({"type": "error", "code": "unavailable", "message": "", "seq": seq})
        )
    player.sees("The server is catching up")
    tap.held = None
    player.until(lambda: player.stored_moves(site) == line[:3])
    expect(player.page.locator(".connection")).to_be_empty()


def test_a_dropped_line_reconnects_and_resends(visit, site):
    deal, line = short_win("canister")
    with Proxy(site.server.port) as proxy:
        player = visit(url=proxy.url)
        player.tolerate(UNREACHABLE)
        table = player.practise("canister", deal)
        proxy.refusing = True
        proxy.cut()
        player.sees("Reconnecting…")
        table.by_keyboard(line)
        assert player.stored_moves(site) == []
        proxy.refusing = False
        player.sees("You won!")
        assert player.stored_moves(site) == line
        player.page.close()


def test_a_socket_that_died_in_a_sleeping_phone_is_replaced(visit, site):
    deal, line = short_win("canister")
    player = visit()
    player.page.clock.install()
    tap = play_unheard(player, deal, line[:3])
    tap.silent = True
    player.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    player.until(lambda: player.page.clock.run_for(1000) or tap.sockets > 1)
    tap.held = [text for text in tap.held if '"join"' in text][-1:]
    tap.release()
    player.until(lambda: player.stored_moves(site) == line[:3])


def test_a_socket_that_was_slow_to_open_is_given_its_full_time_to_be_answered(visit, site):
    player = visit()
    tap = Wiretap(player.page)
    player.page.clock.install()
    player.practise("canister", short_win("canister")[0])
    tap.held, clock = [], player.page.clock
    clock.pause_at(player.page.evaluate("Date.now()") / 1000 + 5)
    site.server.process.send_signal(signal.SIGSTOP)
    try:
        tap.to_page.close()
        player.until(lambda: clock.run_for(100) or tap.sockets == 2)
        clock.run_for(6000)
    finally:
        site.server.process.send_signal(signal.SIGCONT)
    player.until(lambda: any('"join"' in text for text in tap.held))
    clock.run_for(6000)
    tap.release()
    expect(player.page.get_by_text("Reconnecting…")).to_be_hidden()
    assert tap.sockets == 2


def test_play_resumes_after_sigterm(visit, site):
    deal, line = short_win("canister")
    with ServerProcess(site.redis.url, *FLAGS) as server:
        player, spectator = visit(url=server.url), visit(url=server.url)
        table = player.practise("canister", deal)
        spectator.open(f"/watch/{player.race_id}").sees("Live")
        table.by_keyboard(line[:10])
        server.terminate()
        for visitor in player, spectator:
            visitor.tolerate(UNREACHABLE)
            visitor.sees("Reconnecting…")
        table.by_keyboard(line[10:20])
        server.start()
        table.by_keyboard(line[20:])
        player.sees("You won!")
        spectator.sees("Finished")
        assert player.stored_moves(site) == line
        for visitor in player, spectator:
            visitor.page.close()


def test_play_carries_on_while_redis_is_killed_and_restarted(visit):
    deal, line = short_win("canister")
    with running_site() as site:
        player = visit(url=site.url)
        table = player.practise("canister", deal)
        table.by_keyboard(line[:10])
        table.wait_until_saved()
        site.redis.kill()
        table.by_keyboard(line[10:20])
        expect(player.page.locator(".connection")).not_to_be_empty()
        table.shows("canister", deal, line[:20])
        site.redis.start()
        table.by_keyboard(line[20:])
        player.sees("You won!")
        assert player.stored_moves(site) == line
        player.page.close()


def test_a_reload_restores_the_board_the_clock_and_undo(visit, site):
    deal, line = short_win("canfield-3")
    player = visit()
    tap = Wiretap(player.page)
    table, clock = player.practise("canfield-3", deal), player.page.get_by_role("timer")
    table.by_keyboard(line[:25])
    table.wait_until_saved()
    player.until(lambda: clock.inner_text() >= "0:02")
    tap.rewrite = lambda message: {"type": "ping"} if message["type"] == "move" else message
    table.by_keyboard(["U"])  # Still unacknowledged when the page goes.
    player.page.reload()
    tap.rewrite = lambda message: message
    table.wait_for_deal()
    assert clock.inner_text() >= "0:02"
    table.shows("canfield-3", deal, line[:24])
    table.by_keyboard(["U", "U"])
    table.shows("canfield-3", deal, line[:22])
    player.press("Menu", "Undo to the start")
    table.shows("canfield-3", deal)
    table.by_keyboard(line[:3])
    player.until(lambda: player.stored_moves(site) == [*line[:25], *["U"] * 25, *line[:3]])
    assert table.board() == board_of("canfield-3", deal, line[:3])


def test_a_replaced_tab_says_so_and_does_not_fight(visit):
    deal, line = short_win("canister")
    player = visit()
    player.page.clock.install()
    tap = Wiretap(player.page)
    player.practise("canister", deal)
    first, second = player.page, player.context.new_page()
    second.goto(first.url)
    player.sees("You’re playing in another tab")
    first.evaluate("dispatchEvent(new Event('online'))")
    first.clock.run_for(4000)
    player.page = second
    player.table.wait_for_deal()
    player.table.by_keyboard(line[:3])
    player.table.wait_until_saved()
    assert tap.sockets == 1
    player.page = first
    player.press("Play here instead")
    player.table.wait_for_deal()
    player.table.shows("canister", deal, line[:3])
