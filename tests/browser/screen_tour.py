"""The big screen's part of the tour: a team evening, with scores only."""

from tests.browser.tournaments import Cup


def big_screen(site, visitor, rival):
    players = [rival, *map(site.new_player, ("Ada", "大輔", "Esme"))]
    terms = {"rounds": 2, "teams": ["Upper Village", "Riverside"], "scores_only": True}
    cup = Cup.of(site, visitor.player, *players, **terms)
    visitor.open(f"/t/{cup.id}/screen").sees("4 players")
    yield "screen-teams"
    cup.do("start")
    for place, player in enumerate(players):
        cup.play(player, 1, 1 - place / 5)
    visitor.sees("1 cleared")
    yield "screen-scores-only"
    cup.do("end-round")
    site.call("PATCH", cup.path, {"rounds": 1}, visitor.player)
    visitor.sees("Winners: Upper Village")
    yield "screen-team-podium"
