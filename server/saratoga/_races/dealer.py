"""Picks deal numbers that have a proven win, and keeps a stock of secret ones in Redis."""

import asyncio
import secrets
import time
from collections import defaultdict
from collections.abc import Collection, Iterable
from itertools import count
from typing import NamedTuple

from saratoga._platform.days import HOUR_MS, day_closes_at, day_of
from saratoga._platform.errors import Unavailable
from saratoga._platform.ids import new_id
from saratoga._platform.jobs.queue import JobQueue
from saratoga._platform.jobs.workers import Workers
from saratoga._platform.metrics import POOL_DEPTH
from saratoga._platform.process import Platform
from saratoga._platform.tasks import RETRY_S, Locks, run_all, wait_for_event
from saratoga._races.rare_deals import RARE_GAME, find_rare_deal
from saratoga._races.rules.games import check_known
from saratoga._races.rules.race import UNDEALT, Race
from saratoga._races.solving import jobs
from saratoga._races.store.deals import Deals
from saratoga._races.store.sittings import SittingStore
from saratoga_engine import GAMES, hides_cards, shipped_deals

_KEPT_FOR_RANKED = 4
_RANKED_WAIT_S = 2
_DEMAND_LASTS_S = 5
_TURN_S = 0.5
_RECOUNT_S = 30  # Another process may have taken a number and died before replacing it.
_WORKERS = 2
# A rare win takes a minute or so to find. A process that has just started has reconnects to serve.
_RARE_SEARCH_AFTER_S = 60
_RARE_SEARCH_LEASE_MS = 30_000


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
        self._id, self._started_at = new_id(), time.monotonic()

    async def unranked(self, game: str, player_ids: list[str]) -> Pick:
        """Never waits: without a fresh number, a shipped one that these players have not met."""
        if game != RARE_GAME and (deal := await self._take(game, leave=_KEPT_FOR_RANKED)):
            return Pick(deal, from_list=False)
        met = await self._sittings.deals_met(player_ids, game)
        return Pick(secrets.choice(await self._listed(game, avoid=met)), from_list=True)

    async def deal_match(self, race: Race) -> None:
        """Gives the race a number that neither player has had, or leaves it to wait for one.

        The search for it then becomes urgent.
        """
        game = race.game
        if game == RARE_GAME:  # Its one spare number is for those who have used up the list.
            race.deal = await self._listed_and_unmet(race) or await self._take(game) or UNDEALT
            return
        race.deal = await self._take(game) or await self._listed_and_unmet(race) or UNDEALT
        if race.deal == UNDEALT:
            self._demand[game][race.id] = time.monotonic()
        else:
            self._demand[game].pop(race.id, None)

    async def fresh(
        self, game: str, avoid: Collection[int] = (), player_ids: Iterable[str] = ()
    ) -> int:
        """A number for many to compete on.

        A crowd cannot wait for a rare win. With none in stock, it gets the listed deal that the
        fewest of these players have had, and if possible not one to `avoid`.
        """
        if game == RARE_GAME:
            if deal := await self._take(game):
                return deal
            listed = await self._listed(game, avoid)
            met = await self._sittings.ever_met(list(player_ids), game, listed)
            fewest = min(met[deal] for deal in listed)
            return secrets.choice([deal for deal in listed if met[deal] == fewest])
        waiter = object()
        for _ in range(_RANKED_WAIT_S * 20):
            if deal := await self._take(game):
                self._demand[game].pop(waiter, None)
                return deal
            self._demand[game][waiter] = time.monotonic()
            await asyncio.sleep(0.05)
        raise Unavailable("The cards are still being shuffled. Try again in a moment.")

    async def spare(self, game: str, queue: JobQueue) -> int:
        """A secret number at once, that no match will miss. If need be, `queue` finds one."""
        if game == RARE_GAME:
            return await self.fresh(game)
        deal = await self._take(game, leave=_KEPT_FOR_RANKED)
        while not deal:
            deal = await queue.run(self._id, jobs.find_secret_deal, game)
        return deal

    async def daily(self, game: str, day: str, scope: str | None = None) -> int:
        """The day's number, for everyone or for one club."""
        deals, scope = self._deals, scope or game
        async with self._choosing_daily[scope]:
            if deal := await deals.daily(scope, day):
                return deal
            if scope == RARE_GAME and (deal := await deals.use_next_daily(game, day)):
                self._drawn.set()
                return deal
            used = await deals.every_daily(scope) if game == RARE_GAME else ()
            return await deals.propose_daily(scope, day, await self.fresh(game, used))

    async def secret_dailies(self, game: str, now: int) -> dict[int, int]:
        """The `open_dailies` that make any other race on them secret.

        Not one from the list, or opening a race on each listed number would show which is today's.
        """
        listed = shipped_deals(game) if game == RARE_GAME else ()
        dailies = await self.open_dailies(game, now)
        return {deal: until for deal, until in dailies.items() if deal not in listed}

    async def open_dailies(self, game: str, now: int) -> dict[int, int]:
        """The numbers of the days still open, each with the instant that it becomes public."""
        days = [day_of(now - HOUR_MS), day_of(now)]
        deals = await self._deals.dailies(game, days)
        return {deal: day_closes_at(day) for day, deal in zip(days, deals, strict=True) if deal}

    async def _take(self, game: str, leave: int = 0) -> int | None:
        check_known(game)
        deal = await self._deals.take_from_pool(game, leave)
        self._drawn.set()
        return deal

    async def _listed(self, game: str, avoid: Collection[int] = ()) -> list[int]:
        """The shipped deals but an open daily's, and but those to `avoid` if that leaves any."""
        dailies = await self.open_dailies(game, self._database.estimated_now())
        allowed = [deal for deal in shipped_deals(game) if deal not in dailies]
        return [deal for deal in allowed if deal not in avoid] or allowed

    async def _listed_and_unmet(self, race: Race) -> int | None:
        if hides_cards(race.game):
            return None  # The first board would identify it, and so give the hidden cards away.
        listed = await self._listed(race.game)
        met = await self._sittings.ever_met([seat.id for seat in race.seats], race.game, listed)
        unmet = [deal for deal in listed if deal not in met]
        return secrets.choice(unmet) if unmet else None

    async def keep_stocked(self) -> None:
        for turn in count():
            try:
                depths = await self._deals.pool_depths()
                rare_spares = depths.pop(RARE_GAME)
                for game, depth in depths.items():
                    POOL_DEPTH.labels(game).set(depth)
                low = [game for game in GAMES if game in depths and depths[game] < self._goal(game)]
                if not low:
                    if not await self._search_for_rare_win(rare_spares):
                        await wait_for_event(self._drawn, _RECOUNT_S)
                elif urgent := [game for game in low if self._demand[game]]:
                    game = urgent[turn % len(urgent)]
                    await run_all(self._meet_demand(game) for _ in range(_WORKERS))
                else:
                    await self._stock_one(low[turn % len(low)])
            except Unavailable:
                await asyncio.sleep(RETRY_S)

    async def _search_for_rare_win(self, spares: int) -> bool:
        """One short job towards the next daily's number, or else a spare. False if none is due.

        The number is tied to no date, so neither midnight nor days of downtime can waste it.
        """
        deals = self._deals
        if not self._pool_size or time.monotonic() < self._started_at + _RARE_SEARCH_AFTER_S:
            return False
        if spares and await deals.has_next_daily(RARE_GAME):
            return False
        if not await deals.lease_search(RARE_GAME, self._id, _RARE_SEARCH_LEASE_MS):
            return False
        deal = await self._workers.run(find_rare_deal)
        if deal and not await deals.keep_as_next_daily(RARE_GAME, deal):
            await deals.add_to_pool(RARE_GAME, deal)
        return True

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
