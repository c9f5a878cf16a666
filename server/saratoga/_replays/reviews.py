"""Reviewing a finished game, and trying it again from one of its positions."""

from dataclasses import asdict, dataclass

from saratoga._platform.errors import BadMessage, NoSuchRace
from saratoga._platform.limits import SearchBill
from saratoga._players.rules import Player
from saratoga._races.casual import CasualRaces
from saratoga._races.rules.race import Race
from saratoga._races.rules.seat import Seat
from saratoga._races.service import Races
from saratoga._races.solving.solver import Solver
from saratoga._replays.review_job import review_game
from saratoga._replays.store import ReviewStore
from saratoga._replays.wire import Review
from saratoga_engine import phrase

_SOLVER_WAIT_S = 1.0


@dataclass
class Reviews:
    """The caller checks that the race may be replayed."""

    _store: ReviewStore
    _races: Races
    _casual: CasualRaces
    _solver: Solver

    async def of(
        self, race: Race, seat: Seat, asker: str, bill: SearchBill | None = None
    ) -> Review:
        """Raises StillWorking until the solver has done it."""
        if stored := await self._store.get(race.id, seat.id):
            return stored
        game = (race.game, race.deal, await self._moves(race, seat))
        # The queue keeps the result, since the job may finish between two of the client's polls.
        found = await self._solver.long.run(
            asker, review_game, *game, patience_s=_SOLVER_WAIT_S, remember=True, bill=bill
        )
        review = Review(**asdict(found))
        await self._store.put(race.id, seat.id, review)
        return review

    async def try_again(self, player: Player, race: Race, seat: Seat, move_count: int) -> Race:
        if move_count > seat.move_count:
            raise BadMessage(
                phrase("move_count can be at most {limit} in that game.", limit=seat.move_count)
            )
        if move_count == seat.move_count and seat.status == "won":
            raise BadMessage("That position is already won.")
        standing: list[str] = []
        for move in (await self._moves(race, seat))[:move_count]:
            if move == "U":
                standing.pop()
            else:
                standing.append(move)
        return await self._casual.practise(player, race, standing)

    async def _moves(self, race: Race, seat: Seat) -> tuple[str, ...]:
        log = await self._races.log(race.id, seat.id)
        if len(log) < seat.move_count:
            raise NoSuchRace  # It has just expired.
        return tuple(entry.move for entry in log)
