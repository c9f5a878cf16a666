"""Reads a club's recent rounds. A tournament's are read again only when its stamp has changed."""

import asyncio
from typing import NamedTuple

from cachetools import LRUCache

from saratoga._clubs.handicaps import rules
from saratoga._clubs.handicaps.rules import CLUB_ROUNDS, Pace, RoundTimes
from saratoga._clubs.store.clubs import ClubStore
from saratoga._platform.process import Platform
from saratoga._players.store.players import Players
from saratoga._tournaments.handicaps import Handicaps
from saratoga._tournaments.rules.tournament import Field, Tournament
from saratoga._tournaments.store import TournamentEdit, TournamentStore

_TOURNAMENTS = 50  # The newest, among which may be relaxed ones and 20 that are still to come.
_TIMES_KEPT = 200_000


class _Evening(NamedTuple):
    rounds: list[RoundTimes]
    stamp: str | None


class _Worked(NamedTuple):
    rounds: list[RoundTimes]
    paces: dict[str, Pace]


def _size(kept: _Evening | _Worked) -> int:
    return 10 + sum(10 + len(each.cleared) + len(each.unfinished) for each in kept.rounds)


class ClubHandicaps(Handicaps):
    def __init__(self, platform: Platform, players: Players, clubs: ClubStore) -> None:
        self._clubs = clubs
        # It is only read, so it needs no retention.
        self._tournaments = TournamentStore(platform.database, players, platform.deadlines, 0)
        self._evenings = LRUCache[str, _Evening](_TIMES_KEPT, _size)
        self._worked = LRUCache[str, _Worked](_TIMES_KEPT, _size)

    async def of(self, tournament: Tournament, field: Field) -> dict[str, int]:
        assert tournament.terms.club is not None
        own = rules.timed_rounds(tournament)
        rounds = [rules.times_of(round_, field.outcomes[round_.id]) for round_ in own]
        ids, _ = await self._clubs.past(tournament.terms.club, [tournament.id], 0, _TOURNAMENTS)
        for edit in (await self._tournaments.read_all(ids)).values():
            if edit and len(rounds) < CLUB_ROUNDS:
                rounds += await self._rounds_of(edit)
        worked = self._worked.get(tournament.id)
        if worked is None or worked.rounds != rounds:
            # In a thread, because a field of a thousand would hold up other people's moves.
            paces = await asyncio.to_thread(rules.paces, rounds)
            worked = self._worked[tournament.id] = _Worked(rounds, paces)
        return rules.percents(worked.paces, field.players)

    async def _rounds_of(self, edit: TournamentEdit) -> list[RoundTimes]:
        evening = self._evenings.get(edit.tournament.id)
        if evening is None or evening.stamp != edit.stamp:
            rounds = [
                rules.times_of(round_, await self._tournaments.outcomes(edit, round_.id))
                for round_ in rules.timed_rounds(edit.tournament)
            ]
            evening = self._evenings[edit.tournament.id] = _Evening(rounds, edit.stamp)
        return evening.rounds
