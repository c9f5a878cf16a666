"""The spectator's page and the overlay."""

import re
from contextlib import ExitStack, contextmanager

import pytest
from playwright.sync_api import expect

from tests.browser.outsiders import short_win
from tests.browser.tabs import Tab
from tests.browser.test_shell import TRANSLATE
from tests.browser.visitor import PHONE

pytestmark = pytest.mark.own_site

GAME = "canister"


def boards_of(visitor):
    return visitor.page.locator(".board-grid figure")


def shows_boards(visitor, players):
    wanted = {player["id"] for player in players}
    shown = "frames => frames.map((frame) => frame.dataset.player)"
    visitor.until(lambda: set(boards_of(visitor).evaluate_all(shown)) == wanted, wanted)


@contextmanager
def running(site, count, **terms):
    """A race that has started, with its players and their seats."""
    players = [site.new_player(f"Runner {n}") for n in range(count)]
    race = site.new_race(players[0], GAME, deal=short_win(GAME)[0], seats=count, **terms)
    with ExitStack() as stack:
        seats = [stack.enter_context(site.seated(race, player)) for player in players]
        for seat in seats:
            seat.play([])
        yield race, players, seats


def drawn_race(site):
    with running(site, 2) as (race, players, seats):
        for seat in seats:
            seat.resign()
    return race, players


def ask_for_rematch(site, race, player):
    return site.call("POST", f"/api/races/{race}/rematch", player=player)["id"]


def test_boards_follow_those_still_playing_and_the_overlay_has_no_buttons(visit, site):
    line = short_win(GAME)[1]
    with running(site, 11) as (race, players, seats):
        for seat in seats[:4]:
            seat.play(line)
        for seat in seats[6:]:
            seat.play(line[:-1])
        seats[6].resign()
        spectator, overlay = visit().open(f"/watch/{race}"), visit().open(f"/overlay/{race}")
        for visitor in spectator, overlay:
            shows_boards(visitor, players[7:])
        assert overlay.page.locator("main :is(button, a)").count() == 0
        spectator.press("Pin Runner 0")
        for seat in seats[7:]:
            seat.play(line[-1:])
        shows_boards(overlay, players[4:6])
        shows_boards(spectator, [players[0], *players[4:6]])


def test_a_race_without_a_winner_ends_on_its_own_length_and_is_a_draw(visit, site):
    with running(site, 2, time_limit_s=2) as (race, _, _):
        spectator = visit().open(f"/watch/{race}")
        spectator.sees("Finished in a draw")
    expect(spectator.page.get_by_role("timer")).to_have_text("0:02")
    expect(boards_of(spectator).locator(".score small")).to_have_text(["draw", "draw"])


def test_the_overlay_outlives_an_unused_lobby_and_follows_the_series(timed_visit, timed_site):
    visit, site = timed_visit, timed_site
    first, players = drawn_race(site)
    lobby = ask_for_rematch(site, first, players[0])
    spectator = visit().open(f"/watch/{lobby}")
    spectator.press("Copy overlay link")
    spectator.sees("Link copied")
    link = spectator.pasted()
    overlay = visit().open(f"/overlay/{first}")
    overlay.sees("Waiting to start")

    for visitor in overlay, spectator:
        visitor.tolerate("status of 404.*/chart")  # It may be on its way as the lobby expires.
    site.clock.skip(31 * 60)
    late = visit()
    late.tolerate("status of 404")
    for visitor in overlay, spectator, late.open(link):
        visitor.sees("Finished in a draw")
    expect(spectator.control("Watch round")).to_have_count(0)

    latest = first
    for number in 2, 3:
        latest = ask_for_rematch(site, latest, players[0])
        with site.seated(latest, players[0]) as one, site.seated(latest, players[1]) as other:
            for visitor in overlay, late:
                visitor.sees(f"Live · Round {number}")
            expect(spectator.control(f"Watch round {number}")).to_be_visible()
            one.resign()
            other.resign()
    expect(spectator.control("See round 3")).to_have_attribute("href", f"/watch/{latest}")


def test_an_overlay_of_nothing_stays_transparent_and_bare(visit):
    overlay = visit()
    overlay.tolerate("status of 404")
    overlay.open("/overlay/gone").sees("This race has expired")
    expect(overlay.page.locator("body")).to_have_css("background-color", "rgba(0, 0, 0, 0)")
    assert overlay.page.locator("main :is(button, a)").count() == 0


def test_a_spectator_queues_and_is_taken_to_their_seat_in_the_next_round(visit, site):
    with running(site, 2) as (race, players, seats):
        spectator = visit(PHONE).open(f"/watch/{race}")
        spectator.press("Queue for the next round", "Leave the queue", "Queue for the next round")
        spectator.sees("You are 1st in the queue")
        for seat in seats:
            seat.resign()
    spectator.sees("Finished")
    rematch = ask_for_rematch(site, race, players[0])
    expect(spectator.page).to_have_url(re.compile(f"/r/{rematch}$"))


def test_a_queued_spectator_takes_the_seat_that_comes_free_in_a_lobby(visit, site):
    host, guest = site.new_player("Host"), site.new_player("Guest")
    race = site.new_race(host, GAME)
    with site.seated(race, host, ready=False), site.seated(race, guest, ready=False) as seat:
        spectator = visit().open(f"/watch/{race}")
        spectator.press("Queue for a seat")
        spectator.sees("You are 1st in the queue")
        seat.send("resign")
        spectator.sees("Players (2 of 2)")


def test_a_translated_page_keeps_its_buttons_and_its_names(visit, site):
    with running(site, 9) as (race, _, seats):
        spectator = visit().open(f"/watch/{race}")
        pin = spectator.control("Pin Runner 8").element_handle()
        spectator.page.evaluate(TRANSLATE)
        seats[8].play(short_win(GAME)[1][:-1])
        expect(spectator.page.locator(".standings li").first).to_contain_text("Runner 8")
        assert pin.inner_text() == "Pin¿"
        pin.click()
        expect(spectator.control("Pin Runner 8")).to_have_attribute("aria-pressed", "true")
        names = spectator.page.locator(".stage bdi").all_inner_texts()
        assert len(names) == 13 and all(re.fullmatch(r"Runner \d", name) for name in names)


def test_a_listed_series_is_followed_and_on_a_phone_its_next_round_comes_first(visit, site):
    with running(site, 3, public=True) as (race, players, seats):
        spectator, overlay = visit(PHONE), visit().open(f"/overlay/{race}")
        tab = Tab(spectator)
        spectator.open(f"/watch/{race}")
        tab.keeps_screen_awake()
        seats[0].send("end")
        spectator.sees("The host, Runner 0, ended the race early.")
    rematch = ask_for_rematch(site, race, players[0])
    with ExitStack() as stack:
        for player in players:
            stack.enter_context(site.seated(rematch, player))
        overlay.sees("Live · Round 2")
        for wanted in spectator.control("Watch round 2"), spectator.page.locator(".standings"):
            expect(wanted).to_be_in_viewport(ratio=1)
