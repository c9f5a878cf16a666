"""What an outage does to each kind of race."""

import pytest

from saratoga._platform.days import DAY_MS, HOUR_MS
from saratoga._races.rules.outages import Outage, allow_for
from saratoga._races.rules.policies import policy_of
from saratoga._races.rules.seat import Entry
from saratoga._races.rules.timeline import advance
from tests.server.races.test_lifecycle_rules import ADA, BEN, START, leave, running

LIMIT_MS = 900_000


def after(race, start_ms, end_ms):
    allow_for(race, [Outage(START + start_ms, START + end_ms)])
    advance(race, START + end_ms)
    return race


def test_lost_time_is_given_back_once_however_often_it_is_reported():
    race = running(ADA, BEN)
    for end_ms in (500_000, 500_000, 2_000_000):
        after(race, 100_000, end_ms)
    assert (race.state, race.ends_at) == ("running", START + LIMIT_MS + 1_900_000)


def test_only_the_part_after_the_start_is_given_back():
    assert after(running(ADA, BEN), -2000, 60_000).ends_at == START + LIMIT_MS + 60_000


def test_a_race_that_had_run_out_before_is_not_reopened():
    race = after(running(ADA, BEN), LIMIT_MS + 1, LIMIT_MS + 60_000)
    assert (race.ended_at, race.interrupted) == (START + LIMIT_MS, False)


def test_friends_are_not_kept_waiting_for_days():
    race = after(running(ADA, BEN), 100_000, 45 * DAY_MS)
    assert (race.ended_at, race.interrupted) == (START + 100_000, True)


def test_a_daily_is_extended_but_not_past_the_publishing_of_its_number():
    race = running(ADA, kind="daily", secret_until=3 * HOUR_MS, time_limit_s=3600)
    after(race, 0, 2 * HOUR_MS + 60_000)
    assert (race.state, race.ends_at, race.interrupted) == ("running", 3 * HOUR_MS, False)


@pytest.mark.parametrize(
    ("start_ms", "end_ms", "spoiled"),
    [(100_000, 114_000, False), (100_000, 115_000, True), (LIMIT_MS - 7000, LIMIT_MS - 1000, True)],
)
def test_a_match_or_a_heat_is_spoiled_by_a_long_outage_or_one_at_its_end(start_ms, end_ms, spoiled):
    match = after(running(ADA, BEN, kind="match"), start_ms, end_ms)
    assert (match.interrupted, policy_of(match).rated, match.over) == (spoiled, not spoiled, False)
    heat = after(running(ADA, BEN, kind="heat"), start_ms, end_ms)
    assert (heat.interrupted, heat.over) == (spoiled, spoiled)


def test_nobody_loses_a_rating_by_failing_to_return_during_an_outage():
    race = running(ADA, BEN, kind="match")
    leave(race, BEN, START + 1000)
    assert after(race, 55_000, 62_000).over and not policy_of(race).rated


@pytest.mark.parametrize(("won_ms", "rated"), [(101_000, True), (400_100, False)])
def test_a_win_that_was_stored_before_the_outage_counts(won_ms, rated):
    race = running(ADA, BEN, kind="match")
    race.seats[0].count_move(90, Entry(won_ms, "", 52, 0, 100))
    assert after(race, 100_000, 400_000).over and policy_of(race).rated == rated
