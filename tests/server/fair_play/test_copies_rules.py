"""Which games are held as copies. `saratoga bench` measures the same on many more."""

from itertools import cycle, islice
from random import Random

import pytest

from saratoga._bench.simulated import cheats
from saratoga._bench.simulated.padding import padded
from saratoga._bench.simulated.players import STYLES, honest_game
from saratoga._fair_play.jobs import examine, trace_of
from saratoga._fair_play.rules.steps import route_of
from saratoga_engine import GAMES, Game, review, shipped_deals, solve
from tests.engine.reference import SURVEYS
from tests.support.honest import disguised, times_of

NEARLY_FORCED = ["tripeaks", "pyramid"]


def reasons(game, deal, moves, earlier=(), thorough=False):
    found = examine(game, deal, moves, times_of(moves), earlier, thorough)
    return [finding.reason for finding in found]


def published(game):
    deal, line = next(iter(SURVEYS[game]["wins"].items()))
    return int(deal), line.split()


def steps(game, deal, moves):
    return [step.name for step in route_of(game, deal, moves.split()).steps]


@pytest.mark.parametrize("moves", ["6S-A 6D-B", "6S-C 6D-A", "9C-A 2H-B U U 6S-A 6D-B"])
def test_undos_and_the_choice_of_cell_leave_the_steps_alone(moves):
    assert steps("freecell", 1, moves) == ["6S_", "6D_"]


def test_a_stop_on_the_way_is_a_step_only_if_the_place_left_is_used():
    assert steps("freecell", 1, "6H-C TC-A 7D-B 6H-8") == ["TC_", "7D_", "6H7S"]
    assert steps("freecell", 1, "6H-C QS-D TC-A 7D-B 6H-8") == ["6H_", "QS_", "TC_", "7D_", "6H7S"]


@pytest.mark.parametrize("game", [game for game in GAMES if game not in NEARLY_FORCED])
def test_the_hint_and_the_solver_are_held_plain_or_disguised(game):
    deal = shipped_deals(game)[1]
    hinted = cheats.by_hint(Game(game, deal), Random(0))
    assert reasons(game, deal, hinted) == ["hint"]
    line = solve(game, deal).moves
    for copy in line, disguised(game, deal, line):
        assert Game(game, deal, copy).won
        assert reasons(game, deal, copy) in (["hint"], ["solver"])


@pytest.mark.parametrize("game", NEARLY_FORCED)
def test_where_lines_are_nearly_forced_the_very_same_one_is_not_always_proof(game):
    verdicts = set()
    for deal in shipped_deals(game)[:20]:
        verdicts.add(bool(reasons(game, deal, solve(game, deal).moves)))
        if verdicts == {True, False}:
            return
    pytest.fail(f"held: {verdicts}")


def test_another_solvers_win_with_two_suits_is_not_held():
    assert reasons("spider-2", *published("spider-2")) == []


def test_a_pair_is_one_step_however_it_is_written():
    deal, line = published("pyramid")
    swapped = [move if move[-1] == "F" else "-".join(move.split("-")[::-1]) for move in line]
    assert swapped != line
    assert steps("pyramid", deal, " ".join(swapped)) == steps("pyramid", deal, " ".join(line))


# Simulated players hardly ever win with two suits.
@pytest.mark.parametrize("game", [game for game in GAMES if game != "spider-2"])
def test_simulated_players_are_not_held(game):
    dice = Random(0)
    games = (
        honest_game(game, deal, style, dice) for deal in shipped_deals(game)[1:] for style in STYLES
    )
    for number, win in enumerate(islice((played for played in games if played.won), 3)):
        assert reasons(game, win.deal, win.moves, thorough=number == 0) == []


@pytest.mark.parametrize("game", ["klondike-1", "canfield-3", "freecell"])
def test_another_solvers_win_is_held_only_as_a_repeat(game):
    deal, line = published(game)
    assert reasons(game, deal, line) == []
    copy = padded(game, deal, line, Random(0), 0.1, reorder=False)
    earlier = [("other", trace_of(game, deal, solve(game, deal).moves))]
    earlier.append(("scouted", trace_of(game, deal, line)))
    (finding,) = examine(game, deal, copy, times_of(copy), earlier)
    assert (finding.reason, finding.race) == ("attempt", "scouted")
    assert finding.percent > 90


@pytest.mark.parametrize("game", ["klondike-1", "freecell"])
def test_the_budget_and_the_review_give_no_other_line(game):
    deal = shipped_deals(game)[1]
    line = solve(game, deal).moves
    assert solve(game, deal, 1_000).moves == review(Game(game, deal)).win == line


def test_help_taken_after_some_moves_of_ones_own_is_held_by_a_thorough_check():
    game, deal = "klondike-1", shipped_deals("klondike-1")[1]
    by_solver = cheats.by_solver(cheats.own_opening(game, deal, Random(0)))
    by_hint = cheats.by_hint(cheats.own_opening(game, deal, Random(0)), Random(0), 0.15)
    for moves in by_solver, by_hint:
        assert Game(game, deal, moves).won
        assert reasons(game, deal, moves) == []
        assert reasons(game, deal, moves, thorough=True) in (["hint"], ["solver"])


def test_a_copy_is_held_though_unfinished_or_padded_to_the_longest_log():
    deal = shipped_deals("klondike-1")[1]
    line = solve("klondike-1", deal).moves
    assert reasons("klondike-1", deal, line[:-10]) == ["solver"]
    assert reasons("klondike-1", deal, ["S"] * 25 * 390 + line) == ["solver"]


@pytest.mark.parametrize("length", [0, 1, 8])
def test_a_short_game_is_evidence_of_nothing(length):
    moves = solve("freecell", 1).moves[:length]
    earlier = [(None, trace_of("freecell", 1, moves))]
    assert reasons("freecell", 1, moves, earlier, thorough=True) == []


def test_a_scout_who_stops_short_and_undoes_it_all_still_leaves_a_trace():
    deal, line = published("klondike-1")
    scouted = line[: len(route_of("klondike-1", deal, line).moves) - 1]
    trace = trace_of("klondike-1", deal, scouted + ["U"] * len(scouted))
    assert reasons("klondike-1", deal, line, [(None, trace)]) == ["attempt"]


def test_thirty_pupils_on_an_easy_deal_pass_and_one_who_copies_does_not():
    game, deal, dice = "klondike-1", shipped_deals("klondike-1")[1], Random(0)
    attempts, wins = [], []
    for style in islice(cycle(STYLES), 30):
        played = honest_game(game, deal, style, dice)
        if played.won:
            wins.append(played.moves)
            assert reasons(game, deal, played.moves, attempts) == []
        attempts.append((None, trace_of(game, deal, played.moves)))
    assert len(wins) >= 25
    assert reasons(game, deal, wins[0], attempts) == ["attempt"]
