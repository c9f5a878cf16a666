"""After the race: what the result says, and where its buttons lead."""

from playwright.sync_api import expect

from saratoga_engine import Game
from tests.browser.club_tour import Club
from tests.browser.outsiders import short_win
from tests.support.processes import wait_until

GAME = "canister"


def pair(site, **terms):
    """A race on a short deal, and its host and guest."""
    host, guest = site.new_player("Host"), site.new_player("Guest")
    return site.new_race(host, GAME, deal=short_win(GAME)[0], **terms), host, guest


def wait_until_over(site, race):
    wait_until(lambda: site.race(race)["state"] == "over", "the race to end")


def both_resign(site, race, *players):
    with site.seated(race, players[0]) as first, site.seated(race, players[1]) as second:
        for seat in first, second:
            seat.play([])
            seat.send("resign")
        wait_until_over(site, race)


def test_whoever_is_left_can_end_a_race_that_the_others_have_walked_away_from(
    timed_visit, timed_site
):
    visit, site = timed_visit, timed_site
    race, host, guest = pair(site, grace_s=600)
    with site.seated(race, host):
        with site.seated(race, guest) as seat:
            seat.play(short_win(GAME)[1])
        winner = visit(player=guest).open(f"/r/{race}")
        winner.sees("The race ends within 9:")
        expect(winner.control("End the race")).to_have_count(0)
    winner.sees("Everyone still playing is away")
    expect(winner.control("End the race")).to_have_count(0)
    site.clock.skip(20)
    winner.press("End the race")
    winner.sees("You ended the race early.")
    expect(winner.control("Rematch")).to_be_visible()
    expect(winner.page.locator(".medal.place-1")).to_be_visible()


def test_the_host_is_asked_before_stopping_someone_who_is_playing(visit, site):
    race, host, guest = pair(site)
    with site.seated(race, guest):
        site.win(race, host)
        winner = visit(player=host).open(f"/r/{race}")
        winner.press("End the race", "Cancel")
        assert site.race(race)["state"] == "running"
        winner.press("End the race", "End it")
        expect(winner.control("Rematch")).to_be_visible()


def test_a_shared_first_place_is_a_draw_with_no_medal(visit, site):
    race, host, guest = pair(site)
    both_resign(site, race, host, guest)
    visitor = visit(player=host).open(f"/r/{race}")
    visitor.sees("It’s a draw")
    expect(visitor.page.locator(".medal, .place-1")).to_have_count(0)


def test_an_old_result_leads_to_the_round_that_the_series_has_reached(visit, site):
    race, host, guest = pair(site)
    both_resign(site, race, host, guest)
    visitor = visit(player=host).open(f"/r/{race}")
    second = site.call("POST", f"/api/races/{race}/rematch", player=guest)["id"]
    visitor.sees("A rematch is on offer")
    both_resign(site, second, host, guest)
    visitor.sees("round 2 is over")
    third = site.call("POST", f"/api/races/{second}/rematch", player=guest)["id"]
    with site.seated(third, host), site.seated(third, guest):
        visitor.sees("Round 3 is under way")
        expect(visitor.control("Go to round 3")).to_have_attribute("href", f"/r/{third}")
        expect(visitor.control("Rematch")).to_have_count(0)


def test_with_the_opponent_deleted_the_next_round_is_a_lobby(visit, site):
    race, host, guest = pair(site)
    both_resign(site, race, host, guest)
    site.call("DELETE", "/api/me", player=guest)
    visitor = visit(player=host).open(f"/r/{race}")
    visitor.press("Invite someone new")
    visitor.sees("Waiting for someone to join")


def test_a_ghost_can_be_raced_again_without_waiting_for_it(visit, site):
    deal, line = short_win(GAME)
    author = site.new_player("Author")
    recorded = site.new_race(author, GAME, deal=deal, seats=1)
    with site.seated(recorded, author) as seat:
        seat.play(line[:1])
        seat.send("resign")
        wait_until_over(site, recorded)
    visitor = visit().open(f"/ghost/{recorded}/{author['id']}")
    visitor.press("Race the ghost")
    visitor.table.wait_for_deal()
    first = visitor.race_id
    visitor.press("I’m stuck", "Resign", "Same deal again")
    visitor.until(lambda: visitor.race_id != first)
    visitor.table.wait_for_deal()
    again = site.race(visitor.race_id)
    assert (again["deal"], [each["ghost"] for each in again["players"]]) == (deal, [False, True])


def test_a_rematch_with_a_bot_does_not_wait_for_it_to_finish(visit, site):
    player = site.new_player("Quick")
    race = site.new_race(player, GAME, bot="easy")
    site.win(race, player)
    visitor = visit(player=player).open(f"/r/{race}")
    visitor.press("Rematch")
    visitor.sees("Round 2")
    visitor.table.wait_for_deal()


def test_a_hinted_win_says_why_it_is_no_best_time_and_a_clean_one_is_called_out(visit, site):
    deal, line = short_win(GAME)
    player = site.new_player("Learner")
    hinted, clean = (site.new_race(player, GAME, deal=deal, seats=1) for _ in range(2))
    with site.seated(hinted, player) as seat:
        seat.play([])
        seat.send("hint")
        seat.wait_for("hint")
        seat.play(line)
    visitor = visit(player=player).open(f"/r/{hinted}")
    visitor.sees("You took a hint, so this win sets no best time.")
    expect(visitor.page.locator(".new-best")).to_have_count(0)
    site.win(clean, player)
    visitor.open(f"/r/{clean}").sees("New personal best")


def test_one_card_is_not_cards(visit, site):
    deal, line = short_win(GAME)
    moves = next(line[:n] for n in range(99) if Game(GAME, deal, line[:n]).home == 1)
    player = site.new_player("Singular")
    race = site.new_race(player, GAME, deal=deal, seats=1)
    with site.seated(race, player) as seat:
        seat.play(moves)
        seat.send("resign")
        wait_until_over(site, race)
    visitor = visit(player=player).open(f"/r/{race}")
    expect(visitor.page.locator(".results .stat").first).to_have_text("1 card home")
    visitor.open(f"/ghost/{race}/{player['id']}").sees("Can you beat 1 card?")


def test_a_standing_claims_no_share_of_a_small_field_and_close_times_differ(visit):
    words, times = (
        visit()
        .open("/")
        .run_module(
            "ui/daily.js",
            """({ standingInWords, boardTable }) => {
            const entry = (time_ms, rank) => ({ rank, name: "A", time_ms, move_count: 9 - rank });
            const table = boardTable({ entries: [14001, 14004].map(entry), you: null });
            return [
                [[2, 2], [3, 200], [150, 200]].map(([rank, total]) =>
                    standingInWords({ you: { rank }, total })),
                [...table.querySelectorAll("strong")].map((cell) => cell.textContent),
            ];
        }""",
        )
    )
    assert words == [
        "You are 2nd of 2.",
        "You are 3rd of 200, in the top 2%.",
        "You are 150th of 200.",
    ]
    assert times == ["0:14.001", "0:14.004"]


def test_a_player_is_told_that_the_host_ended_the_race(visit, site):
    race, host, guest = pair(site)
    with site.seated(race, host) as seat:
        player = visit(player=guest).open(f"/r/{race}")
        player.press("Join", "I’m ready")
        player.table.wait_for_deal()
        seat.send("end")
        player.sees("The host, Host, ended the race early.")


def test_a_club_series_can_be_exported(visit, site):
    member = site.new_player("Member")
    club = Club(site, member)
    club.play(member, moves=0)
    attempt = club.attempt(member)
    site.call("POST", f"/api/races/{attempt}/rematch", player=member)
    visitor = visit(player=member).open(f"/r/{attempt}")
    with visitor.page.expect_download() as download:
        visitor.press("Download CSV")
    assert "Member" in download.value.path().read_text("utf-8")
