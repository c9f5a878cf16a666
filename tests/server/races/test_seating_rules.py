"""What holds in a friends' race, whatever its players do and in whatever order."""

from contextlib import suppress
from copy import deepcopy

from hypothesis import given
from hypothesis import strategies as st

from saratoga._platform.errors import Refusal
from saratoga._players.rules import Player
from saratoga._races.rules import seating
from saratoga._races.rules.race import Race
from saratoga._races.rules.timeline import advance, next_deadline
from tests.support.properties import seeded

PLAYERS = [Player(name, name, name.upper()) for name in ("ada", "ben", "cy", "dee")]
ACTIONS = [*["join"] * 3, *["ready"] * 3, "unready", "queue", "drop", "resign", "kick", "start"]
PAUSES_MS = [0, 0, 0, 1000, 19_999, 20_000, 300_000]

capacities = st.integers(2, 3)
stories = st.lists(
    st.tuples(st.sampled_from(ACTIONS), st.sampled_from(PLAYERS), st.sampled_from(PAUSES_MS)),
    min_size=10,
    max_size=30,
)


def act(race, action, player, now):
    seat = race.find_seat(player.id)
    if action == "join":
        seating.join(race, player, "socket", now)
    elif action == "queue":
        seating.enqueue(race, player)
    elif action == "resign":
        seating.resign(race, player.id, now)
    elif action in ("kick", "start"):
        seating.check_host(race, race.host)
        if action == "kick":
            seating.kick(race, player.id, now)
        elif race.host and race.seat_of(race.host).connected:
            seating.start_with_those_present(race, now)
    elif seat and action == "drop":
        seating.disconnect(race, seat, now)
    elif seat and seat.connected:
        seating.set_ready(race, seat, action == "ready")


def after(race, action, player, now):
    """As in a transaction, a refusal leaves the race as it was."""
    with suppress(Refusal):
        changed = deepcopy(race)
        act(changed, action, player, now)
        advance(changed, now)
        return changed
    return race


def steps(capacity, story):
    """The race before and after each step, and the time."""
    race, now = Race("race", "canister", 1, "casual", capacity, 3000, [], 0), 0
    seating.join(race, PLAYERS[0], "socket", now)
    for action, player, pause_ms in story:
        now += pause_ms
        advance(race, now)
        if race.deleted:
            return
        before, race = race, after(race, action, player, now)
        yield before, race, now
        race = deepcopy(race)


def ids(seats):
    return [seat.id for seat in seats]


@seeded(60)
@given(capacities, stories)
def test_each_player_has_one_seat_or_one_place_in_the_queue_and_the_removed_have_none(size, story):
    for _, race, _ in steps(size, story):
        everyone = ids(race.seats + race.queue)
        assert len(set(everyone)) == len(everyone)
        assert not set(everyone) & set(race.barred)
        assert len(race.seats) <= race.capacity <= size


@seeded(60)
@given(capacities, stories)
def test_a_lobby_has_a_host_and_nobody_queues_beside_an_empty_seat(size, story):
    for _, race, _ in steps(size, story):
        assert race.host in (ids(race.seats) or [None])
        if race.state == "waiting":
            assert not race.queue or len(race.seats) == race.capacity


@seeded(60)
@given(capacities, stories)
def test_the_countdown_begins_just_when_every_seat_is_taken_and_ready(size, story):
    for before, race, _ in steps(size, story):
        if before.state == "waiting":
            ready = [seat for seat in race.seats if seat.ready and seat.connected]
            assert (race.state != "waiting") == (len(ready) == race.capacity)
        if before.started:
            assert race.started and ids(race.seats) == ids(before.seats)


@seeded(60)
@given(capacities, stories)
def test_nothing_happens_by_itself_before_the_next_deadline_and_something_does_then(size, story):
    for _, race, now in steps(size, story):
        deadline, later = next_deadline(race, now), deepcopy(race)
        advance(later, 10**12 if deadline is None else deadline - 1)
        assert later == race
        if deadline is not None:
            advance(later, deadline)
            assert deadline > now and later != race


@seeded(30)
@given(capacities, stories, st.sampled_from(PLAYERS[1:]))
def test_whoever_the_host_removes_can_neither_sit_nor_queue_again(size, story, player):
    removed = [("join", player, 0), ("kick", player, 0)]
    _, *afterwards = steps(size, removed + story)
    assert not any(race.includes(player.id) for _, race, _ in afterwards)


@seeded(30)
@given(stories)
def test_disconnecting_from_a_lobby_clears_ready(story):
    readied = [("ready", PLAYERS[0], 0), ("drop", PLAYERS[0], 0)]
    for _, race, _ in steps(3, readied + story):
        assert race.state != "waiting" or all(seat.connected for seat in race.seats if seat.ready)
