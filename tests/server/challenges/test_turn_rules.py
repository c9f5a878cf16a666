"""Whatever two players do, and whenever, a challenge stays fair and comes to an end."""

from contextlib import suppress

from hypothesis import given
from hypothesis import strategies as st

from saratoga._platform.days import DAY_MS
from saratoga._platform.errors import Forbidden
from saratoga._races.rules import seating, timeline, turns
from saratoga._races.rules.places import places
from saratoga._races.rules.policies import Challenge, policy_of
from saratoga._races.rules.race import Race
from saratoga._races.rules.seat import Entry, Seat
from tests.support.people import DEAL, GAME
from tests.support.properties import seeded

START, LIMIT_MS, OPEN_MS = 10**12, 900_000, 7 * DAY_MS


def win(race, seat, now):
    if race.has_dealt(seat.id) and seat.playing:
        seat.count_move(1, Entry(race.seen_by(seat.id).elapsed_ms(now), "S", race.goal, 0, 100))


ACTS = {
    "ready": lambda race, seat, now: seating.set_ready(race, seat, True),
    "start": lambda race, seat, now: turns.go_first(race, seat),
    "leave": seating.disconnect,
    "resign": lambda race, seat, now: seating.resign(race, seat.id, now),
    "call off": lambda race, seat, now: turns.call_off(race, seat),
    "win": win,
}
steps = st.tuples(
    st.sampled_from([0, 1000, 4000, 4000, 500_000, 500_000, 4 * DAY_MS]),
    st.sampled_from([0, 1]),
    st.sampled_from(["start", "start", "win", *ACTS]),
)


@seeded(600)
@given(st.lists(steps, min_size=3, max_size=10))
def test_each_player_gets_one_whole_turn_and_the_cards_are_secret_until_the_end(script):
    race = Race("r", GAME, DEAL, Challenge.kind, 2, 3000, [Seat("a"), Seat("b")], START)
    race.open_until, now, starts = START + OPEN_MS, START, {}
    for pause, who, act in [*script, (OPEN_MS + 2 * LIMIT_MS, 0, "leave")]:
        now += pause
        timeline.advance(race, now)
        if not race.deleted:
            race.seats[who].gone_since = None
            with suppress(Forbidden):
                ACTS[act](race, race.seats[who], now)
            timeline.advance(race, now)
        if race.deleted:
            assert not starts
            return
        for seat in race.seats:
            own = race.seen_by(seat.id)
            if race.has_dealt(seat.id):
                assert starts.setdefault(seat.id, own.starts_at) == own.starts_at <= now
                assert not seat.playing or now < own.ends_at == own.starts_at + LIMIT_MS
                assert seat.status != "timed_out" or seat.ended_ms == LIMIT_MS
            if seat.playing:
                assert not policy_of(race).number_is_public(race, now)
                assert own.started == race.has_dealt(seat.id)
                assert timeline.next_deadline(race, now) > now
    assert race.over and starts
    assert all(places(race)) == any(places(race)) == (len(starts) == 2)
