"""A round in which one racer is far behind, so that the others' cards are withheld."""

from tests.browser.tournaments import Cup


def lopsided_round(site, game="klondike-3"):
    """The tournament, its heat, and its players: the last has not moved."""
    players = [site.new_player(name) for name in ("Ada", "Ben", "Esme", "大輔")]
    cup = Cup.of(site, players[0], *players, games=[game], spectator_delay_s=0)
    cup.do("start")
    for player, share in zip(players, (0.6, 0.3, 0.05), strict=False):
        cup.play(player, 1, share)
    return cup, cup.heat_of(players[0], 1), players


def withheld(site, visitor, rival):
    cup, heat, players = lopsided_round(site)
    cup.play(players[-1], 1, 0.15)
    for name, path in (("watch", f"/watch/{heat}"), ("screen", f"/t/{cup.id}/screen")):
        visitor.open(path).sees("Cards are withheld until")
        yield f"{name}-withheld"
