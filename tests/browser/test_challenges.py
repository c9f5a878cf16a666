"""Challenges as two people meet them on the site."""

import re

from playwright.sync_api import expect

from tests.browser.challenge_tour import GAME, play_first, send
from tests.browser.club_tour import Club
from tests.browser.visitor import PHONE


def resign(site, visitor):
    site.call("POST", f"/api/races/{visitor.race_id}/resign", player=visitor.player)


def test_a_clubmate_who_is_here_is_raced_live_and_again(site, visit):
    ann, ben = site.new_player("Ann"), site.new_player("Ben")
    Club(site, ann).join(ben)
    his = visit(player=ben).open("/me")
    his.until(lambda: site.call("GET", "/api/me/here", player=ann)["players"])
    hers = visit(PHONE, player=ann).open("/")
    hers.press("Challenge Ben", "Challenge")
    hers.sees("Ben answers later")
    his.open(f"/r/{(first := hers.race_id)}").sees("Ann is ready to race you live")
    his.press("I’m ready")
    for visitor in (hers, his):
        visitor.table.wait_for_deal()
        resign(site, visitor)
    for visitor in (hers, his):
        visitor.press("Rematch")
        expect(visitor.page).not_to_have_url(re.compile(first))
    hers.table.wait_for_deal()
    assert hers.race_id == his.race_id
    assert site.race(his.race_id)["kind"] == "challenge"


def test_an_answer_races_the_recording(timed_site, timed_visit):
    site = timed_site
    ann, ben = site.new_player("Ann"), site.new_player("Ben")
    race = send(site, ann, ben)
    with site.seated(race, ann, ready=False) as seat:
        seat.send("start")
        seat.play([])
        line = site.line_for(race)
        seat.play(line[:-1])
        site.clock.skip(300)
        seat.play(line[-1:])
    site.clock.skip(86_400)
    visitor = timed_visit(PHONE, player=ben).open("/")
    visitor.sees(re.compile(r"Ann cleared the board in 5:0.*Your turn"))
    visitor.open(f"/r/{race}").press("Play now")
    visitor.table.wait_for_deal()
    expect(visitor.page.get_by_role("timer", name="Clock")).to_have_text(re.compile("^0:"))
    rival = visitor.page.locator(f".rivals [data-player={ann['id']}] .score")
    expect(rival).to_have_text(re.compile(r"^[1-9]\d*/52$"))
    expect(visitor.page.locator(".deal-number")).to_have_count(0)
    resign(site, visitor)
    visitor.sees("You came 2nd")
    expect(rival).to_have_text(re.compile("^5:0"))


def test_one_who_plays_first_can_withdraw_and_nobody_else_sees_the_cards(site, visit):
    ann, ben = site.new_player("Ann"), site.new_player("Ben")
    race = send(site, ann, ben, GAME)
    his, hers = visit(player=ben).open(f"/r/{race}"), visit(player=ann).open(f"/r/{race}")
    hers.press("I’m ready", "Play without waiting")
    his.sees("Ann has begun")
    hers.table.wait_for_deal()
    hers.sees("plays later")
    visit().open(f"/r/{race}").sees("between two others")
    resign(site, hers)
    hers.sees("Ben has until")
    hers.press("Withdraw", "Withdraw")
    hers.sees("You withdrew")
    his.sees("Ann withdrew")
    his.open(f"/r/{race}").sees("Ann withdrew")


def test_one_who_was_ready_to_race_live_is_not_dealt_in_when_the_other_leaves(site, visit):
    ann, ben = site.new_player("Ann"), site.new_player("Ben")
    race = send(site, ann, ben)
    with site.seated(race, ben, ready=False):
        hers = visit(player=ann).open(f"/r/{race}")
        hers.press("I’m ready")
        hers.sees("Waiting for Ben")
    hers.sees("answers later")
    hers.until(lambda: not site.race(race)["players"][0]["ready"])
    assert site.race(race)["state"] == "waiting"


def test_declining_from_the_home_page_tells_the_challenger(site, visit):
    ann, ben = site.new_player("Ann"), site.new_player("Ben")
    play_first(site, played := send(site, ann, ben), ann, moves=2)
    hers = visit(player=ann).open(f"/r/{send(site, ann, ben, 'freecell')}")
    hers.sees("answers later")
    his = visit(player=ben).open("/")
    his.sees("from Ann")
    his.press("Dismiss FreeCell", "Decline")
    hers.sees("This challenge is off")
    his.open(f"/r/{played}").press("Decline", "Decline")
    expect(his.page).to_have_url(site.url + "/")
    hers.open(f"/r/{played}").sees("Ben declined")
