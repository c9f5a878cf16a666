"""Picks deal numbers that have a proven win, and keeps a stock of secret ones in Redis."""

import asyncio
import secrets
from collections import Counter
from itertools import count
from typing import NamedTuple

from saratoga._base.errors import Unavailable
from saratoga._base.metrics import POOL_DEPTH
from saratoga._base.tasks import RETRY_S, Locks, wait_for_event
from saratoga._solving import jobs
from saratoga._solving.workers import Workers
from saratoga._store import Store
from saratoga_engine import GAMES, shipped_deals

# Its wins are too rare to find on demand, and it hides no card that its number could give away.
_ALWAYS_LISTED = "british-canister"
_KEPT_FOR_RANKED = 4
_RANKED_WAIT_S = 2
_RECOUNT_S = 30  # Another process may have taken a number and died before replacing it.


class Pick(NamedTuple):
    deal: int
    from_list: bool


class Dealer:
    def __init__(self, store: Store, pool_size: int) -> None:
        self._store = store
        self._pool_size = pool_size
        self._workers = Workers(1, niceness=19)
        self._drawn = asyncio.Event()
        self._awaited: Counter[str] = Counter()
        self._choosing_daily = Locks()

    async def unranked(self, game: str, player_ids: list[str]) -> Pick:
        """Never waits: without a fresh number, a shipped one that these players have not met."""
        deal = await self._take(game, leave=_KEPT_FOR_RANKED)
        return Pick(deal or await self._from_list(game, player_ids), from_list=deal is None)

    async def ranked(self, game: str, player_ids: list[str]) -> Pick:
        if game == _ALWAYS_LISTED:
            return Pick(await self._from_list(game, player_ids), from_list=True)
        self._awaited[game] += 1
        try:
            for _ in range(_RANKED_WAIT_S * 20):
                if deal := await self._take(game):
                    return Pick(deal, from_list=False)
                await asyncio.sleep(0.05)
        finally:
            self._awaited[game] -= 1
        raise Unavailable("The cards are still being shuffled. Try again in a moment.")

    async def daily(self, game: str, day: str) -> int:
        deals = self._store.deals
        async with self._choosing_daily[game]:
            if deal := await deals.daily(game, day):
                return deal
            if game == _ALWAYS_LISTED:
                deal = _choose(game, avoid=await deals.every_daily(game))
            else:
                deal = (await self.ranked(game, [])).deal
            return await deals.propose_daily(game, day, deal)

    async def _take(self, game: str, leave: int = 0) -> int | None:
        if game == _ALWAYS_LISTED:
            return None
        deal = await self._store.deals.take_from_pool(game, leave)
        self._drawn.set()
        return deal

    async def _from_list(self, game: str, player_ids: list[str]) -> int:
        deals = self._store.deals
        secret = await deals.secret_dailies(game, self._store.database.estimated_now())
        return _choose(game, avoid=await deals.met_by(player_ids, game), never=frozenset(secret))

    async def keep_stocked(self) -> None:
        for turn in count():
            try:
                depths = await self._store.deals.pool_depths()
                del depths[_ALWAYS_LISTED]
                for game, depth in depths.items():
                    POOL_DEPTH.labels(game).set(depth)
                low = [game for game in GAMES if game in depths and depths[game] < self._pool_size]
                if not low:
                    await wait_for_event(self._drawn, _RECOUNT_S)
                    continue
                urgent = [game for game in low if self._awaited[game]] or low
                game = urgent[turn % len(urgent)]
                if deal := await self._workers.run(jobs.find_secret_deal, game):
                    await self._store.deals.add_to_pool(game, deal)
            except Unavailable:
                await asyncio.sleep(RETRY_S)

    def close(self) -> None:
        self._workers.close()


def _choose(game: str, avoid: set[int], never: frozenset[int] = frozenset()) -> int:
    allowed = [deal for deal in shipped_deals(game) if deal not in never]
    return secrets.choice([deal for deal in allowed if deal not in avoid] or allowed)
