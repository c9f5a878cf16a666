"""Makes a restored race deliver its events again. That is safe, as consumers are idempotent."""

from saratoga._platform.redis import codec
from saratoga._races.rules.race import Event, EventType, Race
from saratoga._races.store.races import race_json


def with_full_outbox(stored: str) -> str:
    text = race_json(stored)
    race = codec.decode(text, Race)
    if race.deleted:
        return stored
    at, due = race.ended_at or race.attended_at, []
    for seat in race.people:
        due.append((EventType.SEATED if seat.playing else EventType.FINISHED, seat.id))
        due += [(EventType.RULED, seat.id)] * bool(seat.rulings)
    due += [(EventType.ENDED, "")] * race.over
    waiting = {(event.type, event.player) for event in race.outbox}
    race.outbox += [Event(type_, at, id_) for type_, id_ in due if (type_, id_) not in waiting]
    return codec.encode(race, over=text)
