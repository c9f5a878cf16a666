"""Finished races, for the properties of places, points and ratings."""

from typing import NamedTuple

from hypothesis import strategies as st

from saratoga._races.rules.race import Race
from saratoga._races.rules.seat import Seat


class Result(NamedTuple):
    status: str
    ms: int
    home: int
    forfeited: bool = False


# Few values, so that ties are common.
_MS, _HOME = st.sampled_from([0, 1000, 1001, 900_000]), st.sampled_from([0, 1, 2, 51])
WINS = st.builds(Result, st.just("won"), _MS, st.just(52), st.just(False))
STOPS = st.builds(Result, st.sampled_from(["resigned", "timed_out"]), _MS, _HOME, st.just(False))
FORFEITS = st.builds(Result, st.just("resigned"), _MS, _HOME, st.just(True))
RESULTS = WINS | STOPS | FORFEITS


def finished(results, kind="casual", **terms):
    """`results` is by player's id, or a list whose players are named by their index."""
    by_id = results if isinstance(results, dict) else {str(n): r for n, r in enumerate(results)}
    seats = [
        Seat(id_, status=r.status, ended_ms=r.ms, home=r.home, forfeited=r.forfeited)
        for id_, r in by_id.items()
    ]
    return Race("race", "canister", 1, kind, len(seats), 0, seats, 0, state="over", **terms)


def beats(one, other):
    """Winners by time, then the rest by cards home, then those who forfeited."""
    if one.forfeited or other.forfeited:
        return not one.forfeited
    if one.status == "won":
        return other.status != "won" or one.ms < other.ms
    return other.status != "won" and one.home > other.home


def assert_ranked_by_points_then_wins_then_time(table):
    for row in table:
        level = [other for other in table if other.points == row.points]
        as_many_wins = [other for other in level if other.wins == row.wins]
        ahead = (
            [other for other in table if other.points > row.points]
            + [other for other in level if other.wins > row.wins]
            + [other for other in as_many_wins if other.time_ms < row.time_ms]
        )
        assert row.rank == 1 + len(ahead)
        assert table[: len(ahead)] == ahead
        if any(other.time_ms != row.time_ms for other in as_many_wins):
            assert row.tie_break == "time"
        else:
            assert row.tie_break == (None if level == as_many_wins else "wins")
