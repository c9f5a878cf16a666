"""The races that a tournament's round is played in."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial

from saratoga._platform.errors import NoSuchRace
from saratoga._platform.tasks import run_all
from saratoga._players.rules import Player
from saratoga._players.store.players import Players
from saratoga._races.rules import seating, timeline
from saratoga._races.rules.policies import Heat
from saratoga._races.rules.race import Race
from saratoga._races.service import Races
from saratoga._races.store.races import Edit
from saratoga._tournaments.rules.tournament import Round
from saratoga._tournaments.store import TournamentEdit, TournamentStore


class Heats:
    def __init__(self, stored: TournamentStore, races: Races, players: Players) -> None:
        self._stored = stored
        self._races = races
        self._players = players

    async def complete(self, edit: TournamentEdit, round_: Round, found: list[Race]) -> list[Race]:
        """All the round's heats, once those that were not `found` have been created."""
        if not (missing := set(round_.heats) - {heat.id for heat in found}):
            return found
        outcomes = await self._stored.outcomes(edit, round_.id)
        players = await self._players.look_up([outcome.id for outcome in outcomes])
        seated: dict[str, list[Player]] = {heat_id: [] for heat_id in round_.heats}
        for outcome, player in zip(outcomes, players, strict=True):
            seated[round_.heats[outcome.heat]].append(player)
        drafts = [_draft(edit, round_, heat_id, seated[heat_id]) for heat_id in missing]
        await run_all(map(self._races.create, drafts))
        return await run_all(map(self._races.get, round_.heats))

    async def end_by(self, heats: list[Race], instant: int) -> None:
        await self._change(heats, partial(_end_by, instant))

    async def unseal(self, heats: list[Race]) -> None:
        await self._change((heat for heat in heats if heat.sealed), _unseal)

    async def interrupt(self, heats: list[Race]) -> None:
        await self._change((heat for heat in heats if not heat.over), _interrupt)
        await self.unseal(heats)

    async def _change(self, heats: Iterable[Race], change: Callable[[Edit], None]) -> None:
        async def change_one(heat: Race) -> None:
            with suppress(NoSuchRace):
                await self._races.update(heat.id, change)

        await run_all(map(change_one, heats))


def _draft(edit: TournamentEdit, round_: Round, heat_id: str, players: list[Player]) -> Edit:
    tournament, now = edit.tournament, edit.now
    race = Race(heat_id, round_.game, round_.deal, Heat.kind, len(players), 0, [], now)
    for player in players:
        seating.reserve_seat(race, player, now)
    race.state, race.starts_at, race.ends_at = "countdown", round_.starts_at, round_.ends_at
    race.time_limit_s, race.sealed = round_.time_limit_s, True
    race.sealed_with = tuple(round_.heats)
    race.tournament, race.club = tournament.id, tournament.terms.club
    race.spectator_delay_ms = round(round_.spectator_delay_s * 1000)
    return Edit(race, now)


def _end_by(instant: int, edit: Edit) -> None:
    timeline.end_by(edit.race, instant)
    if instant <= edit.now and not edit.race.started:
        timeline.end(edit.race, instant)


def _interrupt(edit: Edit) -> None:
    if not edit.race.over:
        edit.race.interrupted = True
        _end_by(edit.now, edit)


def _unseal(edit: Edit) -> None:
    edit.race.sealed, edit.race.sealed_with = False, ()
