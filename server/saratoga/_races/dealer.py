"""Picks deal numbers that have a proven win, and keeps a stock of secret ones in Redis."""

import asyncio
import secrets
import time
from collections import defaultdict
from collections.abc import Collection
from itertools import count
from typing import NamedTuple

from saratoga._platform.days import HOUR_MS, day_closes_at, day_of
from saratoga._platform.errors import Unavailable
from saratoga._platform.jobs.workers import Workers
from saratoga._platform.metrics import POOL_DEPTH
from saratoga._platform.process import Platform
from saratoga._platform.tasks import RETRY_S, Locks, run_all, wait_for_event
from saratoga._races.rules.race import Race
from saratoga._races.solving import jobs
from saratoga._races.store.deals import Deals
from saratoga._races.store.sittings import SittingStore
from saratoga_engine import GAMES, hides_cards, shipped_deals

# Always dealt from the shipped list: its wins are too rare to search for, and it hides no cards.
_ALWAYS_LISTED = "british-canister"
_KEPT_FOR_RANKED = 4
_RANKED_WAIT_S = 2
_DEMAND_LASTS_S = 5
_TURN_S = 0.5
_RECOUNT_S = 30  # Another process may have taken a number and died before replacing it.
_WORKERS = 2


class Pick(NamedTuple):
    deal: int
    from_list: bool


class DealFound(NamedTuple):
    """On the bus, when the pool has a number for the match that has waited longest."""

    race_id: str


class Dealer:
    def __init__(self, platform: Platform, deals: Deals, sittings: SittingStore) -> None:
        self._database = platform.database
        self._bus = platform.bus
        self._pool_size = platform.settings.pool_size
        self._deals = deals
        self._sittings = sittings
        self._workers = Workers(_WORKERS, niceness=19)
        self._drawn = asyncio.Event()
        # For each game, who found its pool empty and when, in the order they came.
        self._demand: defaultdict[str, dict[object, float]] = defaultdict(dict)
        self._choosing_daily = Locks()

    async def unranked(self, game: str, player_ids: list[str]) -> Pick:
        """Never waits: without a fresh number, a shipped one that these players have not met."""
        deal = await self._take(game, leave=_KEPT_FOR_RANKED)
        return Pick(deal or await self._from_list(game, player_ids), from_list=deal is None)

    async def deal_match(self, race: Race) -> None:
        """Gives the race a number. If it must wait for one, the search for it becomes urgent."""
        if deal := await self._take(race.game):
            race.deal = deal
            self._demand[race.game].pop(race.id, None)
        elif hides_cards(race.game):
            self._demand[race.game][race.id] = time.monotonic()
        else:
            race.deal = await self._from_list(race.game, [seat.id for seat in race.seats])

    async def fresh(self, game: str, avoid: Collection[int] = ()) -> int:
        """A number for many to compete on. `avoid` matters only to a game that draws on a list."""
        if game == _ALWAYS_LISTED:
            secret = await self.secret_dailies(game, self._database.estimated_now())
            return _choose(game, avoid, never=secret)
        waiter = object()
        for _ in range(_RANKED_WAIT_S * 20):
            if deal := await self._take(game):
                self._demand[game].pop(waiter, None)
                return deal
            self._demand[game][waiter] = time.monotonic()
            await asyncio.sleep(0.05)
        raise Unavailable("The cards are still being shuffled. Try again in a moment.")

    async def daily(self, game: str, day: str, scope: str | None = None) -> int:
        """The day's number, for everyone or for one club."""
        deals, scope = self._deals, scope or game
        async with self._choosing_daily[scope]:
            if deal := await deals.daily(scope, day):
                return deal
            used = await deals.every_daily(scope) if game == _ALWAYS_LISTED else ()
            return await deals.propose_daily(scope, day, await self.fresh(game, used))

    async def secret_dailies(self, game: str, now: int) -> dict[int, int]:
        """The numbers of the days still open, each with the instant that it becomes public."""
        days = [day_of(now - HOUR_MS), day_of(now)]
        deals = await self._deals.dailies(game, days)
        return {deal: day_closes_at(day) for day, deal in zip(days, deals, strict=True) if deal}

    async def _take(self, game: str, leave: int = 0) -> int | None:
        if game == _ALWAYS_LISTED:
            return None
        deal = await self._deals.take_from_pool(game, leave)
        self._drawn.set()
        return deal

    async def _from_list(self, game: str, player_ids: list[str]) -> int:
        secret = await self.secret_dailies(game, self._database.estimated_now())
        return _choose(game, await self._sittings.deals_met(player_ids, game), secret)

    async def keep_stocked(self) -> None:
        for turn in count():
            try:
                depths = await self._deals.pool_depths()
                del depths[_ALWAYS_LISTED]
                for game, depth in depths.items():
                    POOL_DEPTH.labels(game).set(depth)
                low = [game for game in GAMES if game in depths and depths[game] < self._goal(game)]
                if not low:
                    await wait_for_event(self._drawn, _RECOUNT_S)
                elif urgent := [game for game in low if self._demand[game]]:
                    game = urgent[turn % len(urgent)]
                    await run_all(self._meet_demand(game) for _ in range(_WORKERS))
                else:
                    await self._stock_one(low[turn % len(low)])
            except Unavailable:
                await asyncio.sleep(RETRY_S)

    def _goal(self, game: str) -> int:
        """The pool grows by one for everyone who is waiting for it."""
        since = time.monotonic() - _DEMAND_LASTS_S
        self._demand[game] = {who: at for who, at in self._demand[game].items() if at > since}
        return self._pool_size and self._pool_size + len(self._demand[game])

    async def _meet_demand(self, game: str) -> None:
        """Searches for one time slice, so that the games in demand take turns."""
        until = time.monotonic() + _TURN_S
        while self._demand[game] and time.monotonic() < until:
            await self._stock_one(game)

    async def _stock_one(self, game: str) -> None:
        if deal := await self._workers.run(jobs.find_secret_deal, game):
            await self._deals.add_to_pool(game, deal)
            first = next(iter(self._demand[game]), None)
            if isinstance(first, str):
                del self._demand[game][first]
                await self._bus.publish(DealFound(first))

    def close(self) -> None:
        self._workers.close()


def _choose(game: str, avoid: Collection[int], never: Collection[int]) -> int:
    allowed = [deal for deal in shipped_deals(game) if deal not in never]
    return secrets.choice([deal for deal in allowed if deal not in avoid] or allowed)
