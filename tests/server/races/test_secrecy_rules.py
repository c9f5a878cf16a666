"""When a deal's number, its boards and its replay are open."""

from itertools import product

import pytest

from saratoga._platform.errors import Forbidden
from saratoga._races.rules.policies import policy_of
from saratoga._races.rules.race import Race
from saratoga._races.rules.seat import Seat
from saratoga._races.rules.secrecy import check_replayable, check_retryable, check_watchable

CLOSES_AT = 1_000_000
STATES = ["waiting", "countdown", "running", "over"]


def situations(kind):
    """A race in which Ada has resigned, in each state, either side of its day's or round's end."""
    for state, now, spoiled in product(STATES, [CLOSES_AT - 1, CLOSES_AT], [False, True]):
        seats = [Seat("ada", status="resigned"), Seat("ben")]
        race = Race("race", "klondike-3", 1, kind, 2, 0, seats, 0, state=state, interrupted=spoiled)
        race.secret_until = CLOSES_AT if kind in ("daily", "retry") else 0
        race.sealed = kind == "heat" and (now < CLOSES_AT or state != "over")
        yield race, now


def allows(check, *args):
    try:
        check(*args)
    except Forbidden:
        return False
    return True


@pytest.mark.parametrize(
    ("kind", "states", "before_the_close"),
    [
        ("casual", ["running", "over"], True),
        ("match", ["over"], True),
        ("heat", ["over"], False),
        ("daily", ["running", "over"], False),
        ("retry", ["running", "over"], False),
    ],
)
def test_the_number_is_withheld_and_the_replay_with_it(kind, states, before_the_close):
    for race, now in situations(kind):
        public = race.state in states and (before_the_close or now >= CLOSES_AT)
        assert policy_of(race).number_is_public(race, now) == public
        assert allows(check_replayable, race, now) == (public and race.state == "over")


@pytest.mark.parametrize("kind", ["casual", "match", "heat", "daily", "retry"])
def test_only_a_daily_deal_cannot_be_watched_before_its_day_closes(kind):
    for race, now in situations(kind):
        shut = kind in ("daily", "retry") and now < CLOSES_AT
        assert allows(check_watchable, race, now) != shut


@pytest.mark.parametrize("kind", ["match", "heat"])
def test_while_rivals_may_be_playing_boards_run_late_and_nobody_retries(kind):
    for race, now in situations(kind):
        secret = not policy_of(race).number_is_public(race, now)
        assert policy_of(race).delays_boards(race) == secret
        assert allows(check_retryable, race, "ada") != secret


@pytest.mark.parametrize("kind", ["casual", "match", "heat", "daily", "retry"])
def test_nobody_retries_a_game_that_they_are_still_playing_or_were_never_in(kind):
    for race, _ in situations(kind):
        assert not allows(check_retryable, race, "ben")
        assert not allows(check_retryable, race, "stranger")
