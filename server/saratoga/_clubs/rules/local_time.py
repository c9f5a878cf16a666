"""Days and times of day in a named time zone, daylight saving included."""

import re
from datetime import date, datetime, time, timedelta
from functools import cache
from unicodedata import normalize
from zoneinfo import ZoneInfo, available_timezones

from saratoga._platform.errors import BadMessage

_WHOLE_HOURS = re.compile(r"(?:utc|gmt)?_?([+-])_?(\d\d?)(?::?00)?")


@cache
def _zones() -> dict[str, str]:
    # `localtime` is whatever the machine is set to, so processes could disagree about it.
    return {name.lower(): name for name in available_timezones() - {"localtime", "Factory"}}


def known_zone(typed: str) -> str:
    """The zone's name as the IANA database spells it."""
    text = "_".join(normalize("NFKC", typed).lower().replace("\N{MINUS SIGN}", "-").split())
    if offset := _WHOLE_HOURS.fullmatch(text):
        hours = -int(offset[1] + offset[2])  # Etc/GMT zones have the opposite sign to UTC offsets.
        text = f"etc/gmt{hours:+}" if hours else "utc"
    if name := _zones().get(text):
        return name
    raise BadMessage("There is no such time zone. Name one like Europe/Paris, or UTC.")


def local_day(instant: int, zone: str) -> str:
    return datetime.fromtimestamp(instant // 1000, ZoneInfo(zone)).date().isoformat()


def local_clock(instant: int, zone: str) -> tuple[int, str]:
    """The day of the week, from 1 for Monday, and the time as HH:MM."""
    local = datetime.fromtimestamp(instant // 1000, ZoneInfo(zone))
    return local.isoweekday(), f"{local:%H:%M}"


def add_days(day: str, days: int) -> str:
    return (date.fromisoformat(day) + timedelta(days=days)).isoformat()


def instant_of(day: str, time_of_day: str, zone: str) -> int:
    """A time that daylight saving skips moves forward by the gap. A repeated one is the first."""
    local = datetime.combine(date.fromisoformat(day), time.fromisoformat(time_of_day))
    return int(local.replace(tzinfo=ZoneInfo(zone)).timestamp()) * 1000


def next_weekly(weekday: int, time_of_day: str, zone: str, after: int) -> int:
    today = local_day(after, zone)
    day = add_days(today, (weekday - date.fromisoformat(today).isoweekday()) % 7)
    instant = instant_of(day, time_of_day, zone)
    return instant if instant > after else instant_of(add_days(day, 7), time_of_day, zone)
