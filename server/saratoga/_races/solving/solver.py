"""Hints, wins and replays for somebody who is waiting for them."""

import os
from collections.abc import Sequence

from saratoga._platform.jobs.queue import JobQueue
from saratoga._platform.limits import SearchBill
from saratoga._races.solving import jobs
from saratoga_engine import Game, Hint, Solution, solve

SHORT_BUDGET = 8_000


class Solver:
    """Short and long jobs have workers of their own, so no search ever delays a hint."""

    def __init__(self, servers: int) -> None:
        workers = min(4, max(2, (os.cpu_count() or 1) // servers))
        self.short = JobQueue(workers, niceness=2)
        self.long = JobQueue(workers, niceness=15)

    async def hint(self, asker: str, game: Game, seq: int) -> Hint:
        moves = tuple(game.moves[:seq])
        return await self.short.run(asker, jobs.hint_after, game.name, game.deal, moves)

    async def boards_as_json(self, asker: str, game: str, deal: int, moves: Sequence[str]) -> bytes:
        return await self.short.run(asker, jobs.boards_as_json, game, deal, tuple(moves))

    async def proven_win(
        self, asker: str, game: str, deal: int, patience_s: float | None = None
    ) -> Solution:
        """For a deal that a short search has won before."""
        return await self.short.run(
            asker, solve, game, deal, None, patience_s=patience_s, remember=True
        )

    async def solve(
        self,
        asker: str,
        game: str,
        deal: int,
        budget: int | None,
        patience_s: float | None,
        bill: SearchBill | None = None,
    ) -> Solution:
        return await self.long.run(
            asker, solve, game, deal, budget, patience_s=patience_s, remember=True, bill=bill
        )

    def close(self) -> None:
        self.short.close()
        self.long.close()
