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
from saratoga._clubs.wire import ClubTournaments, WeeklyView
from saratoga._platform.errors import BadMessage, Forbidden
from saratoga._platform.ids import derived_id, new_id
from saratoga._platform.redis.database import Database
from saratoga._tournaments.rules.terms import Terms
from saratoga._tournaments.rules.tournament import check_start
from saratoga._tournaments.service import ClubTournamentProposed, ClubTournamentRenamed, Tournaments
from saratoga._tournaments.store import STORED_WITHIN_MS
from saratoga._tournaments.wire import TournamentChanges, TournamentSummary
from saratoga_engine import phrase

MAX_UPCOMING = 20


def next_tournament_of(weekly: Weekly) -> str:
    """Its id is derived, so that two processes which announce it create only one tournament."""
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
        weeklies = map(next_tournament_of, (await self._clubs.get(club)).weeklies)
        if len(await self.upcoming(club)) >= MAX_UPCOMING and tournament_id not in weeklies:
            raise Forbidden(
                phrase(
                    "A club can have {limit} tournaments to come. Cancel one first.",
                    limit=MAX_UPCOMING,
                )
            )
        await self._store.add_tournament(club, tournament_id, await self._database.now())

    async def upcoming(self, club_id: str) -> list[TournamentSummary]:
        """Any that turns out to be over is marked as such, and so is not read here again."""
        listed_at, now = await self._store.upcoming(club_id), self._database.estimated_now()
        edits = await self._tournaments.stored.read_all(list(listed_at))
        for id_, edit in edits.items():
            if edit.tournament.over if edit else now > listed_at[id_] + STORED_WITHIN_MS:
                played = bool(edit and edit.tournament.latest_round)
                await self._store.mark_over(club_id, id_, played=played)
        return await self._tournaments.lists.soonest_first(filter(None, edits.values()))

    async def page(self, club: Club, offset: int, limit: int) -> ClubTournaments:
        """The paging is of those that were played, newest first."""
        upcoming, weekly = await self.upcoming(club.id), list(map(_weekly_view, club.weeklies))
        past, total = await self._store.past(club.id, [each.id for each in upcoming], offset, limit)
        return ClubTournaments(
            upcoming, weekly, await self._tournaments.tables.summaries(past), total
        )

    async def repeat_weekly(self, club_id: str, asker: str, terms: Terms) -> str:
        """Returns the id of the first. The rest come at its time of day in the club's zone."""
        first, weekly_id = terms.starts_at, new_id()
        if first is None:
            raise BadMessage("A weekly tournament needs starts_at, the time of the first one.")
        stored = msgspec.to_builtins(replace(terms, club=club_id))

        def add(edit: ClubEdit) -> None:
            if len(edit.club.weeklies) >= MAX_WEEKLIES:
                raise Forbidden(
                    phrase(
                        "A club can have {limit} weekly tournaments. Stop one first.",
                        limit=MAX_WEEKLIES,
                    )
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

    async def rename_weeklies(self, renamed: ClubTournamentRenamed) -> None:
        """Or a name that a moderator has replaced would be back the next week."""
        club_id, old, new = renamed

        def rename(edit: ClubEdit) -> None:
            for weekly in edit.club.weeklies:
                if weekly.terms["name"] == old:
                    weekly.terms["name"] = new

        await self._clubs.update(club_id, rename)
        for event in await self.upcoming(club_id):
            if event.name == old:
                await self._tournaments.set_name(event.id, new)

    async def show_all_names(self, club_id: str) -> None:
        for tournament_id in await self._store.upcoming(club_id):
            await self._tournaments.entrants.show_all_names(tournament_id)

    async def announce_weeklies(self, club_id: str) -> None:
        club = await self._clubs.update(club_id, lambda edit: edit.club.move_weeklies_on(edit.now))
        for weekly in club.weeklies:
            if not weekly.announced:
                await self._announce(club.id, weekly)

    async def _announce(self, club_id: str, weekly: Weekly) -> None:
        await self._tournaments.create(terms_of(weekly), None, next_tournament_of(weekly))
        await self._clubs.update(club_id, partial(_mark_announced, weekly))

    async def withdraw(self, left: MemberLeft) -> None:
        for tournament_id in await self._store.upcoming(left.club_id):
            await self._tournaments.entrants.withdraw(tournament_id, left.player_id)

    async def erase(self, club_id: str) -> None:
        clubs = self._store
        for tournament_id in await clubs.tournaments(club_id) + await clubs.unplayed(club_id):
            await self._tournaments.erase(tournament_id)


def _weekly_view(weekly: Weekly) -> WeeklyView:
    terms, when = terms_of(weekly), (weekly.weekday, weekly.time, weekly.starts_at)
    return WeeklyView(weekly.id, terms.name, *when, next_tournament_of(weekly), terms)


def _mark_announced(announced: Weekly, edit: ClubEdit) -> None:
    for weekly in edit.club.weeklies:
        weekly.announced |= next_tournament_of(weekly) == next_tournament_of(announced)
