"""A league's table. Only a tournament whose stamp has changed is scored again, by one process."""

import asyncio
from sys import intern
from typing import NamedTuple

from cachetools import LRUCache

from saratoga._clubs.leagues import rules
from saratoga._clubs.leagues.rules import Evening, League, Tally, Total
from saratoga._clubs.leagues.store import LeagueStore
from saratoga._clubs.rules.club import Club
from saratoga._clubs.rules.local_time import local_day
from saratoga._clubs.store.clubs import ClubStore
from saratoga._platform.tasks import Locks
from saratoga._tournaments.rules.standings import standings
from saratoga._tournaments.rules.tournament import Tournament
from saratoga._tournaments.store import TournamentStore

_MAX_SCORES = 1_000_000  # Five leagues of 200 evenings of a full club.
_SCORES_OF_OVERHEAD = 20  # What an evening counts for in the cache besides its scores.
_AT_ONCE = 10  # Evenings that are read or added up between turns of the event loop.


class Table(NamedTuple):
    stamps: dict[str, str | None]
    best: int | None
    scored: dict[str, Evening]  # Oldest first.
    totals: list[Total]

    @property
    def evenings(self) -> list[Evening]:
        return [evening for evening in self.scored.values() if evening.counts]


def _size(table: Table) -> int:
    scores = sum(_SCORES_OF_OVERHEAD + len(each.points) for each in table.scored.values())
    return min(_MAX_SCORES, _SCORES_OF_OVERHEAD + scores)


class LeagueTables:
    def __init__(self, store: LeagueStore, clubs: ClubStore, tournaments: TournamentStore) -> None:
        self._store, self._clubs, self._tournaments = store, clubs, tournaments
        self._tables: LRUCache[str, Table] = LRUCache(_MAX_SCORES, _size)
        self._locks = Locks()  # So that a crowd of readers scores an evening once.

    async def running(self, club: Club) -> list[str]:
        """The day of each tournament that is being played."""
        begun = await self._begun(list(await self._clubs.upcoming(club.id)))
        return [local_day(rules.started_at(t), club.time_zone) for t in begun if not t.over]

    async def table(self, club: Club, league: League) -> Table:
        starts = await self._finished(club.id)
        within = [id_ for id_, at in starts.items() if league.covers(local_day(at, club.time_zone))]
        within.sort(key=lambda id_: (starts[id_], id_))
        async with self._locks[league.id]:
            # Not sooner, or a reader who had waited would take newer scores for stale ones.
            stamps = await self._store.stamps(within)
            old = self._tables.get(league.id, Table({}, None, {}, []))
            if (old.stamps, old.best) == (stamps, league.best):
                return old
            ids, scored, tally = list(stamps), dict[str, Evening](), Tally()
            for start in range(0, len(ids), _AT_ONCE):
                some = {id_: stamps[id_] for id_ in ids[start : start + _AT_ONCE]}
                for evening in await self._evenings(club.id, some, old.scored):
                    scored[evening.id] = evening
                    tally.add(evening)
                await asyncio.sleep(0)
            new = Table(stamps, league.best, scored, tally.totals(league.best))
            self._tables[league.id] = new
            return new

    async def _finished(self, club_id: str) -> dict[str, int]:
        """When each began."""
        starts = await self._store.starts(club_id)
        unknown = [id_ for id_ in await self._clubs.tournaments(club_id) if id_ not in starts]
        if ended := {t.id: rules.started_at(t) for t in await self._begun(unknown) if t.over}:
            await self._store.keep_starts(club_id, ended)
        return starts | ended

    async def _begun(self, tournament_ids: list[str]) -> list[Tournament]:
        edits = await self._tournaments.read_all(tournament_ids)
        return [edit.tournament for edit in edits.values() if edit and edit.tournament.rounds]

    async def _evenings(
        self, club_id: str, stamps: dict[str, str | None], known: dict[str, Evening]
    ) -> list[Evening]:
        """Each from this process's memory, or else from the store, or else from its table."""
        found = {id_: known[id_] for id_ in stamps if id_ in known}

        def stale() -> list[str]:
            return [id_ for id_ in stamps if id_ not in found or found[id_].stamp != stamps[id_]]

        if wanted := stale():
            found |= await self._store.evenings(club_id, wanted)
        for tournament_id in stale():
            if evening := await self._score(tournament_id):
                found[tournament_id] = evening
                await self._store.keep_evening(club_id, evening)
        return [found[id_] for id_ in stamps if id_ in found]

    async def _score(self, tournament_id: str) -> Evening | None:
        # The stamp is read before the field, so a change in between is noticed next time.
        if (edit := await self._tournaments.read(tournament_id)) is None:
            return None
        tournament, counts = edit.tournament, rules.counts(edit.tournament)
        table = standings(tournament, await self._tournaments.field(edit)) if counts else []
        points = {intern(id_): each for id_, each in rules.evening_points(table).items()}
        name, started_at = tournament.terms.name, rules.started_at(tournament)
        return Evening(tournament_id, edit.stamp, name, started_at, counts, points)
