"""The speed check that holds a ranked result back."""

from itertools import accumulate

from hypothesis import given
from hypothesis import strategies as st

from saratoga._races.rules.move_speed import is_humanly_possible
from saratoga._races.rules.seat import Entry
from tests.support.properties import seeded

FLOORS_MS = {"7H-3": 250, "7H-F": 80, "FINISH": 80, "S": 30, "U": 0}
FLOORS_MS |= {"7H-W": 100, "6S-7H": 150, "7H@3-10": 200, "7H@3-4": 200, "7H-A": 250}
SLACK_MS = 2000

# Each opens with enough moves to use the slack up.
lines = st.lists(st.sampled_from([*FLOORS_MS]), max_size=20).map(lambda rest: ["7H-3"] * 9 + rest)


def log(moves, times):
    return [Entry(ms, move, 0, 0, 0) for move, ms in zip(moves, times, strict=True)]


def earliest(moves):
    return [max(0, ms - SLACK_MS) for ms in accumulate(map(FLOORS_MS.get, moves))]


@seeded(50)
@given(lines, st.data())
def test_two_seconds_ahead_of_the_floors_passes_and_more_at_any_point_does_not(moves, data):
    times = earliest(moves)
    assert is_humanly_possible(log(moves, times))
    times[data.draw(st.integers(8, len(moves) - 1))] -= 1
    assert not is_humanly_possible(log([*moves, "FINISH"], [*times, 900_000]))


@seeded(20)
@given(lines)
def test_a_burst_of_moves_after_a_gap_passes(moves):
    assert is_humanly_possible(log(moves, [earliest(moves)[-1]] * len(moves)))
