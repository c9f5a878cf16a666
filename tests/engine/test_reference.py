"""The rules agree with two independent implementations."""

import pytest

from saratoga_engine import Game
from saratoga_engine._core.deals import shuffled
from tests.engine.reference import DEALS, POSITIONS, SURVEYS

WINS = [
    pytest.param(name, int(deal), line.split(), id=f"{name}-{deal}")
    for name, survey in SURVEYS.items()
    for deal, line in survey["wins"].items()
]


def perft(game, depth):
    if depth == 1:
        return len(game.legal_moves())
    total = 0
    for move in game.legal_moves():
        game.play(move)
        total += perft(game, depth - 1)
        game.play("U")
    return total


@pytest.mark.parametrize("entry", DEALS, ids=lambda entry: entry["deal"])
def test_a_number_orders_the_deck(entry):
    assert shuffled(entry["deal"]) == entry["cards"].split()


@pytest.mark.parametrize("entry", POSITIONS, ids=lambda entry: f"{entry['game']}-{entry['deal']}")
def test_legal_moves_three_deep(entry):
    game = Game(entry["game"], entry["deal"], entry["moves"].split())
    assert sorted(game.legal_moves()) == sorted(entry["legal"].split())
    assert game.view()["can_finish"] is entry["can_finish"]
    assert perft(game, 3) == entry["perft3"]


@pytest.mark.parametrize(("name", "deal", "line"), WINS)
def test_solvitaires_lines_win(name, deal, line):
    game = Game(name, deal, line[:-1])
    assert not game.won
    game.play(line[-1])
    assert game.won
