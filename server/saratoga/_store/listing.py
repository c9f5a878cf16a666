"""The list of running races, which every open home page keeps asking for."""

import time

from saratoga._domain.race import Race
from saratoga._store import keys
from saratoga._store.driver.database import Database
from saratoga._store.races import Races

_LISTED = 50
_REUSE_S = 1


class Listing:
    """Which races are listed is always exact. Their details may be a second old."""

    def __init__(self, database: Database, races: Races) -> None:
        self._database = database
        self._races = races
        self._known: dict[str, Race] = {}
        self._forget_at = 0.0

    async def running(self) -> list[Race]:
        newest = await self._database.call("ZREVRANGE", keys.LIVE, 0, _LISTED - 1)
        if time.monotonic() > self._forget_at:
            self._known, self._forget_at = {}, time.monotonic() + _REUSE_S
        known = self._known
        for race in await self._races.find_all([each for each in newest if each not in known]):
            known[race.id] = race
        return [race for race in map(known.get, newest) if race and race.state == "running"]
