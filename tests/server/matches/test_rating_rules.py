"""What a quick match does to the two ratings."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from saratoga._matches.rules import CERTAIN_AFTER, Skill, played, with_refund, without
from tests.server.matches import simulated
from tests.server.races.results import FORFEITS, RESULTS, STOPS, Result, beats, finished
from tests.support.properties import seeded

WIN, LOSS = Result("won", 60_000, 52), Result("timed_out", 60_000, 10)
skills = st.builds(
    Skill,
    st.floats(10, 40),
    st.floats(1, 25 / 3),
    st.integers(20, 500),
    st.integers(0, 20),
    st.floats(-20, 20),
    st.just(0),
)
limits = st.sampled_from([None, "new", "related", "deleted"])


def gains(results, before):
    race = finished(results, "match")
    return [played(race, n, before, None)[0].mu - old.mu for n, old in enumerate(before)]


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
@given(RESULTS, RESULTS, skills, skills, limits)
def test_striking_a_match_takes_its_change_back(one, other, mine, theirs, limit):
    rated, change = played(finished([one, other], "match"), 0, [mine, theirs], limit)
    assert (change.before, change.after) == (mine.rating, rated.rating)
    assert rated.matches == mine.matches + 1
    assert without(change, rated)._replace(sigma=mine.sigma) == pytest.approx(mine)


@seeded(30)
@given(RESULTS, RESULTS, skills, skills, limits)
def test_a_refund_can_be_undone_and_is_not_struck_again(one, other, mine, theirs, limit):
    rated, change = played(finished([one, other], "match"), 0, [mine, theirs], limit)
    repaid, change = with_refund(change, rated, refunded=True)
    assert (repaid.mean, repaid.full_matches) == pytest.approx((mine.mean, mine.full_matches))
    assert with_refund(change, repaid, refunded=False)[0] == pytest.approx(rated)
    assert without(change, repaid)._replace(sigma=mine.sigma) == pytest.approx(mine)


@seeded(20)
@given(skills, st.lists(st.tuples(skills, RESULTS, RESULTS), min_size=1, max_size=5), st.booleans())
def test_limited_matches_are_worth_a_hundred_points_at_most(mine, puppets, winning):
    """Also from the lowest rating that they allow, and whatever the puppets' own ratings."""
    seen, skill = [mine.rating], mine
    for number in range(400):
        puppet, *results = puppets[number % len(puppets)]
        if winning:
            results = [LOSS, WIN] if number < 100 else [WIN, LOSS]
        skill, _ = played(finished(results, "match"), 0, [skill, puppet], "new")
        seen.append(skill.rating)
    assert max(seen) - min(seen) <= 100
    assert (skill.sigma, skill.provisional) == (mine.sigma, mine.provisional)


def test_only_matches_that_count_in_full_make_a_rating_certain():
    skill, race, provisional = Skill(), finished([WIN, LOSS], "match"), []
    for limit in ["related"] * 20 + [None] * CERTAIN_AFTER:
        skill, change = played(race, 0, [skill, Skill()], limit)
        provisional.append(change.provisional)
    assert provisional == [True] * (19 + CERTAIN_AFTER) + [False]


@pytest.mark.parametrize("site", simulated.SITES)
def test_limits_do_not_blur_the_order_of_simulated_players(site):
    limited, free = (simulated.order(name, 20, runs=6) for name in (site, "no limits"))
    assert limited > 0.75 and limited > free - 0.08
