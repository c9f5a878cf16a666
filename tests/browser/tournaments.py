"""A tournament as a program sees it, and its part of the tour."""

from tests.support.people import winning_line
from tests.support.processes import wait_until

GAME = "canfield-1"


class Cup:
    def __init__(self, site, id_, organiser):
        self.site, self.id, self.organiser = site, id_, organiser
        self.path = f"/api/tournaments/{id_}"

    @classmethod
    def of(cls, site, organiser, *players, **terms):
        body = {"name": "Friday cup", "games": [GAME], "pause_s": 600} | terms
        cup = cls(site, site.call("POST", "/api/tournaments", body, organiser)["id"], organiser)
        for player in players:
            cup.do("join", player)
        return cup

    def do(self, action, player=None):
        self.site.call("POST", f"{self.path}/{action}", player=player or self.organiser)

    def heat_of(self, player, number):
        def dealt():
            found = self.site.call("GET", self.path, player=player)
            return found["round"] == number and found["you"]["race"]

        return wait_until(dealt, f"round {number}")

    def play(self, player, number, share=1):
        """Plays that share of a winning line."""
        heat = self.heat_of(player, number)
        game = self.site.call("GET", self.path, player=player)["latest_round"]["game"]
        line = winning_line(game, self.site.deal_of(heat))
        with self.site.seated(heat, player, ready=False) as seat:
            seat.play(line[: max(1, round(len(line) * share))])


def tournament(site, visitor, rival):
    visitor.open("/host").sees("Up to 1,024 people")
    yield "host"
    visitor.page.get_by_role("radio", name="Teams").check()
    visitor.page.get_by_text("More settings").click()
    yield "host-unfolded"
    others = [site.new_player(name) for name in ("Ada", "大輔", "Esme")]
    terms = {"name": rival["name"], "rounds": 2, "spectator_delay_s": 0}
    terms["teams"] = ["Night Owls", "The Tuesday Early Birds"]
    cup = Cup.of(site, visitor.player, rival, *others, **terms)
    visitor.open(f"/t/{cup.id}").sees("4 players")
    yield "tournament-waiting"
    visitor.press("Change the settings")
    yield "dialog-tournament"
    visitor.sees("Joined, but away")
    visitor.press("Close", "Start now", "Start it")
    for place, player in enumerate([rival, *others]):
        cup.play(player, 1, 1 - place / 5)
    visitor.sees("1 cleared")
    visitor.page.locator(".board [data-card]").first.wait_for()
    yield "tournament-round"
    cup.do("end-round")
    visitor.sees("Round 2 in")
    visitor.press("Manage Ada", "Correct points")
    visitor.page.get_by_label("Points for that round").fill("3")
    visitor.page.get_by_label("Reason").fill("Her tablet ran out of battery")
    yield "dialog-correction"
    visitor.press("Save")
    visitor.sees("Changes by the organisers")
    yield "tournament-standings"
    cup.do("start")
    cup.play(rival, 2, 0.5)
    cup.do("end-round")
    visitor.page.get_by_role("list", name="Podium").wait_for()
    yield "tournament-podium"
