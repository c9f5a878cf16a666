"""A scheduled tournament as an iCalendar file."""

from datetime import UTC, datetime, timedelta
from math import ceil, log2

from saratoga._tournaments.rules.tournament import Tournament

_REMINDER = timedelta(minutes=-10)


def calendar_file(tournament: Tournament, entrants: int, url: str) -> bytes:
    # Imported here because it is slow to load, and few processes are ever asked.
    from icalendar import Alarm, Calendar, Event

    terms = tournament.terms
    assert terms.starts_at is not None
    rounds = terms.rounds if terms.format == "points" else ceil(log2(max(entrants, 8)))
    called_off = tournament.over and not tournament.rounds
    event, alarm, calendar = Event(), Alarm(), Calendar()
    event.add("uid", f"{tournament.id}@saratoga")
    # A calendar takes a new file over its own copy only if this has risen.
    event.add("sequence", tournament.revision + called_off)
    event.add("dtstamp", _moment(tournament.ended_at or tournament.attended_at))
    event.add("dtstart", _moment(terms.starts_at))
    event.add("duration", timedelta(seconds=rounds * (terms.time_limit_s + terms.pause_s)))
    event.add("summary", terms.name)
    event.add("description", f"A solitaire tournament. Be on this page at the start: {url}")
    event.add("url", url)
    event.add("status", "CANCELLED" if called_off else "CONFIRMED")
    alarm.add("action", "DISPLAY")
    alarm.add("description", terms.name)
    alarm.add("trigger", _REMINDER)
    event.add_component(alarm)
    calendar.add("prodid", "-//Saratoga//Tournaments//EN")
    calendar.add("version", "2.0")
    calendar.add_component(event)
    return bytes(calendar.to_ical())


def _moment(instant: int) -> datetime:
    return datetime.fromtimestamp(instant // 1000, UTC)
