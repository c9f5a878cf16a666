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
from saratoga._races.store.deals import Deals, Pool
from saratoga._races.store.sittings import SittingStore
from saratoga_engine import Difficulty, grade, hides_cards, shipped_deals, shipped_difficulty

_KEPT_FOR_RANKED = 4
_RANKED_WAIT_S = 2
_GRADED_POOL_SIZE = 8
_GRADED_WAIT_S = 6  # One winnable deal in three has the grade.
_DEMAND_LASTS_S = 5
_TURN_S = 0.5
_RECOUNT_S = 30  # Another process may have taken a number and died before replacing it.
_WORKERS = 2
# A process that has just started has reconnects to serve. Until then it searches for no rare win,
# which takes a minute or so to find, and for no grade that it has not been asked for.
_SETTLED_AFTER_S = 60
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
        self._drawn_on: set[Pool] = set()
        # For each pool, who found it empty and when, in the order they came.
        self._demand: defaultdict[Pool, dict[object, float]] = defaultdict(dict)
        self._choosing_daily = Locks()
        self._id, self._started_at = new_id(), time.monotonic()

    async def unranked(
        self, game: str, player_ids: list[str], difficulty: Difficulty | None = None
    ) -> Pick:
        """Never waits: without a fresh number, a shipped one that these players have not met."""
        pool = Pool(game, difficulty)
        if game != RARE_GAME and (deal := await self._take(pool, leave=_KEPT_FOR_RANKED)):
            return Pick(deal, from_list=False)
        met = await self._sittings.deals_met(player_ids, game)
        return Pick(secrets.choice(await self._listed(pool, avoid=met)), from_list=True)

    async def deal_casual(
        self, race: Race, player_ids: list[str], difficulty: Difficulty | None
    ) -> None:
        """Gives the race an `unranked` number, and its grade if that is known."""
        race.deal, race.from_list = await self.unranked(race.game, player_ids, difficulty)
        race.difficulty = difficulty or shipped_difficulty(race.game, race.deal)
        race.graded = difficulty is not None

    async def deal_match(self, race: Race) -> None:
        """Gives the race a number that neither player has had, or leaves it to wait for one.

        The search for it then becomes urgent.
        """
        pool = Pool(race.game)
        if race.game == RARE_GAME:  # Its one spare number is for those who have used up the list.
            race.deal = await self._listed_and_unmet(race) or await self._take(pool) or UNDEALT
            return
        race.deal = await self._take(pool) or await self._listed_and_unmet(race) or UNDEALT
        if race.deal == UNDEALT:
            self._demand[pool][race.id] = time.monotonic()
        else:
            self._demand[pool].pop(race.id, None)

    async def fresh(
        self,
        game: str,
        avoid: Collection[int] = (),
        player_ids: Iterable[str] = (),
        difficulty: Difficulty | None = None,
    ) -> int:
        """A number for many to compete on.

        A crowd cannot wait for a rare win. With none in stock, it gets the listed deal that the
        fewest of these players have had, and if possible not one to `avoid`.
        """
        pool = Pool(game, difficulty)
        if game == RARE_GAME:
            if deal := await self._take(pool):
                return deal
            listed = await self._listed(pool, avoid)
            met = await self._sittings.ever_met(list(player_ids), game, listed)
            fewest = min(met[deal] for deal in listed)
            return secrets.choice([deal for deal in listed if met[deal] == fewest])
        waiter = object()
        for _ in range((_GRADED_WAIT_S if difficulty else _RANKED_WAIT_S) * 20):
            if deal := await self._take(pool):
                self._demand[pool].pop(waiter, None)
                return deal
            self._demand[pool][waiter] = time.monotonic()
            await asyncio.sleep(0.05)
        raise Unavailable("The cards are still being shuffled. Try again in a moment.")

    async def spare(self, game: str, queue: JobQueue) -> int:
        """A secret number at once, that no match will miss. If need be, `queue` finds one."""
        if game == RARE_GAME:
            return await self.fresh(game)
        deal = await self._take(Pool(game), leave=_KEPT_FOR_RANKED)
        while not deal:
            deal = await queue.run(self._id, jobs.find_secret_deal, game)
        return deal

    async def daily(
        self, game: str, day: str, scope: str | None = None, difficulty: Difficulty | None = None
    ) -> int:
        """The day's number, for everyone or for one club."""
        deals, scope = self._deals, scope or game
        async with self._choosing_daily[scope]:
            if deal := await deals.daily(scope, day):
                return deal
            if scope == RARE_GAME and (deal := await deals.use_next_daily(game, day)):
                self._drawn.set()
                return deal
            used = await deals.every_daily(scope) if game == RARE_GAME else ()
            deal = await self.fresh(game, used, difficulty=difficulty)
            return await deals.propose_daily(scope, day, deal)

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

    async def _take(self, pool: Pool, leave: int = 0) -> int | None:
        check_known(pool.game)
        deal = await self._deals.take_from_pool(pool, leave)
        self._drawn_on.add(pool)
        self._drawn.set()
        return deal

    async def _listed(self, pool: Pool, avoid: Collection[int] = ()) -> list[int]:
        """The shipped deals but an open daily's, and but those to `avoid` if that leaves any."""
        dailies = await self.open_dailies(pool.game, self._database.estimated_now())
        allowed = [deal for deal in shipped_deals(*pool) if deal not in dailies]
        return [deal for deal in allowed if deal not in avoid] or allowed

    async def _listed_and_unmet(self, race: Race) -> int | None:
        if hides_cards(race.game):
            return None  # The first board would identify it, and so give the hidden cards away.
        listed = await self._listed(Pool(race.game))
        met = await self._sittings.ever_met([seat.id for seat in race.seats], race.game, listed)
        unmet = [deal for deal in listed if deal not in met]
        return secrets.choice(unmet) if unmet else None

    async def keep_stocked(self) -> None:
        for turn in count():
            try:
                depths = await self._deals.pool_depths()
                spares = {p.difficulty: depths.pop(p) for p in [*depths] if p.game == RARE_GAME}
                for pool, depth in depths.items():
                    if not pool.difficulty:
                        POOL_DEPTH.labels(pool.game).set(depth)
                low = [pool for pool, depth in depths.items() if depth < self._goal(pool)]
                if not low:
                    if not await self._search_for_rare_win(spares):
                        await wait_for_event(self._drawn, _RECOUNT_S)
                elif urgent := [pool for pool in low if self._demand[pool]]:
                    pool = urgent[turn % len(urgent)]
                    await run_all(self._meet_demand(pool) for _ in range(_WORKERS))
                else:  # Those that matches draw on come first.
                    low = [pool for pool in low if not pool.difficulty] or low
                    await self._stock_one(low[turn % len(low)])
            except Unavailable:
                await asyncio.sleep(RETRY_S)

    async def _search_for_rare_win(self, spares: dict[Difficulty | None, int]) -> bool:
        """One short job towards the next daily's number, a spare, or a spare of each grade.

        False if none is due. The number is tied to no date, so neither midnight nor days of
        downtime can waste it.
        """
        deals = self._deals
        if not self._pool_size or not self._is_settled():
            return False
        if all(spares.values()) and await deals.has_next_daily(RARE_GAME):
            return False
        if not await deals.lease_search(RARE_GAME, self._id, _RARE_SEARCH_LEASE_MS):
            return False
        deal = await self._workers.run(find_rare_deal)
        if deal and not await deals.keep_as_next_daily(RARE_GAME, deal):
            difficulty = await self._workers.run(grade, RARE_GAME, deal) if spares[None] else None
            await deals.add_to_pool(RARE_GAME, deal, difficulty)
        return True

    def _is_settled(self) -> bool:
        return time.monotonic() >= self._started_at + _SETTLED_AFTER_S

    def _goal(self, pool: Pool) -> int:
        """The pool grows by one for everyone who is waiting for it."""
        since = time.monotonic() - _DEMAND_LASTS_S
        self._demand[pool] = {who: at for who, at in self._demand[pool].items() if at > since}
        size = self._pool_size
        if pool.difficulty:
            size = min(size, _GRADED_POOL_SIZE) * (self._is_settled() or pool in self._drawn_on)
        return size and size + len(self._demand[pool])

    async def _meet_demand(self, pool: Pool) -> None:
        """Searches for one time slice, so that the pools in demand take turns."""
        until = time.monotonic() + _TURN_S
        while self._demand[pool] and time.monotonic() < until:
            await self._stock_one(pool)

    async def _stock_one(self, pool: Pool) -> None:
        """One job for the pool. A deal of another grade goes to that grade's, if it has room."""
        if not (deal := await self._workers.run(jobs.find_secret_deal, pool.game)):
            return
        if pool.difficulty:
            found = Pool(pool.game, await self._workers.run(grade, pool.game, deal))
            if found != pool and await self._deals.pool_depth(found) >= _GRADED_POOL_SIZE:
                return
            pool = found
        await self._deals.add_to_pool(pool.game, deal, pool.difficulty)
        first = next(iter(self._demand[pool]), None)
        if isinstance(first, str):
            del self._demand[pool][first]
            await self._bus.publish(DealFound(first))

    def close(self) -> None:
        self._workers.close()
