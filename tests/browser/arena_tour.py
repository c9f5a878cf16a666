"""The arena's leg of the tour, and the outsiders who play in it."""

from contextlib import contextmanager

from saratoga._races.store import keys
from tests.browser.rig import running_site

GAME, NEXT_GAME = "canfield-1", "klondike-1"


@contextmanager
def arena_site(round_s, games=f"{GAME},{NEXT_GAME}"):
    with running_site("--no-limits", "--arena", games, "--arena-round", str(round_s)) as site:
        # The arena leaves a pool's last deals to matches, and would wait for the solver.
        for pool in map(keys.pool, (GAME, NEXT_GAME)):
            site.redis.client.rpush(pool, *site.redis.client.lrange(pool, 0, -1))
        yield site


def enter(site, player):
    return site.call("POST", "/api/arena", player=player)["id"]


def heat_of(site, player):
    return site.call("GET", "/api/arena", player=player)["race"]


def arena(site, visitor, rival):
    visitor.open("/").press("The arena")
    visitor.table.wait_for_deal()
    yield "arena-table"
    heat = enter(site, rival)
    line = site.line_for(heat)
    with site.seated(heat, rival, ready=False) as seat:
        seat.play(line[: len(line) // 2])
        visitor.press("I’m stuck", "Resign")
        visitor.sees("1 player still playing")
        visitor.press("Sit out")
        yield "arena-watching"
        seat.play(line[len(line) // 2 :])
