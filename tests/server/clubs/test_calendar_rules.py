"""A club's days and weekly tournaments, through daylight saving and changes of zone."""

from datetime import UTC, datetime, timedelta
from itertools import pairwise
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from saratoga._clubs.rules.club import Club, Weekly
from saratoga._clubs.rules.local_time import instant_of, known_zone, next_weekly
from saratoga._platform.errors import BadMessage
from tests.support.properties import seeded

HOUR_MS, DAY_MS = 3_600_000, 86_400_000
# A change of the clocks in each zone. Havana's and Santiago's skip or repeat the hour at midnight.
CHANGES = [
    ("Europe/Paris", "2024-03-31"),
    ("Europe/Paris", "2024-10-27"),
    ("America/Havana", "2024-03-10"),
    ("America/Havana", "2024-11-03"),
    ("America/Santiago", "2024-04-07"),
    ("America/Santiago", "2024-09-08"),
    ("Australia/Lord_Howe", "2024-04-07"),
    ("Australia/Lord_Howe", "2024-10-06"),
]
zones = st.sampled_from(
    ["UTC", "Pacific/Kiritimati", "Etc/GMT+12", "Asia/Kathmandu", "Europe/Paris"]
)


def utc(text):
    return int(datetime.fromisoformat(text).replace(tzinfo=UTC).timestamp()) * 1000


def local(instant, zone):
    return datetime.fromtimestamp(instant / 1000, ZoneInfo(zone))


def club_in(zone):
    return Club("club", "Club", "canister", zone, "invite", 0)


@pytest.mark.parametrize(("zone", "change"), CHANGES)
def test_the_day_turns_at_local_midnight_and_closes_an_hour_later(zone, change):
    for now in range(utc(change) - 2 * DAY_MS, utc(change) + 2 * DAY_MS, HOUR_MS // 2):
        today = club_in(zone).today(now)
        assert today.day == str(local(now, zone).date())
        assert str(local(today.ends_at - 1, zone).date()) == today.day
        assert str(local(today.ends_at, zone).date()) > today.day
        assert today.closes_at == today.ends_at + HOUR_MS


@seeded(100)
@given(zones, st.lists(st.tuples(st.integers(0, 30), st.booleans(), zones), max_size=12))
def test_no_date_comes_twice_and_an_opened_day_keeps_its_end(zone, story):
    club, now, opened = club_in(zone), utc("2030-06-29"), []
    for hours, opens, zone in story:
        now += hours * HOUR_MS
        month = club.today(now).day[:7]
        club.move_to(zone, now)
        today = club.today(now)
        assert now < today.ends_at and today.day[:7] >= month
        if opened and now < opened[-1].ends_at:
            assert today == opened[-1]
        elif opens:
            club.last_opened = today
            opened.append(today)
    assert all(earlier.day < later.day for earlier, later in pairwise(opened))


@pytest.mark.parametrize(("zone", "change"), CHANGES)
@pytest.mark.parametrize("time", ["03:30", "19:00"])
def test_a_weekly_keeps_its_time_of_day_through_daylight_saving(zone, change, time):
    club, starts = club_in(zone), []
    weekly = Weekly("weekly", 7, time, {}, next_weekly(7, time, zone, utc(change) - 16 * DAY_MS))
    club.weeklies.append(weekly)
    for _ in range(5):
        starts.append(local(weekly.starts_at, zone))
        club.move_weeklies_on(weekly.starts_at)
    assert {f"{start:%u %H:%M}" for start in starts} == {f"7 {time}"}
    assert {later.date() - start.date() for start, later in pairwise(starts)} == {timedelta(7)}
    assert starts[0].utcoffset() != starts[-1].utcoffset()


def test_a_time_that_the_clocks_skip_comes_later_and_one_that_they_repeat_comes_once():
    assert instant_of("2024-03-31", "02:30", "Europe/Paris") == utc("2024-03-31 01:30")
    first = next_weekly(7, "02:30", "Europe/Paris", utc("2024-10-26"))
    assert first == utc("2024-10-27 00:30")
    assert next_weekly(7, "02:30", "Europe/Paris", first) == utc("2024-11-03 01:30")


@seeded(80)
@given(zones, zones, st.integers(1, 7), st.integers(0, 23), st.sampled_from([0, 1, 7, 30]))
def test_a_weekly_never_repeats_an_evening_or_looks_back(zone, new_zone, weekday, hour, days_late):
    club, time = club_in(zone), f"{hour:02}:00"
    last = next_weekly(weekday, time, zone, utc("2030-06-01"))
    club.weeklies.append(weekly := Weekly("weekly", weekday, time, {}, last, announced=True))
    club.move_weeklies_on(last - 1)
    assert weekly.starts_at == last and weekly.announced
    club.move_to(new_zone, now := last + days_late * DAY_MS)
    club.move_weeklies_on(now)
    following = local(weekly.starts_at, new_zone)
    assert f"{following:%u %H:%M}" == f"{weekday} {time}" and not weekly.announced
    assert following.date() > local(last, zone).date()
    assert now < weekly.starts_at < now + 9 * DAY_MS


def test_a_zone_may_be_typed_as_whole_hours_east_of_utc():
    for hours in range(-12, 15):
        assert local(0, known_zone(f"UTC{hours:+}")).utcoffset() == timedelta(hours=hours)
    assert known_zone(" america/new york ") == "America/New_York"


@pytest.mark.parametrize("typed", ["", "Paris", "UTC+15", "UTC+5:30", "localtime", "../UTC"])
def test_there_is_no_such_zone(typed):
    with pytest.raises(BadMessage):
        known_zone(typed)
