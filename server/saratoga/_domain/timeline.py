"""What happens to a race by itself: starts, time limits, forfeits and abandonment."""

from collections.abc import Callable, Iterator
from functools import partial

from saratoga._domain.days import DAY_MS, day_closes_at
from saratoga._domain.race import DEFAULT_TIME_LIMIT_S, Race, Seat

NO_SHOW_MS = 20_000
FORFEIT_MS = 60_000
HOST_AWAY_MS = 20_000  # Long enough to reload, or to paste the invite into another app.
EMPTY_LOBBY_MS = 30 * 60_000
IDLE_PRACTICE_MS = 30 * DAY_MS

_Event = tuple[int, Callable[[], None]]


def advance(race: Race, now: int) -> None:
    """Lets everything happen that is due by `now`, in order."""
    while not race.deleted:
        _react(race, now)
        due = [event for event in _events(race) if event[0] <= now]
        if not due:
            return
        min(due, key=lambda event: event[0])[1]()


def next_deadline(race: Race) -> int | None:
    """When the race next needs attention, even if nobody does anything."""
    instants = [instant for instant, _ in _events(race)]
    if race.state == "running" and race.starts_at is not None:
        instants += [
            race.starts_at + seat.next_recorded_ms
            for seat in race.seats
            if seat.recorded and seat.status == "playing"
        ]
    return min(instants, default=None)


def _react(race: Race, now: int) -> None:
    if race.state == "waiting":
        full = len(race.seats) == race.capacity and race.people
        if full and all(seat.ready for seat in race.seats):
            _count_down(race, now)
    elif race.state == "running":
        statuses = {seat.status for seat in race.seats}
        if "playing" not in statuses or (race.kind == "match" and "won" in statuses):
            _end(race)


def _events(race: Race) -> Iterator[_Event]:
    if race.state == "waiting":
        yield from _lobby_events(race)
    elif race.starts_at is not None and race.state == "countdown":
        yield race.starts_at, partial(setattr, race, "state", "running")
    elif race.starts_at is not None and race.state == "running":
        last_move_at = race.starts_at + max(seat.last_move_ms for seat in race.seats)
        yield race.ends_at or last_move_at + IDLE_PRACTICE_MS, partial(_end, race)
        for seat in race.seats:
            if race.kind == "match" and seat.status == "playing" and seat.gone_since is not None:
                yield max(seat.gone_since, race.starts_at) + FORFEIT_MS, partial(_forfeit, seat)


def _lobby_events(race: Race) -> Iterator[_Event]:
    delete = partial(setattr, race, "deleted", True)
    present = [seat for seat in race.people if seat.connected]
    if race.kind == "daily" and race.day is not None:
        yield day_closes_at(race.day), delete
    elif race.paired_at is not None:
        yield race.paired_at + NO_SHOW_MS, delete
    elif not present:
        yield race.attended_at + EMPTY_LOBBY_MS, delete
    host = race.find_seat(race.host)
    heir = next((seat for seat in present if not seat.bot), None)
    if host and host.gone_since is not None and heir:
        yield host.gone_since + HOST_AWAY_MS, partial(setattr, race, "host", heir.id)


def _count_down(race: Race, now: int) -> None:
    race.state = "countdown"
    race.starts_at = now
    if race.capacity > 1:
        race.starts_at += race.countdown_ms
        # A practice game can gain seats in its lobby, and only practice may run for ever.
        race.time_limit_s = race.time_limit_s or DEFAULT_TIME_LIMIT_S
    if race.time_limit_s is not None:
        race.ends_at = race.starts_at + race.time_limit_s * 1000
        if race.kind == "daily" and race.day is not None:
            race.ends_at = min(race.ends_at, day_closes_at(race.day))


def _forfeit(seat: Seat) -> None:
    seat.status, seat.forfeited = "resigned", True


def _end(race: Race) -> None:
    race.state = "over"
    for seat in race.seats:
        if seat.status == "playing":
            seat.status = "timed_out"
