"""`Game.percent` says how far on a game is."""

from statistics import mean

import pytest
from hypothesis import given

from saratoga_engine import GAMES, Game, shipped_deals
from tests.engine.playing import a_win, games, percent_errors
from tests.support.properties import seeded


@pytest.mark.parametrize("name", GAMES)
def test_it_runs_from_0_at_the_deal_to_100_only_for_a_win(name):
    deal, line = a_win(name)
    game = Game(name, deal)
    assert game.percent == 0
    for move in line:
        assert game.percent in range(100)
        game.play(move)
    assert game.percent == 100


@pytest.mark.parametrize("name", GAMES)
def test_it_follows_the_share_of_card_moves_made(name):
    deals = shipped_deals(name)[:8]
    assert mean(error for deal in deals for error in percent_errors(name, deal)) <= 12


@seeded(100)
@given(games())
def test_it_depends_on_the_position_and_not_on_the_way_there(game):
    stepwise = Game(game.name, game.deal)
    for move in game.moves:
        assert stepwise.percent in range(100)
        stepwise.play(move)
    assert stepwise.percent == game.percent == Game(game.name, game.deal, game.seen().path).percent
