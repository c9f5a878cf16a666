"""The leg of the tour that shows reactions, and the profile's list of blocked players."""

from contextlib import ExitStack

from tests.support.people import DEAL, GAME


def reactions(site, visitor, rival, crowd=0):
    me = visitor.open("/me").player
    others = [site.new_player(f"Guest {number}") for number in range(crowd)] + [rival]
    race = site.new_race(me, GAME, deal=DEAL, seats=1 + len(others), hints=True)
    with ExitStack() as stack:
        seats = [stack.enter_context(site.seated(race, other)) for other in others]

        def hear(reaction, words):
            for seat in seats[-2:]:
                seat.send("react", reaction=reaction)
            visitor.page.locator(".bubble", has_text=words).first.wait_for()

        visitor.open(f"/r/{race}").sees("Good luck")
        hear("hello", "Hello")
        yield "lobby-reaction"
        visitor.press("I’m ready")
        visitor.table.wait_for_deal()
        hear("good_luck", "Good luck")
        yield "table-reaction"
        visitor.press("I’m stuck", "Resign")
        visitor.sees("Well played")
        hear("good_game", "Good game")
        yield "result-reaction"
    for other in others:
        site.call("PUT", f"/api/me/blocked/{other['id']}", player=me)
    visitor.open("/me").sees("Unblock")
    yield "profile-blocked"
    for other in others:
        site.call("DELETE", f"/api/me/blocked/{other['id']}", player=me)
