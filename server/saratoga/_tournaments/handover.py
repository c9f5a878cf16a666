"""Passes one player's entries and results in a club's tournaments to another player."""

from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace

from saratoga._platform.ids import derived_id
from saratoga._platform.tasks import run_all, until_committed
from saratoga._players.rules import AccountChanged
from saratoga._players.store.players import Players
from saratoga._races.service import Races
from saratoga._tournaments import results
from saratoga._tournaments.entrants import Entrants
from saratoga._tournaments.rounds import NoSuchTournament, TournamentRounds
from saratoga._tournaments.rules.amendments import uncorrect
from saratoga._tournaments.rules.tournament import Entrant, Outcome, Round, Tournament
from saratoga._tournaments.store import TournamentEdit, TournamentStore


@dataclass
class EntryHandover:
    _stored: TournamentStore
    _rounds: TournamentRounds
    _entrants: Entrants
    _players: Players
    _races: Races

    async def played_in(self, club: str, player_id: str) -> list[Tournament]:
        """Those of the club's that have begun, and have the player in their table."""
        edits = await self._stored.read_all(await self._stored.all_of(player_id))
        begun = [e for e in edits.values() if e and e.tournament.terms.club == club]
        entries = await run_all(self._stored.entrant(edit, player_id) for edit in begun)
        entered = (edit.tournament for edit, entry in zip(begun, entries, strict=True) if entry)
        return [tournament for tournament in entered if tournament.latest_round]

    async def hand_over(self, club: str, giver: str, taker: str) -> None:
        """One at a time, and those that are not over first. It can be run again."""
        for tournament_id in await self._stored.all_of(giver):
            edit = await self._stored.read(tournament_id)
            if edit and edit.tournament.terms.club == club:
                with suppress(NoSuchTournament):
                    await self._hand_over(edit.tournament, giver, taker)
        # A ban or a deletion meanwhile may have found no entry to act on.
        if not (account := await self._players.account_state(taker)).good:
            await self._entrants.follow_account(AccountChanged(taker, account))

    async def _hand_over(self, seen: Tournament, giver: str, taker: str) -> None:
        # Read here, since a race's lock must not be taken during a tournament's update.
        heats = await self._races.find_all(seen.open_round.heats if seen.open_round else [])
        cleared = {seat.id for heat in heats for seat in heat.seats if seat.time_ms is not None}
        note = partial(self._stored.note_player, taker, seen.id, None)
        await until_committed(note)
        edit = await self._rounds.update(seen.id, partial(self._rewrite, giver, taker, cleared))
        await until_committed(note)  # A reader of their list drops one that they are not yet in.
        if edit.tournament.over:
            await self._stored.file(taker, edit.tournament)
        await self._stored.forget(giver, seen.id)

    async def _rewrite(
        self, giver: str, taker: str, cleared: set[str], edit: TournamentEdit
    ) -> None:
        tournament = edit.tournament
        tournament.organisers = _renamed(tournament.organisers, giver, taker)
        if (given := await self._stored.entrant(edit, giver)) is None:
            return
        own = await self._stored.entrant(edit, taker)
        entered = [giver, taker] if own else [giver]  # A removed taker's rounds stay off the table.
        field = await self._stored.field(edit) if own and tournament.over else None
        for round_ in tournament.rounds:
            read = self._stored.outcomes
            outcomes = field.outcomes[round_.id] if field else await read(edit, round_.id)
            theirs = [outcome for outcome in outcomes if outcome.id in (giver, taker)]
            counting = [outcome for outcome in theirs if outcome.id in entered]
            kept = _the_one_that_counts(tournament, round_, counting, taker, cleared)
            _keep_one_correction(
                tournament, round_, [kept.id, *entered] if kept else entered, taker
            )
            if theirs:
                _keep_only(kept, theirs, tournament, taker)
                edit.set_outcomes(round_.id, outcomes)
        edit.set_entrant(giver, None)
        edit.set_entrant(taker, entry := _merged(tournament, given, own or given))
        tournament.removed = [id_ for id_ in tournament.removed if id_ != taker]
        tournament.champions = tournament.champions and _renamed(tournament.champions, giver, taker)
        if field:  # Two rows have become one, which may now be first.
            field.players.pop(giver, None)
            field.entrants[taker] = entry
            results.decide_again(tournament, field)


def _renamed(ids: list[str], giver: str, taker: str) -> list[str]:
    return list(dict.fromkeys(taker if id_ == giver else id_ for id_ in ids))


def _merged(tournament: Tournament, given: Entrant, own: Entrant) -> Entrant:
    """Rounds that a dead device missed must not keep the new one from being dealt in."""
    back_after = max(given.back_after, own.back_after)
    return replace(
        min(given, own, key=lambda entrant: entrant.number),
        left=given.left and own.left,
        back_after=back_after if tournament.over else tournament.rounds_spent,
    )


def _the_one_that_counts(
    tournament: Tournament, round_: Round, outcomes: list[Outcome], taker: str, cleared: set[str]
) -> Outcome | None:
    """Both were played at once, so the better counts, unless an organiser has set the points.

    In a round that is still on, it is one that has been won, or else the one that can be.
    """
    corrected = {each.player for each in tournament.corrections if each.round == round_.id}

    def claim(outcome: Outcome) -> tuple[object, ...]:
        unwon = not round_.over and outcome.seat not in cleared
        cut = outcome.cut != "through"  # A correction puts nobody out of a knockout.
        return cut, outcome.id not in corrected, outcome.feat, unwon, outcome.id != taker

    return min(outcomes, key=claim, default=None)


def _keep_one_correction(tournament: Tournament, round_: Round, ids: list[str], taker: str) -> None:
    """That of the first of `ids` to have one. Its player need not have been dealt in."""
    given = {each.player: each for each in tournament.corrections if each.round == round_.id}
    kept = next((given[id_] for id_ in ids if id_ in given), None)
    for id_ in (*ids, taker):
        uncorrect(tournament, round_.id, id_)
    if kept:
        tournament.corrections.append(replace(kept, player=taker))


def _keep_only(
    kept: Outcome | None, theirs: list[Outcome], tournament: Tournament, taker: str
) -> None:
    """The other stays in the round under nobody's id, so that those who beat it keep the point."""
    for outcome in theirs:
        seat = outcome.seat
        if outcome is kept:
            outcome.id, outcome.played_by = taker, None if seat == taker else seat
        else:
            outcome.id, outcome.played_by = derived_id(tournament.id, seat), seat
            outcome.team = None
