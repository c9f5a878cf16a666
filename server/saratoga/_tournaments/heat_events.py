"""Consumers of a tournament's heats. They run under a race's lock, so they read no race."""

from contextlib import suppress
from dataclasses import dataclass

from saratoga._races.rules import timeline
from saratoga._races.rules.race import Event, Race
from saratoga._races.rules.verdicts import begins_countdown
from saratoga._tournaments import results
from saratoga._tournaments.rounds import NoSuchTournament, TournamentRounds, grace_ends_at
from saratoga._tournaments.store import TournamentEdit, TournamentStore


@dataclass
class HeatEvents:
    _stored: TournamentStore
    _rounds: TournamentRounds

    async def note_win(self, race: Race, event: Event) -> None:
        seat = race.seat_of(event.player)
        if seat.time_ms is None or not begins_countdown(seat):
            return
        assert race.tournament is not None
        edit = await self._stored.read(race.tournament)
        round_ = edit and edit.tournament.open_round
        if round_ and race.id in round_.heats and grace_ends_at(round_, seat) < round_.ends_at:
            timeline.end_by(race, grace_ends_at(round_, seat))
            await self._stored.poke(race.tournament)

    async def note_end(self, race: Race, event: Event) -> None:
        assert race.tournament is not None
        await self._stored.poke(race.tournament)

    async def note_ruling(self, race: Race, event: Event) -> None:
        seat = race.seat_of(event.player)

        async def correct(edit: TournamentEdit) -> None:
            for round_ in edit.tournament.scored_rounds:
                if race.id in round_.heats:
                    results.apply_ruling(edit, await self._stored.field(edit), round_, seat)

        if race.tournament is not None:
            # Poked first, so that no process can score the round from heats read before the ruling.
            await self._stored.poke(race.tournament)
            with suppress(NoSuchTournament):
                await self._rounds.update(race.tournament, correct)
