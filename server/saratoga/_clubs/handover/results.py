"""Takes a member's results to the player who now has the membership."""

from dataclasses import dataclass
from functools import partial

from saratoga._clubs.dailies import ClubDailies
from saratoga._clubs.events import ClubEvents
from saratoga._clubs.handover.rules import Handover
from saratoga._clubs.handover.store import HandoverStore
from saratoga._clubs.rules.club import Club
from saratoga._clubs.service import MemberLeft
from saratoga._clubs.store.clubs import ClubStore
from saratoga._daily.service import AttemptProposed
from saratoga._platform.errors import Unavailable
from saratoga._platform.tasks import Locks
from saratoga._races.sittings import Sittings
from saratoga._tournaments.handover import EntryHandover


@dataclass
class ResultHandover:
    _handovers: HandoverStore
    _store: ClubStore
    _dailies: ClubDailies
    _events: ClubEvents
    _entries: EntryHandover
    _sittings: Sittings

    def __post_init__(self) -> None:
        self._locks = Locks()  # So that the deadline does not repeat what this process is doing.

    async def follow_leaver(self, left: MemberLeft) -> None:
        """Before a leaver is withdrawn from tournaments, as the entries may be another's now."""
        handover = await self._handovers.pending(left.club_id)
        if handover and handover.giver == left.player_id:
            await self.finish(left.club_id)
        else:  # An earlier move is no longer why they are out.
            await self._handovers.forget_move(*left)

    async def refuse_if_taking(self, attempt: AttemptProposed) -> None:
        """An attempt at today's deal may be among the results that have yet to come."""
        handover = await self._handovers.pending(attempt.board.partition(":")[0])
        if handover and handover.taker == attempt.player_id:
            raise Unavailable("Your results are being moved here. Try again in a moment.")

    async def finish(self, club_id: str) -> None:
        async with self._locks[club_id]:
            handover = await self._handovers.pending(club_id)
            if handover and (club := await self._store.club(club_id)):
                await self._carry_out(club, handover)
            await self._handovers.end(club_id, handover)

    async def _carry_out(self, club: Club, handover: Handover) -> None:
        giver, taker = handover.giver, handover.taker
        resign = partial(self._sittings.resign_all, giver, club.id)
        await resign()
        await self._entries.hand_over(club.id, giver, taker)
        await resign()  # A round may have been dealt meanwhile, and would wait for their seat.
        await self._dailies.hand_over(club, giver, taker)
        if not await self._store.member(club.id, taker):  # They left before the entries came.
            await self._events.withdraw(MemberLeft(club.id, taker))
