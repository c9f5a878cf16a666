"""A club's tournaments: which they are, and those that come round every week."""

from dataclasses import dataclass
from functools import partial

import msgspec
from msgspec import UNSET
from msgspec.structs import replace

from saratoga._clubs.rules.club import MAX_WEEKLIES, Club, Weekly
from saratoga._clubs.rules.local_time import local_clock
from saratoga._clubs.service import Clubs, MemberLeft
from saratoga._clubs.store.clubs import ClubEdit, ClubStore
from saratoga._platform.errors import BadMessage, Forbidden
from saratoga._platform.ids import derived_id, new_id
from saratoga._platform.redis.database import Database
from saratoga._tournaments.lists import soonest
from saratoga._tournaments.rules.terms import Terms
from saratoga._tournaments.rules.tournament import check_start
from saratoga._tournaments.service import ClubTournamentProposed, Tournaments
from saratoga._tournaments.wire import TournamentChanges, TournamentSummary

MAX_UPCOMING = 20
_STORED_WITHIN_MS = 60_000  # A tournament is listed just before it is stored.


def next_tournament_of(weekly: Weekly) -> str:
    """Derived, so that two processes announce a week's tournament once."""
    return weekly.tournament or derived_id(weekly.id, str(weekly.starts_at))


def terms_of(weekly: Weekly) -> Terms:
    """Those of its next tournament."""
    return replace(msgspec.convert(weekly.terms, Terms), starts_at=weekly.starts_at)


@dataclass
class ClubEvents:
    _database: Database
    _store: ClubStore
    _clubs: Clubs
    _tournaments: Tournaments

    async def add_tournament(self, proposed: ClubTournamentProposed) -> None:
        club, tournament_id = proposed
        weeklies = (await self._clubs.get(club)).weeklies
        is_weekly = tournament_id in map(next_tournament_of, weeklies)
        if not is_weekly and len(await self.upcoming(club)) >= MAX_UPCOMING:
            raise Forbidden(
                f"A club can have {MAX_UPCOMING} tournaments to come. Cancel one first."
            )
        await self._store.add_tournament(club, tournament_id, await self._database.now())

    async def upcoming(self, club_id: str) -> list[TournamentSummary]:
        clubs, now = self._store, self._database.estimated_now()
        listed = await clubs.upcoming(club_id)
        found = {each.id: each for each in await self._tournaments.tables.summaries(list(listed))}
        for tournament_id, listed_at in listed.items():
            if summary := found.get(tournament_id):
                if summary.state == "over":
                    await clubs.mark_over(club_id, tournament_id, played=summary.round > 0)
            elif now > listed_at + _STORED_WITHIN_MS:
                await clubs.mark_over(club_id, tournament_id, played=False)
        return sorted((each for each in found.values() if each.state != "over"), key=soonest)

    async def past(
        self, club_id: str, offset: int, limit: int
    ) -> tuple[list[TournamentSummary], int]:
        """A page of those that were played, newest first, and their number."""
        to_come = {each.id for each in await self.upcoming(club_id)}
        over = [id_ for id_ in await self._store.tournaments(club_id) if id_ not in to_come]
        return await self._tournaments.tables.summaries(over[offset : offset + limit]), len(over)

    async def repeat_weekly(self, club_id: str, asker: str, terms: Terms) -> str:
        """Returns the id of the first. The rest come at its time of day in the club's zone."""
        first, weekly_id = terms.starts_at, new_id()
        if first is None:
            raise BadMessage("A weekly tournament needs starts_at, the time of the first one.")
        stored = msgspec.to_builtins(replace(terms, club=club_id))

        def add(edit: ClubEdit) -> None:
            if len(edit.club.weeklies) >= MAX_WEEKLIES:
                raise Forbidden(
                    f"A club can have {MAX_WEEKLIES} weekly tournaments. Stop one first."
                )
            weekday, time = local_clock(first, edit.club.time_zone)
            edit.club.weeklies.append(Weekly(weekly_id, weekday, time, stored, first))

        club = await self._clubs.organise(club_id, asker, add)
        await self._announce(club_id, club.weeklies[-1])
        return next_tournament_of(club.weeklies[-1])

    async def edit_weekly(
        self, club: Club, asker: str, weekly_id: str, changes: TournamentChanges
    ) -> None:
        """Changes every week to come, and the announced one unless it has begun."""
        next_at = changes.starts_at
        if next_at is None:
            raise BadMessage("A weekly tournament needs starts_at, the time of the next one.")
        if next_at is not UNSET:
            check_start(next_at, await self._database.now())
        coming = next_tournament_of(club.weekly(weekly_id))
        is_waiting = any(e.id == coming and not e.round for e in await self.upcoming(club.id))

        def change(edit: ClubEdit) -> None:
            weekly = edit.club.weekly(weekly_id)
            terms = self._tournaments.changed_terms(terms_of(weekly), changes)
            weekly.terms |= msgspec.to_builtins(terms)
            if next_at is not UNSET and next_at != weekly.starts_at:
                weekly.move_to(next_at, edit.club.time_zone, coming if is_waiting else new_id())

        club = await self._clubs.organise(club.id, asker, change)
        if is_waiting:
            await self._tournaments.edit(coming, changes)
        if not (weekly := club.weekly(weekly_id)).announced:
            await self._announce(club.id, weekly)

    async def stop_weekly(self, club_id: str, asker: str, weekly_id: str) -> None:
        """The tournament that is already announced stays, as people may have joined it."""
        await self._clubs.organise(
            club_id, asker, lambda edit: edit.club.weeklies.remove(edit.club.weekly(weekly_id))
        )

    async def announce_weeklies(self, club: Club) -> None:
        club = await self._clubs.update(club.id, lambda edit: edit.club.move_weeklies_on(edit.now))
        for weekly in club.weeklies:
            if not weekly.announced:
                await self._announce(club.id, weekly)

    async def _announce(self, club_id: str, weekly: Weekly) -> None:
        await self._tournaments.create(terms_of(weekly), None, next_tournament_of(weekly))
        await self._clubs.update(club_id, partial(_mark_announced, weekly))

    async def withdraw(self, left: MemberLeft) -> None:
        club_id, player_id = left
        if await self._store.club(club_id):  # A deleted club's are erased whole.
            for tournament_id in await self._store.upcoming(club_id):
                await self._tournaments.withdraw(tournament_id, player_id)

    async def erase(self, club_id: str) -> None:
        clubs = self._store
        for tournament_id in await clubs.tournaments(club_id) + await clubs.unplayed(club_id):
            await self._tournaments.erase(tournament_id)
        if (edit := await clubs.read(club_id)) and not edit.club.lists_unplayed:
            async for tournament_id, owner in self._tournaments.of_clubs():
                if not await self._store.club(owner):
                    await self._tournaments.erase(tournament_id)


def _mark_announced(announced: Weekly, edit: ClubEdit) -> None:
    for weekly in edit.club.weeklies:
        weekly.announced |= next_tournament_of(weekly) == next_tournament_of(announced)
