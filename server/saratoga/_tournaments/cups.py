"""The daily cups around an instant, and the day on which each later game joins their rotation."""

from saratoga._platform.days import DAY_MS
from saratoga._platform.redis.database import Database
from saratoga._platform.redis.keys import in_bucket
from saratoga._platform.redis.memory import even_if_full
from saratoga._platform.settings import Settings
from saratoga._tournaments.rules.daily_cup import LATER_GAMES, cups_around, parse_times
from saratoga._tournaments.rules.tournament import Tournament

_FIRST_DAYS = in_bucket(0, "cup-games")  # Hash: a game to the number of its first day.
_ANNOUNCED_DAYS = 2  # An earlier release may have named the games of today and tomorrow.


class DailyCups:
    def __init__(self, database: Database, settings: Settings) -> None:
        self._database = database
        self._times, self._delay_s = parse_times(settings.daily_cup), settings.spectator_delay
        self._first_days: dict[str, int] = {}

    async def around(self, now: int) -> list[Tournament]:
        if self._times and not self._first_days:
            day = now // DAY_MS + _ANNOUNCED_DAYS
            proposals = [("HSETNX", _FIRST_DAYS, game, day) for game in LATER_GAMES]
            with even_if_full():
                *_, days = await self._database.calls(
                    [*proposals, ("HMGET", _FIRST_DAYS, *LATER_GAMES)]
                )
            self._first_days = dict(zip(LATER_GAMES, map(int, days), strict=True))
        return cups_around(self._times, self._delay_s, now, self._first_days)
