"""Places and points in a race and in a series."""

from hypothesis import given
from hypothesis import strategies as st

from saratoga._races.rules.places import is_draw, places, round_points, tie_breaks
from saratoga._races.rules.series import score_round, totals
from tests.server.races.results import RESULTS, STOPS, WINS, beats, finished
from tests.support.properties import seeded

fields = st.lists(RESULTS, min_size=1, max_size=8)
rounds_of_a_series = st.lists(
    st.dictionaries(st.sampled_from("abcd"), WINS | STOPS, min_size=1), min_size=1, max_size=5
)


def points_of(result, field):
    return sum(beats(result, other) for other in field) + (result.status == "won")


def is_alone_in_first(player, played):
    return all(beats(played[player], other) for id_, other in played.items() if id_ != player)


@seeded(100)
@given(fields)
def test_a_place_is_one_more_than_the_number_who_did_better(field):
    ahead = [sum(beats(other, result) for other in field) for result in field]
    assert places(finished(field)) == [1 + count for count in ahead]


@seeded(100)
@given(fields)
def test_a_point_for_each_player_beaten_and_one_for_clearing_the_board(field):
    assert round_points(finished(field)) == [points_of(result, field) for result in field]


@seeded(50)
@given(fields)
def test_a_draw_is_a_shared_first_place(field):
    unbeaten = [result for result in field if not any(beats(other, result) for other in field)]
    assert is_draw(finished(field)) == (len(unbeaten) > 1)


@seeded(50)
@given(fields, STOPS)
def test_stalling_is_pointless(others, stop):
    resigned = stop._replace(status="resigned", ms=0)
    stalled = stop._replace(status="timed_out", ms=900_000)
    assert places(finished([resigned, *others])) == places(finished([stalled, *others]))


@seeded(50)
@given(fields, st.sampled_from([0, 1000, 1001]))
def test_only_winners_have_a_place_before_the_end_and_they_keep_it(field, now_ms):
    race = finished(field)
    final, race.state = places(race), "running"
    for seat in race.seats:
        if seat.ended_ms > now_ms:
            seat.status, seat.ended_ms, seat.home, seat.forfeited = "playing", None, 0, False
    assert places(race) == [
        place if seat.status == "won" else None
        for seat, place in zip(race.seats, final, strict=True)
    ]
    assert not is_draw(race)


@seeded(100)
@given(rounds_of_a_series)
def test_a_series_adds_up_points_whoever_comes_and_goes(rounds):
    table = totals([score_round(finished(played)) for played in rounds])
    assert sorted(row.player for row in table) == sorted(set().union(*rounds))
    for row in table:
        assert row.rounds == [
            points_of(played[row.player], played.values()) if row.player in played else None
            for played in rounds
        ]
        assert row.points == sum(filter(None, row.rounds))


@seeded(150)
@given(rounds_of_a_series)
def test_a_tie_in_a_series_goes_to_more_first_places_draws_aside(rounds):
    table = totals([score_round(finished(played)) for played in rounds])
    for row in table:
        played_in = [played for played in rounds if row.player in played]
        assert row.wins == sum(is_alone_in_first(row.player, played) for played in played_in)
        ahead = [other for other in table if (other.points, other.wins) > (row.points, row.wins)]
        assert row.rank == 1 + len(ahead)
        assert table[: len(ahead)] == ahead


@seeded(30)
@given(fields)
def test_a_round_that_an_outage_spoiled_counts_for_nothing(field):
    table = totals([score_round(finished(field, interrupted=True))])
    assert [(row.rank, row.points, row.wins) for row in table] == [(1, 0, 0)] * len(field)


def test_a_row_shows_the_last_tie_break_that_it_needed():
    rows = [(5, 2, 900), (5, 1, 100), (5, 1, 200), (4, 1, 100), (3, 0, 700), (3, 0, 700)]
    assert tie_breaks(rows) == ["wins", "time", "time", None, None, None]
