"""Creating a tournament, and what its organisers do with it."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple

from msgspec import UNSET
from msgspec.structs import asdict

from saratoga._platform.errors import NotFound, Unavailable
from saratoga._platform.ids import is_id, new_id
from saratoga._platform.process import Platform
from saratoga._platform.redis.memory import even_if_full
from saratoga._players.rules import clean_name
from saratoga._races.access import Access
from saratoga._races.rules.games import tempo_of
from saratoga._tournaments.entrants import Entrants
from saratoga._tournaments.handover import EntryHandover
from saratoga._tournaments.lists import TournamentLists
from saratoga._tournaments.results import decide_again, keep_champions
from saratoga._tournaments.rounds import Change, NoSuchTournament, TournamentRounds
from saratoga._tournaments.rules import amendments
from saratoga._tournaments.rules import controls as rules
from saratoga._tournaments.rules.teams import clean_teams
from saratoga._tournaments.rules.terms import MAX_ROUNDS, NewTournament, Terms, check_terms
from saratoga._tournaments.rules.tournament import MAX_NAME_LENGTH, Field, Tournament, check_start
from saratoga._tournaments.store import TournamentEdit, TournamentStore
from saratoga._tournaments.tables import TournamentTables
from saratoga._tournaments.wire import TournamentChanges, TournamentSummary


class ClubTournamentProposed(NamedTuple):
    """On the bus, before a club's tournament is stored. It may be repeated. Raise to refuse."""

    club: str
    tournament_id: str


class ClubTournamentRenamed(NamedTuple):
    """On the bus, before a moderator's new name is stored. It may be repeated."""

    club: str
    old: str
    new: str


@dataclass
class Tournaments:
    _platform: Platform
    _clubs: Access
    _cups: Callable[[int], list[Tournament]]
    _rounds: TournamentRounds
    stored: TournamentStore
    tables: TournamentTables
    lists: TournamentLists
    entrants: Entrants
    handover: EntryHandover

    def terms_of(self, wish: NewTournament, now: int | None) -> Terms:
        """Checks a request and fills it in. The start is checked only if `now` is given."""
        check_terms(wish)
        if now is not None:
            check_start(wish.starts_at, now)
        delay_s, usual_delay_s = wish.spectator_delay_s, self._platform.settings.spectator_delay
        settled: dict[str, Any] = {
            "time_limit_s": wish.time_limit_s or max(tempo_of(game).round_s for game in wish.games),
            "name": clean_name(wish.name, MAX_NAME_LENGTH),
            "teams": wish.teams and clean_teams(wish.teams),
            # Slower players need the whole time, or the first win would still cut them off.
            "grace_s": None if wish.format == "relaxed" or wish.handicaps else wish.grace_s,
            "rounds": MAX_ROUNDS if wish.format == "knockout" else wish.rounds,
            "spectator_delay_s": usual_delay_s if delay_s is None else delay_s,
        }
        return Terms(**asdict(wish) | settled)

    async def create(self, terms: Terms, organiser: str | None, id_: str = "") -> str:
        """If a tournament already has this id, it is left as it is."""
        organisers, now = [organiser] if organiser else [], await self._platform.database.now()
        tournament = Tournament(id_ or new_id(), terms, organisers, now)
        tournament.next_round_at = terms.starts_at
        if terms.club is not None:
            await self._platform.bus.publish(ClubTournamentProposed(terms.club, tournament.id))
        if organiser:
            await self.lists.add(tournament, organiser)
        await self.stored.write(edit := TournamentEdit(tournament, now))
        if terms.club and not await self._clubs.exists(terms.club):
            await self.erase(tournament.id)  # The club was deleted in between.
        await self._advance(edit)
        return tournament.id

    async def read(self, tournament_id: str) -> TournamentEdit:
        """A daily cup is stored when it is first asked for, so an idle server stores none."""
        edit = await self.stored.read(tournament_id)
        if edit is None:
            now = await self._platform.database.now()
            for cup in self._cups(now):
                if cup.id == tournament_id:
                    await self.stored.write(first := TournamentEdit(cup, now))
                    await self._advance(first)
                    edit = await self.stored.read(cup.id)
        if edit is None:
            raise NoSuchTournament
        return edit

    async def public(self, now: int) -> list[TournamentSummary]:
        """The operator's list, which has no limit for an organiser."""
        return await self.lists.public(now, one_each=False)

    async def erase(self, tournament_id: str) -> None:
        with even_if_full():
            with suppress(NoSuchTournament):
                await self.cancel(tournament_id)
            await self.stored.erase(tournament_id)

    async def is_organiser(self, tournament: Tournament, player_id: str | None) -> bool:
        if (club := tournament.terms.club) is None:
            return player_id in tournament.organisers
        return player_id is not None and await self._clubs.is_organiser(club, player_id)

    def changed_terms(self, terms: Terms, changes: TournamentChanges) -> Terms:
        given = {name: value for name, value in asdict(changes).items() if value is not UNSET}
        return self.terms_of(NewTournament(**asdict(terms) | given), None)

    async def edit(self, tournament_id: str, changes: TournamentChanges) -> None:
        async def change(edit: TournamentEdit) -> None:
            tournament, before = edit.tournament, edit.tournament.terms
            rules.change_terms(tournament, self.changed_terms(before, changes), edit.now)
            if tournament.terms.teams != before.teams:
                await self.entrants.regroup(edit, before.teams or [])
            if tournament.over:
                keep_champions(tournament, await self.stored.field(edit))

        await self._arrange(tournament_id, change)
        if changes.generated_names is not UNSET:
            await self.entrants.show_all_names(tournament_id)

    async def rename(self, tournament_id: str, name: str) -> None:
        """For a moderator, in any state. A club's weekly of the same name follows."""
        terms = (await self.read(tournament_id)).tournament.terms
        if terms.club is not None:
            await self._platform.bus.publish(ClubTournamentRenamed(terms.club, terms.name, name))
        await self.set_name(tournament_id, name)

    async def set_name(self, tournament_id: str, name: str) -> None:
        def change(edit: TournamentEdit) -> None:
            edit.tournament.revision += edit.tournament.terms.name != name
            edit.tournament.terms.name = name

        await self._rounds.update(tournament_id, change)

    async def start(self, tournament_id: str) -> None:
        await self._arrange(tournament_id, lambda e: rules.start(e.tournament, e.entrants, e.now))

    async def end_round(self, tournament_id: str, number: int | None) -> None:
        await self._arrange(tournament_id, lambda e: rules.end_round(e.tournament, number, e.now))

    async def add_time(self, tournament_id: str, number: int, added_s: int) -> None:
        await self._arrange(
            tournament_id, lambda e: amendments.add_time(e.tournament, number, added_s, e.now)
        )

    async def amend(
        self, tournament_id: str, amendment: Callable[[TournamentEdit, Field], None]
    ) -> None:
        """For a change to what has been scored, which may change the champion too."""

        async def change(edit: TournamentEdit) -> None:
            field = await self.stored.field(edit)
            amendment(edit, field)
            decide_again(edit.tournament, field)

        await self._arrange(tournament_id, change)

    async def set_paused(self, tournament_id: str, paused: bool) -> None:
        await self._arrange(tournament_id, lambda e: rules.set_paused(e.tournament, paused, e.now))

    async def cancel(self, tournament_id: str) -> None:
        with even_if_full():
            await self.read(tournament_id)  # Stores a daily cup that nobody has opened yet.
            await self._arrange(tournament_id, lambda e: e.tournament.end("cancelled", e.now))

    async def add_organiser(self, tournament: Tournament, player_id: str) -> None:
        if not (is_id(player_id) and await self.stored.in_good_standing([player_id])):
            raise NotFound("There is no player with that id.")
        await self.lists.add(tournament, player_id)
        await self._arrange(tournament.id, lambda e: rules.add_organiser(e.tournament, player_id))

    async def _arrange(self, tournament_id: str, change: Change) -> None:
        await self._advance(await self._rounds.update(tournament_id, change))

    async def _advance(self, edit: TournamentEdit) -> None:
        """Takes now any step that the edit made due. If that fails, the deadline takes it."""
        if edit.tournament.has_step_due(edit.now):
            with suppress(Unavailable):
                await self._rounds.advance(edit.tournament.id)
