"""What players and organisers do with a tournament."""

from contextlib import suppress
from typing import Any, NamedTuple

from msgspec import UNSET
from msgspec.structs import asdict

from saratoga._platform.errors import (
    BadMessage,
    Forbidden,
    NoSuchRace,
    NotFound,
    RaceFull,
    Unavailable,
)
from saratoga._platform.ids import is_id, new_id
from saratoga._platform.process import Platform
from saratoga._platform.redis.memory import even_if_full
from saratoga._platform.tasks import until_committed
from saratoga._players.rules import (
    IDLE_ACCOUNT_MS,
    AccountChanged,
    Player,
    check_may_be_ranked,
    clean_name,
)
from saratoga._races.rules import seating
from saratoga._races.setup import RacesFeature
from saratoga._tournaments.lists import TournamentLists
from saratoga._tournaments.results import keep_results
from saratoga._tournaments.rounds import Change, NoSuchTournament, TournamentRounds
from saratoga._tournaments.rules import daily_cup
from saratoga._tournaments.rules import tournament as rules
from saratoga._tournaments.rules.terms import MAX_ROUNDS, NewTournament, Terms
from saratoga._tournaments.rules.tournament import MAX_ENTRANTS, Entrant, Tournament
from saratoga._tournaments.store import TournamentEdit, TournamentStore
from saratoga._tournaments.tables import TournamentTables
from saratoga._tournaments.wire import TournamentChanges, TournamentSummary
from saratoga_engine import GAMES


class ClubTournamentProposed(NamedTuple):
    """On the bus, before a club's tournament is stored, and perhaps again. The club may refuse."""

    club: str
    tournament_id: str


class Tournaments:
    def __init__(
        self,
        platform: Platform,
        races: RacesFeature,
        stored: TournamentStore,
        rounds: TournamentRounds,
    ) -> None:
        self._database, self._bus = platform.database, platform.bus
        self._races, self._clubs = races.service, races.access
        self._usual_delay_s = platform.settings.spectator_delay
        self._cup_times = daily_cup.parse_times(platform.settings.daily_cup)
        self._stored = stored
        self._rounds = rounds
        self.tables = TournamentTables(stored, races.service)
        self.lists = TournamentLists(stored, self.tables, self._cups)
        self.of_clubs = stored.of_clubs

    # Creating and finding.

    def terms_of(self, wish: NewTournament, now: int | None) -> Terms:
        """Without `now`, the start is taken as it is."""
        if not set(wish.games).issubset(GAMES):
            raise BadMessage(f"There is no such game. The games are {', '.join(GAMES)}.")
        if wish.club is not None and wish.public:
            raise BadMessage("A club's tournament cannot be public.")
        if now is not None:
            rules.check_start(wish.starts_at, now)
        delay_s = wish.spectator_delay_s
        settled: dict[str, Any] = {
            "name": clean_name(wish.name, rules.MAX_NAME_LENGTH),
            "rounds": MAX_ROUNDS if wish.format == "knockout" else wish.rounds,
            "spectator_delay_s": self._usual_delay_s if delay_s is None else delay_s,
        }
        return Terms(**asdict(wish) | settled)

    async def create(self, terms: Terms, organiser: str | None, id_: str = "") -> str:
        """It does nothing if there is one with this id."""
        organisers, now = [organiser] if organiser else [], await self._database.now()
        tournament = Tournament(id_ or new_id(), terms, organisers, now)
        tournament.next_round_at = terms.starts_at
        if terms.club is not None:
            await self._bus.publish(ClubTournamentProposed(terms.club, tournament.id))
        if organiser:
            await self._note_player(tournament, organiser)
        await self._stored.write(TournamentEdit(tournament, now))
        if terms.club and not await self._clubs.exists(terms.club):
            await self.erase(tournament.id)  # The club was deleted in between.
        await self._advance(tournament.id)
        return tournament.id

    async def read(self, tournament_id: str) -> TournamentEdit:
        """A daily cup is stored when it is first asked for, so an idle server stores none."""
        edit = await self._stored.read(tournament_id)
        if edit is None:
            now = await self._database.now()
            for cup in self._cups(now):
                if cup.id == tournament_id:
                    await self._stored.write(TournamentEdit(cup, now))
                    await self._advance(cup.id)
                    edit = await self._stored.read(cup.id)
        if edit is None:
            raise NoSuchTournament
        return edit

    def _cups(self, now: int) -> list[Tournament]:
        return daily_cup.cups_around(self._cup_times, self._usual_delay_s, now)

    async def public(self, now: int) -> list[TournamentSummary]:
        """For the operator, who must see every one of an organiser's."""
        return await self.lists.public(now, one_each=False)

    async def erase(self, tournament_id: str) -> None:
        with even_if_full():
            with suppress(NoSuchTournament):
                await self.cancel(tournament_id)
            await self._stored.erase(tournament_id)

    # Players.

    async def join(self, tournament: Tournament, player: Player) -> None:
        """Also how someone who left, or was left out for missing rounds, comes back."""

        async def enter(edit: TournamentEdit) -> None:
            tournament, entrant = edit.tournament, await self._stored.entrant(edit, player.id)
            if entrant is None:
                _check_admission(tournament, player)
                await self._check_room(edit)
                tournament.arrivals += 1
                entrant = Entrant(tournament.arrivals)
            elif tournament.over:
                return
            entrant.left, entrant.back_after = False, len(tournament.scored_rounds)
            edit.set_entrant(player.id, entrant)

        if tournament.cup:
            check_may_be_ranked(player)
        await self._note_player(tournament, player.id)
        await self._rounds.update(tournament.id, enter)

    async def _check_room(self, edit: TournamentEdit) -> None:
        """The banned take no seat. They are counted only when that could matter."""
        if edit.entrants >= MAX_ENTRANTS <= (await self.tables.summary(edit)).total:
            raise RaceFull(f"This tournament is full: it takes {MAX_ENTRANTS:,} players.")

    async def withdraw(self, tournament_id: str, player_id: str) -> None:
        """Points already scored stay in the table."""

        async def leave(edit: TournamentEdit) -> None:
            entrant = await self._stored.entrant(edit, player_id)
            if entrant is not None and not entrant.left and not edit.tournament.over:
                entrant.left = True
                edit.set_entrant(player_id, entrant if edit.tournament.rounds else None)

        with suppress(NoSuchTournament):
            await self._rounds.update(tournament_id, leave)
            await self._resign(tournament_id, player_id)

    async def _resign(self, tournament_id: str, player_id: str) -> None:
        edit = await self.read(tournament_id)
        if edit.tournament.open_round and (
            race_id := (await self.tables.get(edit)).heat_of(player_id)
        ):
            with suppress(NoSuchRace):
                await self._races.update(
                    race_id, lambda e: seating.resign(e.race, player_id, e.now)
                )

    async def _note_player(self, tournament: Tournament, player_id: str) -> None:
        keep_ms = None if tournament.terms.club else IDLE_ACCOUNT_MS
        await until_committed(lambda: self._stored.note_player(player_id, tournament.id, keep_ms))

    async def _keep_results_before_losing(self, edit: TournamentEdit, player_id: str) -> None:
        """For a tournament from an earlier release, which stored neither cuts nor champions."""
        tournament = edit.tournament
        if tournament.champions is None and (tournament.is_knockout or tournament.over):
            field = await self._stored.field(edit)
            keep_results(edit, field.including([player_id] if player_id in field.entrants else []))

    async def follow_account(self, change: AccountChanged) -> None:
        player_id, account = change

        async def follow(edit: TournamentEdit) -> None:
            tournament = edit.tournament
            if not account.good:
                await self._keep_results_before_losing(edit, player_id)
            banned = set(tournament.banned_organisers) - {player_id}
            if account.banned and account.exists and player_id in tournament.organisers:
                banned.add(player_id)
            tournament.banned_organisers = sorted(banned)
            if not account.exists:
                tournament.organisers = [id_ for id_ in tournament.organisers if id_ != player_id]
                edit.set_entrant(player_id, None)
            edit.mark_changed()

        for tournament_id in await self._stored.of_player(player_id):
            try:
                await self._rounds.update(tournament_id, follow)
            except NoSuchTournament:
                await self._stored.forget(player_id, tournament_id)
            if not account.exists:
                await self._stored.forget(player_id, tournament_id)

    async def show_name(self, player_id: str) -> None:
        for tournament_id in await self._stored.of_player(player_id):
            with suppress(NoSuchTournament):
                await self._rounds.update(tournament_id, TournamentEdit.mark_changed)

    # Organisers. The caller has checked `is_organiser`.

    async def is_organiser(self, tournament: Tournament, player_id: str | None) -> bool:
        if (club := tournament.terms.club) is None:
            return player_id in tournament.organisers
        return player_id is not None and await self._clubs.is_organiser(club, player_id)

    def changed_terms(self, terms: Terms, changes: TournamentChanges) -> Terms:
        given = {name: value for name, value in asdict(changes).items() if value is not UNSET}
        return self.terms_of(NewTournament(**asdict(terms) | given), None)

    async def edit(self, tournament_id: str, changes: TournamentChanges) -> None:
        async def change(edit: TournamentEdit) -> None:
            tournament = edit.tournament
            rules.change_terms(tournament, self.changed_terms(tournament.terms, changes), edit.now)
            if tournament.over:
                keep_results(edit, await self._stored.field(edit))

        await self._arrange(tournament_id, change)

    async def start(self, tournament_id: str) -> None:
        async def begin(edit: TournamentEdit) -> None:
            rules.start(edit.tournament, (await self.tables.summary(edit)).total, edit.now)

        await self._arrange(tournament_id, begin)

    async def end_round(self, tournament_id: str, number: int | None) -> None:
        await self._arrange(tournament_id, lambda e: rules.end_round(e.tournament, number, e.now))

    async def set_paused(self, tournament_id: str, paused: bool) -> None:
        await self._arrange(tournament_id, lambda e: rules.set_paused(e.tournament, paused, e.now))

    async def cancel(self, tournament_id: str) -> None:
        with even_if_full():
            await self.read(tournament_id)  # The operator may call off a cup that nobody opened.
            await self._arrange(tournament_id, lambda e: e.tournament.end("cancelled", e.now))

    async def remove(self, tournament_id: str, player_id: str) -> None:
        """Takes the player off the table for good. Everyone else keeps their points."""

        async def bar(edit: TournamentEdit) -> None:
            rules.check_not_over(edit.tournament)
            if await self._stored.entrant(edit, player_id):
                await self._keep_results_before_losing(edit, player_id)
                edit.tournament.removed.append(player_id)
                edit.set_entrant(player_id, None)
            elif player_id not in edit.tournament.removed:
                raise NotFound("That player is not in this tournament.")

        await self._rounds.update(tournament_id, bar)
        await self._resign(tournament_id, player_id)

    async def add_organiser(self, tournament: Tournament, player_id: str) -> None:
        if not (is_id(player_id) and await self._stored.in_good_standing([player_id])):
            raise NotFound("There is no player with that id.")
        await self._note_player(tournament, player_id)
        await self._arrange(tournament.id, lambda e: rules.add_organiser(e.tournament, player_id))

    async def _arrange(self, tournament_id: str, change: Change) -> None:
        await self._rounds.update(tournament_id, change)
        await self._advance(tournament_id)

    async def _advance(self, tournament_id: str) -> None:
        """So that the next request sees the effect. Failing that, the deadline sees to it."""
        with suppress(Unavailable):
            await self._rounds.advance(tournament_id)


def _check_admission(tournament: Tournament, player: Player) -> None:
    rules.check_not_over(tournament)
    if player.id in tournament.removed:
        raise Forbidden("An organiser removed you from this tournament.")
    if tournament.rounds and tournament.is_knockout:
        raise RaceFull("This knockout has already started.")
    if tournament.rounds_spent >= tournament.terms.rounds:
        raise RaceFull("The last round has already started.")
