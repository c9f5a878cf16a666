"""The solver's verdicts agree with outside solvers', and its wins replay."""

from itertools import product

import pytest
from hypothesis import given

from saratoga_engine import GAMES, Game, Solution, find_winnable, shipped_deals, solve, solve_from
from saratoga_engine._families.catalog import variant_named
from tests.engine.playing import a_win, games, state
from tests.engine.reference import BRITISH_WINS, CLASSICS, SURVEYS
from tests.support.properties import seeded


def replays_to_a_win(name, deal, budget=None):
    return Game(name, deal, solve(name, deal, budget).moves).won


# Floors for a sample. The rates over whole lists are in docs/contributors/solver.md.
@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "rate"),
    [
        ("canfield-3", 0.9),
        ("canfield-1", 0.9),
        ("canister", 0.8),
        ("american-canister", 0.8),
        ("klondike-1", 0.9),
        ("klondike-3", 0.9),
        ("freecell", 0.98),
        ("tripeaks", 1),
        ("pyramid", 1),
    ],
)
def test_it_wins_the_listed_wins_and_calls_none_lost(name, rate):
    listed = SURVEYS[name]["won"][: 80 if name in CLASSICS else 50]
    unsolved = set(listed)
    # A larger budget only continues the same search, so the hardest deals can often be left out.
    for budget, deal in product([2_000, 20_000, None], listed):
        if deal in unsolved and (budget == 2_000 or len(unsolved) > (1 - rate) * len(listed)):
            solution = solve(name, deal, budget)
            assert solution.verdict != "lost"
            if Game(name, deal, solution.moves).won:
                unsolved.remove(deal)
    assert len(unsolved) <= (1 - rate) * len(listed)


def test_it_does_not_call_the_one_listed_bucket_win_lost():
    (deal,) = SURVEYS["bucket"]["won"]
    assert solve("bucket", deal).verdict != "lost"


@pytest.mark.slow
@pytest.mark.parametrize("name", [name for name in GAMES if SURVEYS[name].get("lost")])
def test_it_proves_the_listed_losses(name):
    assert [
        deal for deal in SURVEYS[name]["lost"][:100] if solve(name, deal).verdict != "lost"
    ] == []


@pytest.mark.slow
def test_the_british_list_is_shipped_and_a_sample_of_it_is_won():
    assert set(BRITISH_WINS) <= set(shipped_deals("british-canister"))
    assert [
        deal for deal in BRITISH_WINS[::5] if not replays_to_a_win("british-canister", deal)
    ] == []


@pytest.mark.slow
@pytest.mark.parametrize("name", GAMES)
def test_a_sample_of_the_shipped_deals_replays(name):
    deals = shipped_deals(name)
    assert len(set(deals)) == len(deals) >= 200
    # If a change to the search fails this, make the list again with `saratoga find-deals`.
    budget = None if name == "british-canister" else variant_named(name).supply_budget
    assert [deal for deal in deals[::-10] if not replays_to_a_win(name, deal, budget)] == []


@pytest.mark.slow
@seeded(80)
@given(games())
def test_it_solves_from_any_position_and_leaves_the_game_alone(game):
    before = state(game)
    solution = solve_from(game, 300)
    assert state(game) == before
    assert Game(game.name, game.deal, game.moves + solution.moves).won == (
        solution.verdict == "won"
    )
    assert "U" not in solution.moves


@pytest.mark.parametrize("name", GAMES)
def test_no_position_on_a_winning_line_is_called_lost(name):
    deal, line = a_win(name)
    for played in range(0, len(line), 12):
        assert solve_from(Game(name, deal, line[:played]), 300).verdict != "lost"


def test_a_game_that_is_won_or_can_finish_needs_no_budget():
    deal, line = a_win("klondike-1")
    assert solve_from(Game("klondike-1", deal, line[:-1]), 0) == Solution("won", ["FINISH"])
    assert solve_from(Game("klondike-1", deal, line), 0) == Solution("won", [])


def test_running_out_of_budget_is_not_a_loss():
    solution = solve("canfield-3", 2, budget=1)
    assert (solution.verdict, solution.moves) == ("unknown", [])


def test_a_larger_budget_gives_the_same_win():
    assert solve("canfield-3", 2, 10_000).moves == solve("canfield-3", 2).moves != []


def test_a_negative_budget_is_refused():
    with pytest.raises(ValueError, match="negative"):
        solve("canister", 1, -1)


def test_find_winnable_stops_at_the_first_win():
    losses, wins = SURVEYS["bucket"]["lost"][:5], shipped_deals("bucket")[:2]
    numbers = iter([*losses, *wins])
    assert find_winnable("bucket", numbers) == wins[0]
    assert list(numbers) == [wins[1]]
    assert find_winnable("bucket", losses) is None
