"""The console's leg of the tour, and what fills its queue."""

from saratoga._players.store import keys
from tests.browser.club_tour import Club

GAME = "canfield-1"


def grant(site, player):
    site.redis.client.hset(keys.player(player["id"]), "moderator", 1)
    return player


def report(site, reporter, reason, **body):
    return site.call("POST", "/api/reports", {"reason": reason, **body}, reporter)["id"]


def console(site, visitor, rival):
    visitor.open("/admin").sees("For moderators")
    yield "console-shut"
    grant(site, visitor.player)
    visitor.open("/admin?kind=flag").sees("Nothing is waiting")
    yield "console-empty"
    race = site.new_race(rival, GAME, seats=1)
    site.win(race, rival)
    report(site, rival, "spam", club=Club(site, rival, rival["name"]).id, text=rival["name"])
    for name in ("Ada", "大輔", "فاطمة"):
        report(site, site.new_player(name), "cheating", player=rival["id"], race=race, text=name)
    visitor.open("/admin").sees("3 reports")
    yield "console-queue"
    visitor.press("Ban")
    yield "dialog-console-ban"
    visitor.open(f"/admin?replay={race}").sees("Back to the queue")
    yield "console-replay"
    visitor.open(f"/admin?search={rival['tag']}").sees(f"#{rival['tag']}")
    yield "console-search"
    visitor.open("/admin").page.get_by_role("button", name="Dismiss").first.click()
    visitor.page.locator(".console-outcome").wait_for()
    visitor.open("/admin?log").sees("Dismissed an item")
    yield "console-log"
    site.redis.client.hdel(keys.player(visitor.player["id"]), "moderator")
