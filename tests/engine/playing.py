"""Games in progress, for the properties to examine."""

from functools import cache

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

from saratoga_engine import GAMES, MAX_DEAL, Game, shipped_deals, solve
from saratoga_engine._core.deals import shuffled
from saratoga_engine._families.canfield import hint as canfield
from saratoga_engine._families.common import open_games

CANFIELDS = ["canfield-3", "canfield-1"]
CARDS = sorted(rank + suit for rank in "A23456789TJQK" for suit in "CDHS")


def seeded(examples):
    return settings(
        max_examples=examples,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=[HealthCheck.too_slow],
    )


@cache
def a_win(name, index=0):
    """A shipped deal's number and the solver's line."""
    deal = shipped_deals(name)[index]
    return deal, tuple(solve(name, deal).moves)


def wander(game, rng, steps):
    """Play random legal moves, undo included, yielding after each."""
    for _ in range(steps):
        moves = game.legal_moves()
        if game.view()["can_undo"] and (not moves or rng.random() < 0.15):
            moves = ["U"]
        if not moves:
            return
        game.play(rng.choice(moves))
        yield game.moves[-1]


@st.composite
def games(draw, names=GAMES):
    """Random play seldom gets far, so half of these start part-way along a winning line."""
    name = draw(st.sampled_from(names))
    rng = draw(st.randoms(use_true_random=True))
    if draw(st.booleans()):
        deal, line = a_win(name, rng.randrange(6))
        game = Game(name, deal, line[: rng.randrange(len(line))])
    else:
        game = Game(name, draw(st.integers(1, MAX_DEAL)))
    list(wander(game, rng, rng.choice([0, 3, 10, 60])))
    return game


def piles(game):
    """The whole position, hidden cards included."""
    table = game._table
    loose = [getattr(table, pile, []) for pile in ("reserve", "waste", "stock")]
    return [list(pile) for pile in (*table.columns, *loose)], list(table.foundations)


def ever_face_up(played):
    """The cards that a Canfield game has shown, worked out without asking `Game.seen`."""
    game = Game(played.name, played.deal)
    cards = set(shuffled(game.deal)[12:18])
    for move in played.moves:
        game.play(move)
        reserve, waste, _ = piles(game)[0][4:]
        cards.update(reserve[-1:], waste)
    return cards


def state(game):
    return piles(game), game.view(), game.seen(), list(game.moves)


def forget_plans():
    """Leave the hint as it is in a process that has just started."""
    canfield._plan_from.cache_clear()
    open_games.wins_from_the_deal.cache_clear()
