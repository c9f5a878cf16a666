"""A safe card never costs a win, and the rule leaves no slack that a looser one could use."""

import pytest
from hypothesis import given

from saratoga_engine import Game, solve_from
from saratoga_engine._core.cards import DECK, RANK
from saratoga_engine._families.catalog import variant_named
from saratoga_engine._search.prover import Prover
from saratoga_engine._search.safety import safe_moves
from tests.engine.playing import WITH_FOUNDATIONS, a_win, games
from tests.support.properties import seeded

# A number is that many turns of the stock.
BASE_CARD_NEEDED = (
    "AH-3 1 KC-3 TH-F QH-3 16 9C-F TC-F JS-3 QS-2 2 TD-3 4 4S-4 5 3D-4 2S-4 9 2D-3 6S-1 5H-1 3S-4 7"
    " QD-3 7 AS-4 KH-4"
)


@pytest.mark.slow
def test_canfields_base_card_is_not_safe():
    runs = [["S"] * int(word) if word.isdigit() else [word] for word in BASE_CARD_NEEDED.split()]
    game = Game("canfield-3", 1_000_012, [move for run in runs for move in run])
    assert game.view()["base"] == "9"
    assert "9S-F" not in safe_moves(game._table)
    assert solve_from(game).verdict == "won"
    game.play("9S-F")
    assert solve_from(game).verdict == "lost"


def test_a_card_is_not_safe_while_one_that_came_back_could_need_it():
    variant = variant_named("british-canister")
    table = variant.lay_out(DECK)
    table.foundations, table.home = ["4C", "AD", "4H", "4S"], 13
    rest = [card for card in DECK if RANK[card] > 3 and card != "5H"]
    buried = [*sorted(rest, key=RANK.get, reverse=True), "4D", "2D", "3D"]
    # The 3♦ can only get off the 2♦ if a black 4 comes back onto the 5♥.
    table.columns = [buried, ["5H"], [], [], [], [], [], []]

    def verdict():
        prover = Prover(variant.spaces(table), 10_000)
        return prover.verdict(prover.position_of(table), 10_000)

    assert safe_moves(table) == []
    assert verdict() == "won"
    table.redo("5H-F")
    assert verdict() == "lost"


@pytest.mark.parametrize("name", WITH_FOUNDATIONS)
def test_safe_moves_come_up_and_are_legal(name):
    deal, line = a_win(name)
    game, offered = Game(name, deal), set()
    for move in line:
        safe = safe_moves(game._table)
        assert set(safe) <= set(game.legal_moves())
        offered.update(safe)
        game.play(move)
    assert offered


@seeded(100)
@given(games(["canfield-3", "klondike-3"]))
def test_the_waste_is_never_safe_in_draw_three(game):
    assert not {move[:2] for move in safe_moves(game._table)} & set(game.view()["waste"])
