"""The tour's leg for a membership that moves to a new device, and for a merge."""

from tests.browser.club_tour import Club


def code_for(club, member):
    path = f"{club.api}/members/{member['id']}/code"
    return f"/move/{club.id}#{club.site.call('POST', path, player=club.founder)['code']}"


def handing_over(site, visitor, rival):
    visitor.tolerate(r"status of (403|404).*/api/clubs/")
    ours = Club(site, visitor.player)
    ours.play(ours.join(site.new_player("Margaret Hill")))
    for name in ("Arthur", "Bea", "Colin", "Dot", "Eric", "Flo", "margaret hill"):
        ours.join(site.new_player(name))
    visitor.open(f"{ours.page}/members").sees("Members with the same name")
    yield "club-namesakes"
    visitor.press("Merge…")
    visitor.sees("Which device stays?")
    yield "dialog-merge"
    visitor.press("Close", "Manage Arthur", "Merge with another member")
    yield "dialog-merge-whom"
    visitor.press("Close", "Manage Arthur", "Move to a new device")
    visitor.sees("Time left")
    yield "dialog-move-code"

    theirs = Club(site, rival)
    theirs.play(old := theirs.join(site.new_player("Margaret Hill")))
    visitor.open(f"{theirs.page}?invite={theirs.invite}").sees("invited to a club")
    visitor.page.get_by_text("Already a member?").click()
    yield "already-a-member"
    visitor.open(code_for(theirs, old)).sees("Is this you?")
    yield "move-offer"
    theirs.join(visitor.player)
    visitor.page.reload()
    visitor.sees("Are these both you?")
    yield "move-merge"
    path = f"{theirs.api}/members/{visitor.player['id']}/merge"
    site.call("POST", path, {"into": old["id"]}, rival)
    visitor.open(theirs.page).sees("Your membership has moved")
    yield "moved-away"
