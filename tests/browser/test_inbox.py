"""News that reaches a player on whatever page they have open."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.club_tour import GAME, Club
from tests.browser.inbox_tour import bell, challenge, summons
from tests.browser.tabs import Tab
from tests.browser.tournaments import Cup
from tests.browser.visitor import DESKTOP, PHONE

SIDEWAYS = PHONE | {"viewport": {"width": 740, "height": 360}}


def listening(visitor, path):
    """Opens a page, and waits until its socket has brought the inbox."""
    with visitor.page.expect_websocket(lambda socket: socket.url.endswith("/inbox")) as opened:
        frames = []
        visitor.page.on("websocket", lambda s: s.on("framereceived", lambda f: frames.append(f)))
        visitor.open(path)
    visitor.until(lambda: any('"unread"' in frame for frame in frames), "the inbox")
    return opened.value


def test_a_challenge_shows_at_once_and_is_read_on_every_device(visit, site):
    ada, ben = site.new_player("Ada"), site.new_player("<b>Ben</b>")
    desk, phone = visit(player=ada), visit(PHONE, player=ada)
    listening(desk, "/")
    listening(phone, "/about")
    race = challenge(site, ben, ada)
    for device in (desk, phone):
        expect(summons(device)).to_contain_text(f"<b>Ben</b> #{ben['tag']} challenges you")
        expect(bell(device)).to_have_accessible_name("Inbox, 1 unread")
    assert phone.page.locator("#masthead").bounding_box()["height"] < 60, "it fits on one row"
    bell(phone).click()
    expect(phone.control("<b>Ben</b>")).to_have_attribute("href", f"/r/{race}")
    expect(bell(desk)).to_have_accessible_name("Inbox")
    expect(summons(desk)).to_be_empty()
    site.call("PUT", f"/api/me/blocked/{ben['id']}", player=ada)
    phone.sees("Nothing yet")


def test_only_a_players_own_pages_keep_a_socket(visit, site):
    ada = site.new_player("Ada")
    stranger, screen, sockets = visit(), visit(player=ada), []
    for visitor in (stranger, screen):
        visitor.page.on("websocket", lambda socket: sockets.append(socket.url))
    stranger.open("/")
    screen.open(f"/t/{Cup.of(site, ada).id}/screen").sees("Friday cup")
    socket = listening(elsewhere := visit(player=ada), "/about")
    expect(bell(stranger)).to_be_hidden()
    assert not [url for url in sockets if url.endswith("/inbox")]
    screen.tolerate("status of 401")
    site.call("POST", "/api/me/token", player=ada)
    elsewhere.sees("This device has been signed out")
    elsewhere.until(socket.is_closed)
    expect(bell(elsewhere)).to_be_hidden()


def test_a_round_calls_from_practice_in_a_hidden_tab_and_is_one_tap_away(visit, site):
    ada, ben = site.new_player("Ada"), site.new_player("Ben")
    cup, player = Cup.of(site, ben, ada, ben), visit(PHONE, player=ada)
    tab = Tab(player)
    player.practise(GAME, 1)
    tab.hide()
    cup.do("start")
    tab.calls("Your round is starting")
    tab.show()
    summons(player).tap()
    expect(player.page).to_have_url(re.compile(f"/t/{cup.id}$"))
    player.table.wait_for_deal()
    expect(summons(player)).to_be_empty()
    player.open("/about")
    expect(summons(player)).to_contain_text("Friday cup · Round 1")
    cup.do("end-round")
    expect(summons(player)).to_be_empty()


@pytest.mark.parametrize("device", [PHONE, SIDEWAYS, DESKTOP], ids=["phone", "sideways", "desktop"])
def test_nothing_interrupts_a_race(visit, site, device):
    ada, ben = site.new_player("Ada"), site.new_player("Ben")
    cup, player = Cup.of(site, ben, ada, ben), visit(device, player=ada)
    tab = Tab(player)
    listening(player, f"/r/{site.ranked_race('daily', GAME, ada)}")
    player.press("Start the clock")
    player.table.wait_for_deal()
    area, focus = player.page.locator(".play-area"), "document.activeElement.cloneNode().outerHTML"
    before = area.bounding_box(), player.page.evaluate(focus)
    challenge(site, ben, ada)
    player.until(lambda: player.page.evaluate("localStorage['saratoga.unread']"), "the challenge")
    expect(summons(player)).to_be_empty()
    tab.hide()
    cup.do("start")
    expect(summons(player)).to_contain_text("Your round")
    assert "●" not in player.page.title(), "no call, and so no sound"
    assert (area.bounding_box(), player.page.evaluate(focus)) == before
    sign, cards = summons(player).bounding_box(), before[0]
    assert sign["y"] + sign["height"] <= cards["y"] or sign["x"] + sign["width"] <= cards["x"]
    tab.show()
    cup.do("cancel")
    player.press("I’m stuck", "Resign")
    expect(summons(player)).to_contain_text("New challenge")


def test_a_club_page_reads_only_when_there_is_news(visit, site):
    ada = site.new_player("Ada")
    club, member, reads = Club(site, ada), visit(player=ada), []
    member.page.clock.install()
    member.page.on("request", lambda request: reads.append(request.url.endswith(club.api)))
    listening(member, club.page)
    for _ in range(10):
        member.page.clock.run_for(2000)
    club.join(site.new_player("Ben"))
    member.sees("2 members")
    assert sum(reads) == 2
    Cup.of(site, ada, club=club.id, name="Autumn cup")
    member.sees("Autumn cup")
