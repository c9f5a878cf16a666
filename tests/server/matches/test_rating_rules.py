"""What a quick match does to the two ratings."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from saratoga._matches.rules import Skill, skills_after, without
from saratoga._races.rules.race import RatingChange
from tests.server.races.results import FORFEITS, RESULTS, STOPS, Result, beats, finished
from tests.support.properties import seeded

WIN, LOSS = Result("won", 60_000, 52), Result("timed_out", 60_000, 10)
skills = st.builds(Skill, st.floats(10, 40), st.floats(1, 25 / 3), st.integers(0, 500))


def gains(results, before):
    after = skills_after(finished(results, "match"), before)
    return [new.mu - old.mu for old, new in zip(before, after, strict=True)]


def test_the_figure_shown():
    assert [Skill().rating, Skill(mu=30).rating, Skill(mu=12.5).rating] == [1500, 1700, 1000]


@seeded(60)
@given(RESULTS, RESULTS, skills, skills)
def test_the_better_result_gains_and_the_worse_loses_in_either_seat(one, other, mine, theirs):
    gain, their_gain = gains([one, other], [mine, theirs])
    assert gains([other, one], [theirs, mine]) == pytest.approx([their_gain, gain])
    if beats(one, other):
        assert gain > 0 > their_gain


@seeded(30)
@given(FORFEITS, FORFEITS, skills, skills)
def test_a_forfeit_is_a_full_loss_even_if_both_walked_away(one, other, mine, theirs):
    before = [mine, theirs]
    losses = [gains([LOSS, WIN], before)[0], gains([WIN, LOSS], before)[1]]
    assert gains([one, other], before) == pytest.approx(losses)


@seeded(30)
@given(STOPS, skills, st.floats(1, 10))
def test_a_draw_moves_the_two_together_and_leaves_equals_where_they_were(result, skill, lead):
    assert gains([result, result], [skill, skill]) == pytest.approx([0, 0], abs=1e-9)
    weaker, stronger = gains([result, result], [skill, skill._replace(mu=skill.mu + lead)])
    assert weaker > 0 > stronger


@seeded(30)
@given(skills, skills, st.floats(1, 10))
def test_beating_a_stronger_player_gains_more(mine, theirs, lead):
    stronger = theirs._replace(mu=theirs.mu + lead)
    assert gains([WIN, LOSS], [mine, stronger])[0] > gains([WIN, LOSS], [mine, theirs])[0]


@seeded(30)
@given(RESULTS, RESULTS, skills, skills)
def test_striking_a_match_takes_its_change_back(one, other, mine, theirs):
    rated = skills_after(finished([one, other], "match"), [mine, theirs])[0]
    restored = without(RatingChange(mine.rating, rated.rating, rated.mu - mine.mu), rated)
    assert rated.matches == mine.matches + 1
    assert (restored.mu, restored.matches) == (pytest.approx(mine.mu), mine.matches)
