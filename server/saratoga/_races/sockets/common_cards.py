"""The cards that everyone still playing a deal has seen, in a match or in all a round's heats.

A race that is watched on this process reports for itself, from the moves that its spectators are
sent anyway. Other heats are read from Redis, so no racer's process does anything for this.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from weakref import WeakValueDictionary

from saratoga._platform.errors import Unavailable
from saratoga._platform.tasks import Tasks
from saratoga._races.rules.race import Race
from saratoga._races.rules.withholding import Cards, Sight, deck_of, heat_id
from saratoga._races.service import Races
from saratoga_engine import MoveError

_READ_EVERY_S = 1
_NOT_YET_FOUND = ""  # Stands for the other heats of the arena's round, until they are looked for.

Watcher = Callable[[], None]


class CommonCards:
    """`cards` may lag, but never holds a card that somebody has yet to see.

    It shrinks only when a latecomer's heat is added, which is found during that heat's countdown.
    """

    def __init__(self, race: Race, races: Races, tasks: Tasks) -> None:
        self._races = races
        self._tasks = tasks
        self._deck = deck_of(race.game)
        self.cards = self._opening = Sight(race).seen
        self._salt, self._heats_found = race.round_salt, 0
        # For each race, cards that all who are still playing in it are known to have seen.
        self._by_race = dict.fromkeys(race.sealed_with or [race.id], self.cards)
        if self._salt:
            self._by_race[_NOT_YET_FOUND] = self._opening
        self._watchers: dict[Watcher, str] = {}  # With the race that each reports on.
        self._sights: dict[str, Sight] = {}  # By player, in the races that are read.
        self._reading = False

    def watch(self, race_id: str, on_growth: Watcher) -> None:
        self._watchers[on_growth] = race_id
        self._by_race.setdefault(race_id, self._opening)
        if (self._salt or len(self._by_race) > 1) and not self._reading:
            self._reading = True
            self._tasks.start(self._keep_reading())

    def unwatch(self, on_growth: Watcher) -> None:
        self._watchers.pop(on_growth, None)

    def report(self, race_id: str, cards: Cards) -> None:
        if cards <= self._by_race[race_id]:
            return
        self._by_race[race_id] |= cards
        self._recount()

    def _recount(self) -> None:
        if (common := self._deck.intersection(*self._by_race.values())) != self.cards:
            self.cards = common
            for on_growth in list(self._watchers):
                on_growth()

    async def _keep_reading(self) -> None:
        try:
            while self._watchers and (self._salt or self.cards != self._deck):
                with suppress(Unavailable):
                    await self._find_new_heats()
                    await self.read_other_heats()
                await asyncio.sleep(_READ_EVERY_S)
        finally:
            self._reading = False

    async def _find_new_heats(self) -> None:
        while self._salt and (
            found := await self._races.find_all([heat_id(self._salt, self._heats_found)])
        ):
            self._by_race.setdefault(found[0].id, self._opening)
            self._heats_found += 1
        self._by_race.pop(_NOT_YET_FOUND, None)
        self._recount()

    async def read_other_heats(self) -> None:
        """Reads only those who could be holding a card back, the likeliest first.

        So a few slow racers are followed closely, and the rest only as those catch up with them.
        """
        watched = set(self._watchers.values())
        candidates = self._deck.intersection(*(self._by_race[race_id] for race_id in watched))
        for race_id in sorted(self._by_race, key=lambda each: len(self._by_race[each])):
            if not candidates <= self._by_race[race_id]:
                for race in await self._races.find_all([race_id]):  # It may not exist yet.
                    if race.started:  # Until then, somebody may still sit down.
                        self.report(race_id, await self._seen_by_all(race, candidates))
                candidates &= self._by_race[race_id]

    async def _seen_by_all(self, race: Race, candidates: Cards) -> Cards:
        common = self._deck
        for seat in sorted(race.people, key=lambda each: each.move_count):
            if not seat.playing:
                self._sights.pop(seat.id, None)
                continue
            sight = self._sights.get(seat.id) or self._sights.setdefault(seat.id, Sight(race))
            if seat.move_count > sight.move_count and not candidates & common <= sight.seen:
                log = await self._races.log(race.id, seat.id, sight.move_count)
                try:
                    sight.follow(entry.move for entry in log)
                except MoveError:  # A failover lost moves, and the player has made others.
                    del self._sights[seat.id]
            common &= sight.seen
        return common


class CommonCardsByDeal:
    """Lets the heats of a round that are watched on one process share their reading."""

    def __init__(self, races: Races, tasks: Tasks) -> None:
        self._races = races
        self._tasks = tasks
        self._shared = WeakValueDictionary[tuple[str, ...], CommonCards]()

    def of(self, race: Race) -> CommonCards:
        key = race.sealed_with or (race.round_salt or race.id,)
        return self._shared.get(key) or self._shared.setdefault(
            key, CommonCards(race, self._races, self._tasks)
        )
