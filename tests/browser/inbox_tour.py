"""The inbox's leg of the tour."""

from playwright.sync_api import expect

from tests.browser.club_tour import GAME, Club
from tests.browser.tournaments import Cup


def bell(visitor):
    return visitor.page.locator("#masthead").get_by_role("button", name="Inbox")


def summons(visitor):
    return visitor.page.locator(".summons")


def challenge(site, sender, recipient):
    return site.call("POST", "/api/challenges", {"player": recipient["id"], "game": GAME}, sender)[
        "id"
    ]


def inbox(site, visitor, rival):
    club = Club(site, rival, rival["name"])
    club.join(visitor.player)
    club.weekly(rival["name"])
    Cup.of(site, rival, club=club.id).do("cancel")
    visitor.open(f"/how/{GAME}")
    challenge(site, rival, visitor.player)
    expect(summons(visitor)).to_contain_text("challenges you")
    yield "dialog-challenged"
    bell(visitor).click()
    visitor.sees("is called off")
    yield "dialog-inbox"
    visitor.press("Close")
    cup = Cup.of(site, rival, rival, visitor.player, name=rival["name"])
    cup.do("start")
    expect(summons(visitor)).to_contain_text("Your round")
    yield "dialog-round-call"
    visitor.practise(GAME, 1)
    expect(summons(visitor)).to_contain_text("Your round")
    yield "round-call-in-practice"
    cup.do("cancel")
