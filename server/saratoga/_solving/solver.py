"""Hints, wins and replays for somebody who is waiting for them."""

import asyncio
import os
from collections import OrderedDict
from collections.abc import Callable

from saratoga._base.tasks import Locks
from saratoga._solving import jobs
from saratoga._solving.workers import Result, Workers
from saratoga_engine import Game, Hint, Solution, solve

_REMEMBERED_WINS = 64
_QUICK_BUDGET = 8_000


class Solver:
    """Each asker has one job in the queue at a time, so nobody can crowd out the rest."""

    def __init__(self, servers: int) -> None:
        spare_cores = (os.cpu_count() or 1) // servers
        self._workers = Workers(min(4, max(2, spare_cores)), niceness=10)
        self._turns = Locks()
        self._wins: OrderedDict[tuple[str, int], Solution] = OrderedDict()

    async def hint(self, asker: str, game: Game, seq: int) -> Hint:
        return await self._run(asker, jobs.hint_after, game.name, game.deal, game.moves[:seq])

    async def boards_as_json(self, asker: str, game: str, deal: int, moves: list[str]) -> bytes:
        return await self._run(asker, jobs.boards_as_json, game, deal, moves)

    async def solve(self, asker: str, game: str, deal: int, budget: int | None = None) -> Solution:
        solution = self._wins.get((game, deal)) or await self._run(asker, solve, game, deal, budget)
        if solution.moves:
            self._wins[game, deal] = solution
            if len(self._wins) > _REMEMBERED_WINS:
                self._wins.popitem(last=False)
        return solution

    async def solve_by(self, deadline: float, asker: str, game: str, deal: int) -> Solution:
        """A short search, given up as `unknown` at the event loop's time `deadline`."""
        try:
            async with asyncio.timeout_at(deadline):
                return await self.solve(asker, game, deal, _QUICK_BUDGET)
        except TimeoutError:
            return Solution("unknown", [])

    async def _run(self, asker: str, job: Callable[..., Result], *arguments: object) -> Result:
        async with self._turns[asker]:
            return await self._workers.run(job, *arguments)

    def close(self) -> None:
        self._workers.close()
