"""Before the start: seats, the host's controls and people who find no room."""

from contextlib import ExitStack

from playwright.sync_api import expect

from tests.browser.outsiders import short_win
from tests.browser.visitor import PHONE


def test_the_grace_is_two_minutes_unless_the_host_changes_it(visit, site):
    host = visit().open("/")
    host.press("Race a friend")
    host.sees("or 2 minutes after the first win")
    assert site.race(host.race_id)["grace_s"] == 120
    host.page.get_by_label("Time after the first win").select_option("No limit")
    host.sees("15 minutes to play · hints off")
    assert site.race(host.race_id)["grace_s"] is None
    host.open("/").press("More ways to play", "Set up a group race")
    host.page.get_by_label("Time after the first win").select_option("30 seconds")
    host.press("Open the lobby")
    assert site.race(host.race_id)["grace_s"] == 30


def test_ready_can_be_undone_and_the_rules_read_without_leaving(visit, site):
    host = visit(player=(player := site.new_player("Host")))
    race = site.new_race(player, "bucket")
    host.open(f"/r/{race}").press("I’m ready", "How to play")
    host.sees("Send all 52 cards home")
    host.press("Close")
    assert site.race(race)["players"][0]["ready"]
    host.press("I’m not ready")
    expect(host.control("I’m ready")).to_be_visible()
    with site.seated(race, site.new_player("Guest")):
        expect(host.page.locator(".seats .ready")).to_have_count(1)
        assert site.race(race)["state"] == "waiting"
    expect(host.open("/").page.get_by_role("radio", name="Bucket")).to_be_checked()


def test_the_rules_do_not_cover_a_race_that_has_begun(visit, site):
    host = visit(player=(player := site.new_player("Host")))
    race = site.new_race(player, "bucket")
    host.open(f"/r/{race}").press("I’m ready", "How to play")
    expect(host.control("Tips and questions")).to_have_attribute("href", "/how/bucket")
    with site.seated(race, site.new_player("Guest")):
        host.table.wait_for_deal()
        assert host.page.locator("dialog[open]").count() == 0


def test_a_refused_bot_adds_no_seat(visit, site):
    player = site.new_player("Host")
    race = site.new_race(player, "british-canister", deal=1)
    with site.seated(race, site.new_player("Guest"), ready=False):
        host = visit(player=player).open(f"/r/{race}")
        host.press("Add a bot: Easy")
        expect(host.page.locator("#toast")).to_contain_text("bot")
        assert site.race(race)["seats"] == 2


def test_a_newcomer_is_told_that_there_is_no_seat_and_can_queue(visit, site):
    players = [site.new_player(name) for name in ("Host", "Guest")]
    race = site.new_race(players[0], "canister")
    with site.seated(race, players[1], ready=False):
        host = visit(player=players[0]).open(f"/r/{race}")
        late = visit(player=site.new_player("Late")).open(f"/r/{race}")
        late.sees("Every seat is taken")
        late.press("Queue for a seat")
        host.sees("Waiting for a seat: Late")
        expect(late.page).to_have_url(f"{site.url}/watch/{race}")
        host.page.get_by_label("Seats").select_option("3")
        host.sees("Players (3 of 3)")


def test_an_invite_whose_last_seat_has_gone_offers_the_queue(visit, site):
    host = site.new_player("Host")
    race = site.new_race(host, "canister")
    late = visit().open(f"/r/{race}")
    late.sees("You’re invited")
    with site.seated(race, host), site.seated(race, site.new_player("Quick")) as seat:
        seat.play([])
        late.press("Join")
        late.sees("This race has started")
        late.press("Queue for the next round")
        late.until(lambda: site.race(race)["queue"])


def test_in_a_crowd_on_a_phone_the_next_step_and_ones_own_row_are_in_view(visit, site):
    deal, line = short_win("canister")
    me = site.new_player("Host")
    race = site.new_race(me, "canister", deal=deal, seats=32)
    with ExitStack() as stack:
        host = visit(PHONE | {"viewport": {"width": 360, "height": 600}}, player=me).open(
            f"/r/{race}"
        )
        expect(host.control("Copy link")).to_be_in_viewport()
        others = [site.new_player(f"Runner {n}") for n in range(22)]
        seats = [stack.enter_context(site.seated(race, player)) for player in others]
        host.press("Invite")
        expect(host.control("Copy link")).to_be_in_viewport()
        host.press("Close")
        start = host.control("Start with these 23")
        for wanted in start, host.page.locator(f'.seats [data-player="{me["id"]}"]'):
            expect(wanted).to_be_in_viewport(ratio=1)
        start.click()
        host.table.wait_for_deal()
        first_home = 1 + next(n for n, move in enumerate(line) if move.endswith("F"))
        for seat in seats:
            seat.play(line[:first_home])
            seat.send("resign")
        host.press("I’m stuck", "Resign")
        host.sees("You came 23rd")
    rows = host.page.get_by_role("table", name="Places").locator("tbody tr")
    for wanted in host.control("Rematch"), rows.filter(has_text="Host"):
        expect(wanted).to_be_in_viewport(ratio=1)
    host.press("Show all 23")
    expect(rows).to_have_count(23)
