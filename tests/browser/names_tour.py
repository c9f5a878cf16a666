"""The leg of the tour in which names are generated."""

from tests.browser.club_tour import Club
from tests.browser.tournaments import Cup


def generated_names(site, visitor, rival):
    visitor.tolerate(r"status of 403.*/api/clubs/")
    others = [site.new_player(f"Pupil {n}") for n in range(5)]
    club = Club(site, rival, "Year 9", generated_names=True)
    visitor.open(f"{club.page}?invite={club.invite}").sees("You get yours when you join")
    yield "generated-invite"
    for player in (*others, visitor.player):
        club.join(player)
    visitor.open(f"{club.page}/members").sees("7 members")
    yield "generated-members"
    cup = Cup.of(site, rival, visitor.player, *others, generated_names=True, spectator_delay_s=0)
    visitor.open(f"/t/{cup.id}").sees("Names here are generated. You are")
    yield "generated-waiting"
    cup.do("start")
    cup.play(others[0], 1, 0.3)
    cup.do("end-round")
    visitor.open(f"/t/{cup.id}").sees("Round 2 in")
    yield "generated-standings"
    cup.do("cancel")
