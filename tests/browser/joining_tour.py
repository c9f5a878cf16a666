"""The tour's leg for a guest who asks to join a club, and for the organiser who answers."""

from tests.browser.club_tour import Club
from tests.browser.tournaments import Cup


def joining(site, visitor, rival):
    theirs = Cup.of(site, rival, club=Club(site, rival).id)
    visitor.open(f"/t/{theirs.id}").sees("An organiser can let you in")
    yield "join-ask"
    visitor.page.get_by_label("Your name").fill(visitor.player["name"])
    visitor.press("Ask to join")
    visitor.sees("Waiting to be let in")
    yield "join-waiting"

    club = Club(site, visitor.player)
    club.join(site.new_player("Margaret Hill"))
    ours = Cup.of(site, visitor.player, club=club.id)
    for guest in (rival, site.new_player("margaret hill")):
        ours.do("request", guest)
    visitor.open(f"{club.page}/members").sees("A member already has this name")
    yield "join-requests"
    visitor.press("Manage Margaret Hill")
    yield "dialog-member"
    visitor.press("Change name in the club")
    yield "dialog-member-name"
