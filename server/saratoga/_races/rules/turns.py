"""A race of two that need not start together: one goes first, and the other answers later.

The race runs from the first start to the last finish, which may be days apart. A seat that
starts later has its own clock, and `Race.seen_by` shows it a race that starts with that clock.
"""

from collections.abc import Callable, Iterator
from functools import partial

from saratoga._platform.errors import Forbidden
from saratoga._races.rules.race import Race
from saratoga._races.rules.seat import Seat

Timer = tuple[int, Callable[[], None]]
_WAIT_FOR_OTHER_MS = 3000  # Two who come at about the same time still race live.


def go_first(race: Race, seat: Seat) -> None:
    """Starts the seat's game without waiting for the other, unless they are ready too."""
    if race.state == "waiting":
        for each in race.seats:
            each.later = each is not seat and not each.ready
    if race.awaits(seat):
        seat.ready = True


def call_off(race: Race, seat: Seat) -> None:
    """Declines or withdraws. A game that has begun stands, and its cards are then shown."""
    unplayed = next((each for each in race.seats if each.later), None)
    if not race.started:
        race.deleted, race.ended_by = True, seat.id
    elif unplayed is None or (unplayed is not seat and unplayed.playing and unplayed.offset_ms):
        raise Forbidden("Both players have begun, so this challenge can only be resigned.")
    elif unplayed is seat and seat.playing:
        seat.finish("resigned", 0)
    elif unplayed.playing:
        unplayed.finish("timed_out", 0)
        race.ended_by = seat.id


def rejoin_lobby(race: Race) -> None:
    """While the cards are being shuffled, the first may leave or the other may come."""
    if sum(seat.ready for seat in race.seats) != 1:
        for seat in race.seats:
            seat.later = False


def start_clocks(race: Race, now: int) -> None:
    assert race.starts_at is not None
    for seat in race.seats:
        if seat.ready and race.awaits(seat):
            start = max(now + race.countdown_ms, race.starts_at + 1)
            seat.offset_ms, race.outages_until = start - race.starts_at, now
            race.ends_at = _end_after_new_start(race, start)


def _end_after_new_start(race: Race, start: int) -> int:
    """`ends_at` is the last starter's. Time added for an outage is kept for a game in play."""
    assert race.starts_at is not None and race.time_limit_s is not None
    if race.ends_at is None:
        return start + race.time_limit_s * 1000
    return race.ends_at + start - race.starts_at


def stop_clock(race: Race) -> None:
    """Between the turns no time limit runs, so no outage can spoil the race."""
    playing = [seat for seat in race.seats if seat.playing]
    if race.started and playing and all(map(race.awaits, playing)):
        race.ends_at = None


def lobby_timers(race: Race) -> Iterator[Timer]:
    """Someone who is ready goes first if the other is away, who may not come for days."""
    present = [seat for seat in race.seats if seat.connected]
    if len(present) == 1 and present[0].ready and not race.all_ready:
        yield race.attended_at + _WAIT_FOR_OTHER_MS, partial(go_first, race, present[0])


def timers(race: Race) -> Iterator[Timer]:
    for seat in race.seats:
        own = race.seen_by(seat.id)
        if not seat.playing:
            continue
        if own.starts_at is None or own.ends_at is None:
            yield race.open_until or 0, partial(seat.finish, "timed_out", 0)
        elif seat.later:
            yield own.starts_at, partial(setattr, seat, "later", False)
        else:
            yield own.ends_at, partial(seat.finish, "timed_out", own.elapsed_ms(own.ends_at))
