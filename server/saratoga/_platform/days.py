"""UTC days, written YYYY-MM-DD, and the instants that bound them."""

from datetime import date, timedelta

from saratoga_engine import phrase

HOUR_MS = 3_600_000
DAY_MS = 24 * HOUR_MS
_EPOCH = date(1970, 1, 1)


def day_of(instant: int) -> str:
    return (_EPOCH + timedelta(days=instant // DAY_MS)).isoformat()


def parse_day(text: str) -> str:
    try:
        if date.fromisoformat(text).isoformat() == text:
            return text
    except ValueError:
        pass
    raise ValueError(phrase("A day is a real date written as YYYY-MM-DD."))


def day_number(day: str) -> int:
    return (date.fromisoformat(day) - _EPOCH).days


def day_ends_at(day: str) -> int:
    return (day_number(day) + 1) * DAY_MS


def day_closes_at(day: str) -> int:
    """An hour late, so that an attempt begun at 23:59 gets its full time."""
    return day_ends_at(day) + HOUR_MS
