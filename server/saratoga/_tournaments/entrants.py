"""Who is in a tournament: joining, leaving, removal, and following a change to an account."""

from contextlib import suppress
from dataclasses import dataclass

from saratoga._platform.errors import NoSuchRace, NotFound
from saratoga._players.rules import AccountChanged, Player, Renamed, check_may_be_ranked
from saratoga._players.store.players import Players
from saratoga._races.rules import seating
from saratoga._races.service import Races
from saratoga._tournaments.lists import TournamentLists
from saratoga._tournaments.rounds import NoSuchTournament, TournamentRounds
from saratoga._tournaments.rules import controls, teams
from saratoga._tournaments.rules.tournament import Entrant, Tournament, check_not_over
from saratoga._tournaments.store import TournamentEdit, TournamentStore


@dataclass
class Entrants:
    _stored: TournamentStore
    _rounds: TournamentRounds
    _lists: TournamentLists
    _players: Players
    _races: Races

    async def join(self, tournament: Tournament, player: Player, team: str | None = None) -> None:
        """Also brings back someone who left, or who was left out for missing rounds."""

        async def enter(edit: TournamentEdit) -> None:
            entrant = await self._stored.entrant(edit, player.id)
            entrant = entrant or controls.admit(edit.tournament, player.id, edit.entrants)
            if not edit.tournament.over:
                await self._give_team(edit, entrant, team)
                entrant.left, entrant.back_after = False, len(edit.tournament.scored_rounds)
                edit.set_entrant(player.id, entrant)

        if tournament.cup:
            check_may_be_ranked(player)
        await self._lists.add(tournament, player.id)
        await self._rounds.update(tournament.id, enter)
        # A ban or a deletion during the join may have found no entry to act on.
        if not (await self._players.account_state(player.id)).good:
            await self._match_account(tournament.id, player.id)

    async def _give_team(self, edit: TournamentEdit, entrant: Entrant, wish: str | None) -> None:
        tournament = edit.tournament
        if wish is not None:
            teams.choose_team(tournament, entrant, wish)
        elif tournament.terms.teams and entrant.team is None:
            others = await self._stored.entrants(edit)
            placed = (others[id_] for id_ in others.keys() - tournament.banned_entrants)
            teams.share_out(len(tournament.terms.teams), placed, [entrant])

    async def move(self, tournament_id: str, player_id: str, team: str) -> None:
        """From the round that is being played. Scored ones stay with the team that had them."""

        async def move(edit: TournamentEdit) -> None:
            check_not_over(edit.tournament)
            if (entrant := await self._stored.entrant(edit, player_id)) is None:
                raise NotFound("That player is not in this tournament.")
            entrant.team = teams.team_named(edit.tournament, team)
            edit.set_entrant(player_id, entrant)

        await self._rounds.update(tournament_id, move)

    async def regroup(self, edit: TournamentEdit, before: list[str]) -> None:
        """Follows a change to the list of teams, as part of that change."""
        entrants = await self._stored.entrants(edit)
        teams.regroup(list(entrants.values()), before, edit.tournament.terms.teams or [])
        for player_id, entrant in entrants.items():
            edit.set_entrant(player_id, entrant)

    async def withdraw(self, tournament_id: str, player_id: str) -> None:
        """Points already scored stay in the table."""

        async def leave(edit: TournamentEdit) -> None:
            entrant = await self._stored.entrant(edit, player_id)
            if entrant is not None and not entrant.left and not edit.tournament.over:
                entrant.left = True
                edit.set_entrant(player_id, entrant if edit.tournament.rounds else None)

        with suppress(NoSuchTournament):
            await self._resign(await self._rounds.update(tournament_id, leave), player_id)

    async def remove(self, tournament_id: str, player_id: str) -> None:
        """Takes the player off the table for good. Everyone else keeps their points."""

        async def bar(edit: TournamentEdit) -> None:
            check_not_over(edit.tournament)
            if await self._stored.entrant(edit, player_id):
                edit.tournament.removed.append(player_id)
                edit.set_entrant(player_id, None)
            elif player_id not in edit.tournament.removed:
                raise NotFound("That player is not in this tournament.")

        await self._resign(await self._rounds.update(tournament_id, bar), player_id)

    async def _resign(self, edit: TournamentEdit, player_id: str) -> None:
        if (round_ := edit.tournament.open_round) is None:
            return
        for outcome in await self._stored.outcomes(edit, round_.id):
            if outcome.seat == player_id:
                with suppress(NoSuchRace):
                    await self._races.update(
                        round_.heats[outcome.heat],
                        lambda heat: seating.resign(heat.race, player_id, heat.now),
                    )

    async def show_name(self, renamed: Renamed) -> None:
        """A finished tournament's table is not told: it checks `Players.names_stamp`."""
        for edit in await self._lists.unfinished(renamed.player_id):
            with suppress(NoSuchTournament):
                await self._rounds.update(edit.tournament.id, TournamentEdit.mark_changed)

    async def show_all_names(self, tournament_id: str) -> None:
        """Tells those who follow it, or its latest heats, once names are to be shown otherwise."""
        with suppress(NoSuchTournament):
            edit = await self._rounds.update(tournament_id, TournamentEdit.mark_changed)
            for heat in round_.heats if (round_ := edit.tournament.latest_round) else ():
                with suppress(NoSuchRace):
                    await self._races.announce(heat)

    async def follow_account(self, change: AccountChanged) -> None:
        for tournament_id in await self._stored.all_of(change.player_id):
            await self._match_account(tournament_id, change.player_id)
            if not change.account.exists:
                await self._stored.forget(change.player_id, tournament_id)

    async def _match_account(self, tournament_id: str, player_id: str) -> None:
        async def match(edit: TournamentEdit) -> None:
            account = await self._players.account_state(player_id)
            entered = await self._stored.entrant(edit, player_id) is not None
            controls.match_account(edit.tournament, player_id, account, entered=entered)
            if not account.exists:
                edit.set_entrant(player_id, None)
            edit.mark_changed()

        with suppress(NoSuchTournament):
            await self._rounds.update(tournament_id, match)
