"""Days, streaks, and the tables of weeks and months."""

from datetime import UTC, date, datetime, timedelta
from itertools import count, takewhile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from saratoga._daily.rules import days_of_period, period_standings, streaks
from saratoga._platform.days import day_closes_at, day_ends_at, day_number, day_of, parse_day
from saratoga._races.rules.places import from_score, to_score
from tests.support.properties import seeded

dates = st.dates(date(2001, 1, 1), date(2200, 1, 1))


def around(day):
    return [day + timedelta(days) for days in range(-31, 32)]


@seeded(50)
@given(dates)
def test_a_day_ends_at_midnight_utc_and_closes_at_one(day):
    following = day + timedelta(1)
    midnight = int(datetime(*following.timetuple()[:3], tzinfo=UTC).timestamp()) * 1000
    assert (day_of(midnight - 1), day_of(midnight)) == (str(day), str(following))
    assert day_ends_at(parse_day(str(day))) == midnight
    assert day_closes_at(str(day)) == midnight + 3_600_000


@pytest.mark.parametrize("text", ["2030-02-29", "2030-6-1", "20300601", "2030-W24-1", "today", ""])
def test_a_day_has_one_spelling_and_is_real(text):
    with pytest.raises(ValueError, match="YYYY-MM-DD"):
        parse_day(text)


@seeded(100)
@given(dates, st.sets(st.integers(0, 9)))
def test_a_streak_counts_days_in_a_row_and_survives_until_today_is_over(today, days_ago):
    def run_from(start):
        return len(list(takewhile(days_ago.__contains__, count(start))))

    won = sum(1 << day_number(str(today - timedelta(days))) for days in days_ago)
    longest = max(map(run_from, range(10)))
    assert streaks(won, str(today)) == (run_from(0 if 0 in days_ago else 1), longest)


@seeded(50)
@given(dates)
def test_a_period_is_a_calendar_month_or_an_iso_week(day):
    for pattern in ("%Y-%m", "%G-W%V"):
        period = day.strftime(pattern)
        inside = [str(other) for other in around(day) if other.strftime(pattern) == period]
        assert days_of_period(period) == inside


@pytest.mark.parametrize("text", ["2030-13", "2030-00", "2030-W00", "2030-W53", "0000-01", "2030"])
def test_there_is_no_such_period(text):
    with pytest.raises(ValueError, match="A period is"):
        days_of_period(text)


@seeded(60)
@given(st.lists(st.lists(st.sampled_from("abcde"), unique=True), max_size=5))
def test_first_place_earns_100_and_second_99_and_equal_points_share_a_rank(days):
    table = period_standings(days)
    assert sorted(row.player for row in table) == sorted(set().union(*days))
    for row in table:
        earned = [100 - leaders.index(row.player) for leaders in days if row.player in leaders]
        ahead = [other for other in table if other.points > row.points]
        assert (row.points, row.days, row.rank) == (sum(earned), len(earned), 1 + len(ahead))
        assert table[: len(ahead)] == ahead


def test_places_past_the_hundredth_earn_nothing():
    table = period_standings([[str(place) for place in range(1, 104)]])
    assert [(row.player, row.points) for row in table[98:]] == [("99", 2), ("100", 1)]


@seeded(40)
@given(st.sets(st.integers(0, 25 * 3_600_000), min_size=1), st.sampled_from([28, 52, 104]))
def test_scores_put_wins_by_time_before_the_rest_by_cards_home(times, goal):
    best_first = [(ms, goal) for ms in sorted(times)] + [(None, n) for n in reversed(range(goal))]
    scores = sorted(to_score(*result, goal) for result in best_first)
    assert [from_score(score, goal) for score in scores] == best_first
