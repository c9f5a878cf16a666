"""The events that a change to a race sends to other features, found by comparing two states."""

from collections.abc import Iterator

from saratoga._races.rules.race import Event, EventType, Race


def events_between(before: Race | None, race: Race, now: int) -> Iterator[Event]:
    earlier = {seat.id: seat for seat in before.people} if before else {}
    for seat in () if race.deleted else race.people:
        was = earlier.pop(seat.id, None)
        if was is None:
            yield Event(EventType.SEATED, now, seat.id)
        elif was.playing and not seat.playing:
            yield Event(EventType.FINISHED, now, seat.id)
        elif was.rulings != seat.rulings:
            yield Event(EventType.RULED, now, seat.id)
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
