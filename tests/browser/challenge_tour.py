"""The challenges' leg of the tour."""

GAME = "canfield-1"


def send(site, challenger, opponent, game=GAME):
    wish = {"player": opponent["id"], "game": game}
    return site.call("POST", "/api/challenges", wish, challenger)["id"]


def play_first(site, race, player, moves=None):
    """Wins, or resigns after so many moves."""
    with site.seated(race, player, ready=False) as seat:
        seat.send("start")
        seat.play([])  # The deal is chosen only now.
        seat.play(site.line_for(race)[:moves])
        if moves is not None:
            seat.resign()


def challenges(site, visitor, rival):
    visitor.open(f"/player/{rival['id']}").sees("Head to head")
    yield "player-challenge"
    visitor.page.get_by_label("Game", exact=True).select_option(GAME)
    visitor.press("Challenge")
    visitor.sees("answers later")
    yield "challenge-sent"
    visitor.press("Challenge, block or report")
    yield "dialog-person"
    visitor.press("Close", "Play now")
    visitor.table.wait_for_deal()
    site.call("POST", f"/api/races/{visitor.race_id}/resign", player=visitor.player)
    visitor.sees("to answer")
    yield "challenge-played"
    site.call("DELETE", f"/api/challenges/{visitor.race_id}", player=rival)
    visitor.sees("declined")
    yield "challenge-declined"
    play_first(site, race := send(site, rival, visitor.player), rival)
    with site.seated(site.new_race(rival, GAME), rival, ready=False):
        visitor.open("/").sees("Your turn")
        yield "home-challenged"
    visitor.open(f"/r/{race}").sees("race their recording")
    yield "challenge-to-answer"
    visitor.press("Play now")
    visitor.table.wait_for_deal()
    site.call("POST", f"/api/races/{race}/resign", player=visitor.player)
    visitor.sees("You came 2nd")
    yield "challenge-result"
