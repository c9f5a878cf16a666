"""The rules agree with independent implementations."""

import pytest

from saratoga_engine import Game
from saratoga_engine._core.deals import shuffled
from tests.engine.reference import CLASSICS, DEALS, OTHERS, POSITIONS, SURVEYS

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
def test_outside_solvers_lines_win(name, deal, line):
    game = Game(name, deal, line[:-1])
    assert not game.won
    game.play(line[-1])
    assert game.won


@pytest.mark.parametrize("name", CLASSICS)
def test_the_classics_boards_and_their_legal_moves_two_deep(name):
    for entry in CLASSICS[name]["positions"]:
        game = Game(name, entry["deal"], entry["moves"].split())
        assert game.view() == entry["board"] | {"can_undo": bool(game.moves)}
        assert sorted(game.legal_moves()) == sorted(entry["legal"].split())
        assert perft(game, 2) == entry["perft2"]


@pytest.mark.parametrize("name", OTHERS)
def test_boards_without_foundations_and_their_legal_moves_two_deep(name):
    blank = {"columns": [], "foundations": [None] * 4, "base": "A", "can_finish": False}
    blank |= {"reserve_count": 0, "reserve_top": None, "waste_count": 0, "waste": []}
    for entry in OTHERS[name]["positions"]:
        game = Game(name, entry["deal"], entry["moves"].split())
        assert game.view() == blank | entry["board"] | {"can_undo": bool(game.moves)}
        assert game.home == entry["home"]
        assert sorted(game.legal_moves()) == sorted(entry["legal"])
        assert perft(game, 2) == entry["perft2"]


@pytest.mark.parametrize(
    ("deal", "first_row"), [(1, "JD 2D 9H JC 5D 7H 7C 5H"), (617, "7D AD 5C 3S 5S 8C 2D AH")]
)
def test_freecell_numbers_give_the_deals_that_players_know(deal, first_row):
    assert [column[0] for column in Game("freecell", deal).view()["columns"]] == first_row.split()


def test_freecell_uses_our_shuffle_after_the_first_million():
    def columns(name, deal):
        return Game(name, deal).view()["columns"]

    assert columns("freecell", 1_000_000) != columns("canister", 1_000_000)
    assert columns("freecell", 1_000_001) == columns("canister", 1_000_001)
