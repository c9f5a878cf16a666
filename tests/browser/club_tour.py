"""The clubs' leg of the tour, and the outsiders who people a club."""

import urllib.error

from tests.browser.tournaments import Cup
from tests.support.people import winning_line
from tests.support.processes import wait_until

GAME = "canfield-1"


class Club:
    def __init__(self, site, founder, name="The Tuesday Club", **settings):
        made = site.call("POST", "/api/clubs", {"name": name, "game": GAME, **settings}, founder)
        self.site, self.founder, self.invite = site, founder, made["invite"]
        self.id, self.api, self.page = made["id"], f"/api/clubs/{made['id']}", f"/c/{made['id']}"

    def join(self, player):
        self.site.call("POST", f"{self.api}/join", {"invite": self.invite}, player)
        return player

    def attempt(self, player):
        def ask():
            try:
                return self.site.call("POST", f"{self.api}/daily", player=player)["id"]
            except urllib.error.HTTPError as error:
                if error.code != 503:
                    raise

        return wait_until(ask, "the club's deal")

    def play(self, player, moves=None):
        """Wins, or resigns after so many moves."""
        race = self.attempt(player)
        line = winning_line(GAME, self.site.deal_of(race))
        with self.site.seated(race, player) as seat:
            seat.play(line[:moves])
            if moves is not None:
                seat.resign()

    def evening(self, *players, name="Club night"):
        """A finished tournament, in which only the first player clears the board."""
        cup = Cup.of(self.site, self.founder, *players, name=name, club=self.id, rounds=1)
        cup.do("start")
        cup.play(players[0], 1)
        for player in players[1:]:
            cup.play(player, 1, 0)
        cup.do("end-round")
        wait_until(
            lambda: self.site.call("GET", cup.path, player=self.founder)["ending"], "its end"
        )
        return cup

    def edit(self, **changes):
        self.site.call("PATCH", self.api, changes, self.founder)

    def weekly(self, name):
        starts_at = self.site.call("GET", "/api/site")["now"] + 200_000_000
        terms = {"name": name, "games": [GAME], "starts_at": starts_at // 1_800_000 * 1_800_000}
        return self.site.call("POST", f"{self.api}/weekly", terms, self.founder)["id"]


def clubs(site, visitor, rival):
    visitor.tolerate(r"status of (403|503).*/api/clubs/")
    club = Club(site, rival, rival["name"], time_zone="America/Argentina/Buenos_Aires")
    club.play(rival)
    club.weekly(rival["name"])
    visitor.open(club.page).sees("Members only")
    yield "club-shut"
    visitor.open(f"{club.page}?invite={club.invite}").sees("invited to a club")
    yield "club-invite"
    visitor.page.get_by_label("Your name").fill(visitor.player["name"])
    visitor.press("Join the club")
    visitor.sees("Coming up")
    site.call("PATCH", f"{club.api}/members/{visitor.player['id']}", {"organiser": True}, rival)
    club.edit(notice="Thursday, 7 pm, church hall")
    club.evening(rival, visitor.player, name=rival["name"])
    visitor.open(club.page).sees("Add up your evenings")
    visitor.press("Start a league")
    yield "dialog-league"
    visitor.press("Start the league", "Your points")
    visitor.sees("from 1 tournament")
    yield "dialog-league-points"
    sections = {
        "": "Invite people",
        "leagues": "All leagues",
        "season": "Champions",
        "tournaments": "Every week",
    }
    for section, text in (sections | {"members": "2 members"}).items():
        visitor.open(f"{club.page}/{section}".rstrip("/")).sees(text)
        yield f"club-{section or 'day'}"
    visitor.press("Settings")
    yield "dialog-club-settings"
    visitor.open("/clubs").sees("not played today")
    yield "clubs"
    visitor.open("/").sees("church hall")
    yield "home-member"
