"""The tour's look at a table that is being shared."""

from tests.browser.club_tour import Club


def shared_table(site, visitor, rival):
    club = Club(site, rival, rival["name"])
    club.join(visitor.player)
    club.play(rival)
    visitor.open(f"{club.page}/season").press("Share")
    visitor.sees("Save picture")
    yield "dialog-share-table"
