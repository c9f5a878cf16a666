"""The ladder's leg of the tour."""

from tests.support.people import winning_line

GAME = "british-canister"


def win_a_rung(site, visitor):
    """Plays the race on the visitor's table through another socket, and shows its result."""
    visitor.table.wait_for_deal()
    race = visitor.race_id
    with site.seated(race, visitor.player) as seat:
        seat.play(winning_line(GAME, site.deal_of(race)))
    visitor.open(f"/r/{race}").sees("You won!")


def lose_a_rung(visitor):
    visitor.table.wait_for_deal()
    visitor.press("I’m stuck", "Resign")
    visitor.sees("You came 2nd")


def ladder(site, visitor, rival):
    visitor.tolerate(r"status of 503.*/api/ladder/")
    win_a_rung(site, visitor.open(f"/ladder/{GAME}"))
    yield "ladder-won"
    lose_a_rung(visitor.open(f"/ladder/{GAME}"))
    yield "ladder-lost"
