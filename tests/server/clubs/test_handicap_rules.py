"""Paces and handicaps, from made-up rounds and from simulated clubs."""

import pytest

from saratoga._bench.handicaps import SimulatedClub
from saratoga._clubs.handicaps.rules import paces, percents, times_of
from saratoga._tournaments.rules.tournament import Outcome, Round


def cleared(**seconds):
    return [Outcome(id_, 0, True, 52, round(1000 * s)) for id_, s in seconds.items()]


def handicaps(rounds, players, length_s=900):
    times = [
        times_of(Round(n, "freecell", 0, [], n, n + length_s * 1000, length_s, None, 0), outcomes)
        for n, outcomes in enumerate(rounds)
    ]
    return percents(paces(times), players)


def test_a_handicap_is_the_fastest_entrants_pace_over_ones_own():
    rounds = [cleared(a=100, b=200, c=250, d=900)] * 4
    assert handicaps(rounds, "abcdz") == {"a": 100, "b": 50, "c": 40, "d": 20, "z": 100}
    assert handicaps(rounds, "bc") == {"b": 100, "c": 80}
    assert handicaps([], "ab") == {"a": 100, "b": 100}


def test_long_deals_and_slow_company_make_nobody_slower():
    everyone = [cleared(a=100, b=100, c=100, d=200, e=200)] * 4
    long_deals = [cleared(b=300, d=600, e=600, x=300)] * 4
    found = handicaps(everyone + long_deals, "abdx")
    assert found == pytest.approx({"a": 100, "b": 100, "d": 50, "x": 100}, abs=12)


def test_a_newcomer_comes_down_by_steps():
    slow = cleared(a=100, b=100, c=400)
    assert [handicaps([slow] * n, "ac")["c"] for n in range(5)] == [100, 70, 40, 25, 25]


@pytest.mark.parametrize("played", [1, 5, 20])
def test_dawdling_once_earns_a_member_with_times_nothing(played):
    usual = [cleared(a=100, b=125, c=200, d=250)] * played
    honest = handicaps([*usual, usual[0]], "abcd")
    assert handicaps([*usual, cleared(a=100, b=890, c=200, d=250)], "abcd")["b"] >= honest["b"]


def test_a_member_who_has_become_slower_is_followed():
    rounds = [cleared(a=100, b=100, c=100)] * 20 + [cleared(a=100, b=100, c=200)] * 20
    assert handicaps(rounds, "ac")["c"] == 50


def test_someone_whom_the_countdown_always_cut_off_is_judged_by_cards_home():
    cut_off = [Outcome("c", moved=True, home=39), Outcome("d", moved=True, home=13)]
    found = handicaps([cleared(a=100, b=100) + cut_off] * 4, "acd", length_s=200)
    assert found == {"a": 100, "c": 40, "d": 29}


def test_a_held_win_an_absence_and_a_deal_that_nobody_cleared_tell_nothing():
    unplaced = [Outcome("b", 0, True, 52, 1000, held=True), Outcome("c")]
    stuck = [Outcome(id_, moved=True) for id_ in "abc"]
    rounds = [cleared(a=100) + unplaced, stuck] * 4
    assert handicaps(rounds, "abc") == {"a": 100, "b": 100, "c": 100}


@pytest.mark.parametrize(
    "club",
    [SimulatedClub(), SimulatedClub(limit_s=600, slowest_clears=0.5, countdown_evenings=4)],
    ids=["threefold", "a tight limit and fewer clears"],
)
def test_each_third_of_a_club_wins_about_a_third_of_the_rounds(club):
    seeds = range(500, 506)
    assert club.shares(seeds, handicaps=False)[0] < 0.03
    assert club.shares(seeds, handicaps=True) == pytest.approx([1 / 3] * 3, abs=0.08)
