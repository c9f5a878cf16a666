"""What happens to a race by itself, such as starts and forfeits, and the events of a change."""

from collections.abc import Iterator
from functools import partial

from saratoga._platform.days import DAY_MS
from saratoga._races.rules import seating, turns
from saratoga._races.rules.policies import policy_of
from saratoga._races.rules.race import UNDEALT, Event, EventType, Race
from saratoga._races.rules.seat import Seat
from saratoga._races.rules.seating import AWAY_MS
from saratoga._races.rules.turns import Timer

IDLE_PRACTICE_MS = 30 * DAY_MS


def advance(race: Race, now: int) -> None:
    """Lets everything happen that is due by `now`, in order."""
    while not race.deleted:
        _react(race, now)
        due = [timer for timer in _timers(race, now) if timer[0] <= now]
        if not due:
            return
        min(due, key=lambda timer: timer[0])[1]()


def next_deadline(race: Race, now: int) -> int | None:
    """When the race next needs attention, even if nobody does anything."""
    instants = [instant for instant, _ in _timers(race, now)]
    if race.state == "running" and race.starts_at is not None:
        instants += [
            race.starts_at + seat.next_recorded_ms
            for seat in race.seats
            if seat.recorded and seat.playing
        ]
    return min(instants, default=None)


def note_wins(race: Race) -> None:
    """A win is stored like any other move, and becomes a result when the race is next read."""
    for seat in race.seats:
        if seat.playing and seat.home == race.goal:
            seat.finish("won", seat.last_move_ms)
            start_grace(race, seat.last_move_ms)
    if race.staggered:
        turns.stop_clock(race)


def start_grace(race: Race, win_ms: int) -> None:
    if race.grace_s is not None and race.starts_at is not None:
        end_by(race, race.starts_at + win_ms + race.grace_s * 1000)


def end_by(race: Race, instant: int) -> None:
    """Brings the end forward, and never puts it off."""
    if not race.over:
        race.ends_at = min(instant, race.ends_at or instant)


def lengthen(race: Race, time_limit_s: int, ends_at: int) -> None:
    """Puts the end off, once for each longer limit. A race that is over stays so."""
    if not race.over and time_limit_s > (race.time_limit_s or time_limit_s):
        race.time_limit_s, race.ends_at = time_limit_s, ends_at


def end(race: Race, instant: int) -> None:
    race.state = "over"
    for seat in race.seats:
        if seat.playing:
            seat.finish("timed_out", race.seen_by(seat.id).elapsed_ms(instant))
    race.paused_at = None


def _react(race: Race, now: int) -> None:
    # Deleting an account, which takes its tag, resigns only the seats that it was told of.
    for player_id in [seat.id for seat in race.seats if seat.hidden and not seat.tag]:
        seating.resign(race, player_id, now)
    if race.state == "waiting":
        _seat_the_queue(race, now)
        if race.staggered:
            turns.rejoin_lobby(race)
        enough = len(race.seats) >= (race.quorum or race.capacity) and race.people
        if enough and race.deal != UNDEALT and race.all_ready:
            _count_down(race, now)
    elif race.state == "countdown" and race.staggered:
        turns.start_clocks(race, now)
    elif race.state == "running" and race.starts_at is not None:
        race.count_deal()
        note_wins(race)
        if race.staggered:
            turns.start_clocks(race, now)
        policy = policy_of(race)
        win_times = [seat.time_ms for seat in race.seats if seat.time_ms is not None]
        if policy.ends_at_first_win and win_times:
            end(race, race.starts_at + min(win_times))
        elif policy.is_decided(race) or not any(seat.playing for seat in race.seats):
            end(race, min(now, race.ends_at or now))


def _seat_the_queue(race: Race, now: int) -> None:
    # A deleted account has no tag.
    race.queue = [waiting for waiting in race.queue if waiting.tag]
    while race.queue and len(race.seats) < race.capacity:
        seating.reserve_seat(race, race.queue.pop(0), now)


def _timers(race: Race, now: int) -> Iterator[Timer]:
    for seat in race.seats:
        if seat.checking:
            # A ruling makes the verdict moot.
            yield (
                0 if seat.rulings else seat.check_by or 0,
                partial(setattr, seat, "checking", False),
            )
    if race.state == "waiting":
        yield from _lobby_timers(race, now)
    elif race.starts_at is not None and race.state == "countdown":
        yield race.starts_at, partial(setattr, race, "state", "running")
    elif race.paused_at is not None:
        yield race.paused_at + IDLE_PRACTICE_MS, partial(end, race, race.paused_at)
    elif race.staggered and race.state == "running":
        yield from turns.timers(race)
    elif race.starts_at is not None and race.state == "running":
        last_move_at = race.starts_at + max((s.last_move_ms for s in race.seats), default=0)
        ends_at = race.ends_at or last_move_at + IDLE_PRACTICE_MS
        yield ends_at, partial(end, race, race.ends_at or last_move_at)
        if (patience_ms := policy_of(race).forfeit_after_ms) is not None:
            for seat in race.seats:
                if seat.playing and seat.gone_since is not None:
                    instant = max(seat.gone_since, race.starts_at) + patience_ms
                    yield instant, partial(_forfeit, seat, race.elapsed_ms(instant))


def _lobby_timers(race: Race, now: int) -> Iterator[Timer]:
    if (expires_at := policy_of(race).lobby_expires_at(race)) is not None:
        yield expires_at, partial(setattr, race, "deleted", True)
    if now < (race.open_until or 0):
        yield from turns.lobby_timers(race)
    heir = next((seat for seat in race.people if seat.connected and not seat.bot), None)
    for seat in race.people:
        if seat.gone_since is None:
            continue
        if seat.id == race.host and heir:
            yield seat.gone_since + AWAY_MS, partial(seating.lend_hosting, race, heir)
        elif seat.id not in (race.host, race.series_host) and race.queue:
            yield seat.gone_since + AWAY_MS, partial(seating.drop_absentee, race, seat, now)


def _count_down(race: Race, now: int) -> None:
    seating.drop_empty_seats(race)
    race.state = "countdown"
    race.starts_at = now
    if race.staggered:
        race.grace_s = None
    if race.capacity > 1:
        race.starts_at += race.countdown_ms
        # A practice game can gain seats in its lobby, and only practice may run for ever.
        race.time_limit_s = race.time_limit_s or race.usual_limit_s
    if race.time_limit_s is not None:
        race.ends_at = race.starts_at + race.time_limit_s * 1000
    if (latest := policy_of(race).latest_end(race)) is not None:
        end_by(race, latest)


def _forfeit(seat: Seat, ms: int) -> None:
    seat.finish("resigned", ms)
    seat.forfeited = True


def events_between(before: Race | None, race: Race, now: int) -> Iterator[Event]:
    earlier = {seat.id: seat for seat in before.people if not seat.hidden} if before else {}
    for seat in () if race.deleted else race.people:
        if seat.hidden:
            continue
        was = earlier.pop(seat.id, None)
        if was and was.later and not seat.later and race.started:
            yield Event(EventType.STARTED, now, seat.id)
        if was is None:
            yield Event(EventType.SEATED, now, seat.id)
        elif was.playing and not seat.playing:
            yield Event(EventType.FINISHED, now, seat.id)
        elif not seat.playing:
            if was.rulings != seat.rulings:
                yield Event(EventType.RULED, now, seat.id)
            if was.checking > seat.checking or was.findings != seat.findings:
                yield Event(EventType.CHECKED, now, seat.id)
    for player_id in earlier:
        yield Event(EventType.UNSEATED, now, player_id)
    if race.deleted:
        return
    if race.started and not (before and before.started):
        yield Event(EventType.STARTED, now)
    if race.over and not (before and before.over):
        yield Event(EventType.ENDED, now)
    elif race.over and before and before.series != race.series:
        yield Event(EventType.LINKED, now)
