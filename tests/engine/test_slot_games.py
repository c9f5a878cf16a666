"""TriPeaks and Pyramid: their edge rules, their solvers' shortcuts, and their hints."""

import random

import pytest

from saratoga_engine import Game, Hint, IllegalMoveError, hint, key_move, solve, solve_from
from tests.engine.playing import a_win, piles
from tests.engine.reference import SURVEYS

SLOT_GAMES = ["tripeaks", "pyramid"]


def can_be_won(game, lost):
    """By trying every legal move, with none of the solver's shortcuts."""
    board = game.view()
    position = repr((board, piles(game)[0][-2:] if game.name == "pyramid" else None))
    if position in lost:
        return False
    lost.add(position)
    for move in game.legal_moves():
        game.play(move)
        if game.won or can_be_won(game, lost):
            return True
        game.play("U")
    return False


@pytest.mark.parametrize(("name", "moves_short"), [("tripeaks", 22), ("pyramid", 16)])
def test_the_solver_agrees_with_trying_every_move(name, moves_short):
    verdicts = []
    for index in range(30):
        deal, line = a_win(name, index)
        game, rng = Game(name, deal, line[:-moves_short]), random.Random(index)
        for _ in range(rng.randrange(24 if name == "pyramid" else 14)):
            if moves := game.legal_moves():
                game.play("S" if "S" in moves and rng.random() < 0.7 else rng.choice(moves))
        verdicts.append(solve_from(game).verdict)
        assert verdicts[-1] == ("won" if game.won or can_be_won(game, set()) else "lost")
    assert min(verdicts.count("won"), verdicts.count("lost")) >= 4


@pytest.mark.parametrize("name", SLOT_GAMES)
def test_no_position_on_an_outside_solvers_win_is_called_lost(name):
    for deal, line in SURVEYS[name]["wins"].items():
        game = Game(name, int(deal))
        for move in line.split():
            assert solve_from(game, 200).verdict != "lost"
            game.play(move)


def test_tripeaks_has_one_pass():
    game = Game("tripeaks", 1, "S" * 23)
    assert "S" not in game.legal_moves()
    with pytest.raises(IllegalMoveError, match="No cards to turn"):
        game.play("S")


def test_pyramid_has_three_passes_and_undo_gives_a_redeal_back():
    game = Game("pyramid", 1, "S" * 74)
    assert (game.view()["redeals"], game.view()["stock_top"]) == (0, None)
    assert "S" not in game.legal_moves()
    with pytest.raises(IllegalMoveError, match="The waste can’t be turned over again"):
        game.play("S")
    for _ in range(25):
        game.play("U")
    assert (game.view()["redeals"], game.view()["waste_count"]) == (1, 24)


def test_a_pair_is_the_same_move_in_either_order():
    swapped = Game("pyramid", 1, ["JH-2S"])
    assert swapped.view() == Game("pyramid", 1, ["2S-JH"]).view()
    assert swapped.moves == ["JH-2S"]
    assert key_move(Game("pyramid", 1), ["2S-JH", "S", "2D-JS"], "JH-2S") == "S"


@pytest.mark.parametrize(("name", "deal"), [("tripeaks", 1), ("pyramid", 1)])
def test_the_hint_wins_once_undo_has_shown_every_card(name, deal):
    line = solve(name, deal).moves[:-1]
    look = [*"S" * 23, *"U" * 23, *line, *"U" * len(line)]
    game = Game(name, deal, look)
    assert None not in game.seen().cards
    while move := hint(game.seen()).move:
        game.play(move)
    assert game.won


def test_with_no_win_in_pyramid_the_hint_still_clears_cards():
    cleared = []
    for deal in SURVEYS["pyramid"]["lost"][:6]:
        game = Game("pyramid", deal)
        while (advice := hint(game.seen())).move:
            game.play(advice.move)
        assert advice == Hint(None, "No useful move is left")
        cleared.append(game.home)
    assert sum(cleared) >= 6 * 12


@pytest.mark.parametrize("name", SLOT_GAMES)
def test_a_hint_to_turn_says_so_when_it_passes_over_a_move(name):
    passed_over = 0
    for deal in range(1, 7):
        game = Game(name, deal)
        while (advice := hint(game.seen())).move:
            assert 2 <= len(advice.reason.split()) <= 8
            if advice.move == "S":
                has_a_choice = len(game.legal_moves()) > 1
                assert ("for later" in advice.reason) == has_a_choice
                passed_over += has_a_choice
            game.play(advice.move)
    assert passed_over
