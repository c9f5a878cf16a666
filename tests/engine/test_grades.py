"""Easy, medium and hard deals."""

from statistics import mean

import pytest

from saratoga._bench.grades import simulated_wins
from saratoga_engine import DIFFICULTIES, GAMES, grade, shipped_deals, shipped_difficulty, solve


@pytest.mark.parametrize("game", GAMES)
def test_the_shipped_deals_have_the_grades_that_they_measure(game):
    listed = shipped_deals(game)
    by_grade = {difficulty: shipped_deals(game, difficulty) for difficulty in DIFFICULTIES}
    assert sorted(sum(by_grade.values(), ())) == sorted(listed)
    for difficulty, deals in by_grade.items():
        assert len(deals) >= len(listed) / 5
        for deal in (deals[0], deals[-1]):
            assert grade(game, deal) == shipped_difficulty(game, deal) == difficulty


@pytest.mark.parametrize(
    "game", ["canfield-1", "british-canister", "klondike-3", "tripeaks", "pyramid"]
)
def test_players_that_had_no_part_in_grading_win_more_easy_deals_than_hard_ones(game):
    easy, hard = (
        mean(simulated_wins(game, deal) for deal in shipped_deals(game, difficulty)[-10:])
        for difficulty in ("easy", "hard")
    )
    assert easy > hard + 0.2


def test_a_deal_that_is_lost_is_hard_and_not_shipped():
    lost = next(deal for deal in range(1, 50) if solve("bucket", deal, 500).verdict == "lost")
    assert (grade("bucket", lost), shipped_difficulty("bucket", lost)) == ("hard", None)


def test_an_unknown_game_or_grade_is_refused():
    with pytest.raises(ValueError, match="no game 'golf'"):
        grade("golf", 1)
    with pytest.raises(ValueError, match="no grade 'tough'"):
        shipped_deals("pyramid", "tough")
