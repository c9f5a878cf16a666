"""A club's season: its points, ties and champion."""

from hypothesis import given
from hypothesis import strategies as st

from saratoga._clubs.rules.season import Attempt, score_day, season_totals, title_of
from tests.server.races.results import assert_ranked_by_points_then_wins_then_time
from tests.support.properties import seeded

HOUR_MS = 3_600_000

# Few values, so that ties are common. Only an outage lets a win take over an hour.
players = st.sampled_from("abcd")
times = st.sampled_from([1000, 2000, HOUR_MS + 1000])
first = st.just(False)
attempts = st.builds(Attempt, players, times, st.booleans(), st.just(0), first) | st.builds(
    Attempt, players, st.none(), st.booleans(), st.sampled_from([1, 51, 104]), first
)
days = st.lists(attempts, unique_by=lambda attempt: attempt.player, max_size=4)
months = st.lists(days, max_size=4)


def beats(one, other):
    if one.time_ms is None:
        return other.time_ms is None and one.cards_left < other.cards_left
    if other.time_ms is None:
        return True
    return other.assisted if one.assisted != other.assisted else one.time_ms < other.time_ms


def points_of(attempt, day):
    return sum(beats(attempt, other) for other in day) + (attempt.time_ms is not None)


def figures(player, month):
    """Points, days won outright, and total time."""
    points = wins = time_ms = 0
    for day in filter(None, month):
        mine = next((attempt for attempt in day if attempt.player == player), None)
        time_ms += min(HOUR_MS, mine.time_ms) if mine and mine.time_ms else HOUR_MS
        if mine and points_of(mine, day):
            points += points_of(mine, day)
            wins += all(beats(mine, other) for other in day if other is not mine)
    return points, wins, time_ms


def table_of(month):
    return season_totals(list(map(score_day, month)))


@seeded(80)
@given(days)
def test_a_day_gives_a_point_for_each_member_beaten_and_one_for_clearing_the_board(day):
    points = {player: score.points for player, score in score_day(day).items()}
    assert points == {attempt.player: points_of(attempt, day) for attempt in day}


@seeded(40)
@given(days.filter(bool))
def test_a_second_attempt_scores_nothing_and_changes_no_other_score(day):
    others = score_day(day)
    del others[day[0].player]
    assert score_day([day[0]._replace(second=True), *day[1:]]) == others


@seeded(100)
@given(months)
def test_a_row_adds_up_its_days_and_one_without_a_win_counts_as_an_hour(month):
    played = [attempt.player for day in month for attempt in day]
    rows = {row.player: (row.played, row.points, row.wins, row.time_ms) for row in table_of(month)}
    assert rows == {player: (played.count(player), *figures(player, month)) for player in played}


@seeded(200)
@given(months)
def test_ties_go_to_more_days_won_and_then_to_less_time_and_a_row_says_which(month):
    assert_ranked_by_points_then_wins_then_time(table_of(month))


@seeded(60)
@given(months)
def test_the_champions_are_those_in_first_place_if_anybody_scored(month):
    table = table_of(month)
    title, most = title_of(table), max((row.points for row in table), default=0)
    assert title.points == most
    assert title.players == [row.player for row in table if row.rank == 1 and most]


@seeded(40)
@given(months, st.randoms(use_true_random=True))
def test_the_order_in_which_people_played_changes_nothing(month, dice):
    shuffled = [dice.sample(day, len(day)) for day in dice.sample(month, len(month))]
    assert table_of(shuffled) == table_of(month)
