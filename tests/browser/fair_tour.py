"""The tour's relaxed round and its round with handicaps, as a player and a spectator see them."""

from tests.browser.club_tour import Club
from tests.browser.tournaments import Cup


def fair_heats(site, visitor, rival):
    me, esme = visitor.player, site.new_player("Esme")
    club = Club(site, rival)
    players = (rival, club.join(me), club.join(esme))
    cup = Cup.of(site, rival, *players, club=club.id, format="relaxed", hints=True, rounds=1)
    cup.do("start")
    heat = cup.heat_of(me, 1)
    visitor.open(f"/t/{cup.id}").table.wait_for_deal()
    visitor.press("Hint")
    visitor.sees("Hints cost you no points in this round.")
    site.call("PUT", f"{cup.path}/rounds/1/time", {"added_s": 120}, rival)
    visitor.sees("The organiser has added 2 minutes to this round.")
    yield "heat-relaxed"
    cup.play(rival, 1)
    cup.play(esme, 1, 0.6)
    visitor.open(f"/watch/{heat}").sees("Scores only until the round ends")
    yield "watch-scores-only"
    cup.play(me, 1)
    visitor.open(f"/t/{cup.id}").sees("Every clear scores the same, quick or slow, with hints")
    yield "heat-relaxed-result"
    cup.do("end-round")

    cup = Cup.of(site, rival, *players, club=club.id, handicaps=True, rounds=2)
    for number in (1, 2):
        cup.do("start")
        cup.play(rival, number)
        cup.play(me, number, number / 2)
        if number == 2:
            visitor.open(f"/t/{cup.id}").sees("This round has handicaps")
            yield "heat-handicap-result"
        cup.do("end-round")
    visitor.open(f"/r/{cup.heat_of(me, 2)}").sees("This round has handicaps")
    yield "results-handicaps"
