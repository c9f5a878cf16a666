"""The one notice that a club has of each of its tournaments. It is the stored format."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from saratoga._inbox.rules import MAX_OF_A_KIND
from saratoga._platform.days import DAY_MS
from saratoga._tournaments.rules.tournament import Tournament

_CANCELLED_FOR_MS = 14 * DAY_MS


class EventNotice(Struct, frozen=True, omit_defaults=True):
    kind: Literal["event_announced", "event_moved", "event_cancelled"]
    at: int
    name: str
    starts_at: int | None
    until: int | None = None


def notice_of(tournament: Tournament, old: EventNotice | None, now: int) -> EventNotice | None:
    """What is true of it now. It keeps the time of `old`, unless there is something new to say."""
    name, starts_at = tournament.terms.name, tournament.terms.starts_at
    if tournament.ended_at is not None:
        if tournament.ending == "finished":
            return None
        at = old.at if old and old.kind == "event_cancelled" else now
        until = tournament.ended_at + _CANCELLED_FOR_MS
        return EventNotice("event_cancelled", at, name, starts_at, until)
    if old is None:
        return EventNotice("event_announced", now, name, starts_at)
    if old.starts_at != starts_at:
        return EventNotice("event_moved", now, name, starts_at)
    return replace(old, name=name)


def with_notice(
    notices: dict[str, EventNotice], tournament: Tournament, now: int
) -> dict[str, EventNotice]:
    """A club's limit on tournaments to come bounds the rest, so only cancellations are dropped."""
    changed = notices | {tournament.id: notice_of(tournament, notices.get(tournament.id), now)}
    kept = {id_: n for id_, n in changed.items() if n and (n.until is None or now < n.until)}
    cancelled = sorted((id_ for id_ in kept if kept[id_].until), key=lambda id_: -kept[id_].at)
    return {id_: notice for id_, notice in kept.items() if id_ not in cancelled[MAX_OF_A_KIND:]}
