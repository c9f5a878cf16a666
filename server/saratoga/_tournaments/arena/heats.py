"""The arena's heats: people sit down in them during the countdown, and bots fill the thin ones."""

from dataclasses import dataclass
from math import ceil
from random import Random
from statistics import median

from saratoga._platform.jobs.queue import StillWorking
from saratoga._platform.tasks import run_all
from saratoga._players.rules import Player
from saratoga._players.store.players import Players
from saratoga._races.rules import bots
from saratoga._races.rules.games import tempo_of
from saratoga._races.rules.policies import ArenaHeat
from saratoga._races.rules.race import Race
from saratoga._races.service import Races
from saratoga._races.solving.solver import Solver
from saratoga._races.store.races import Edit
from saratoga._tournaments.arena.rules import ArenaRound
from saratoga._tournaments.arena.store import OWNER
from saratoga._tournaments.heats import draft_heat

THIN = 4  # Bots bring a heat up to so many.
_USUAL_OVER_BEST = 1.25
_BEGINNERS_MS, _BEGINNERS_CLEAR_RATE = 300_000, 0.4
_CLEAR_RATE = 0.7


def draft(round_: ArenaRound, now: int, heat_id: str, players: list[Player]) -> Edit:
    edit = draft_heat(ArenaHeat.kind, round_, heat_id, players, now)
    race, starts_at = edit.race, round_.start_of(heat_id)
    race.arena_round, race.round_salt = round_.id, round_.salt
    race.starts_at, race.time_limit_s = starts_at, ceil((round_.ends_at - starts_at) / 1000)
    return edit


@dataclass
class ArenaHeats:
    _races: Races
    _players: Players
    _solver: Solver

    async def seat(self, round_: ArenaRound, heat_id: str, players: list[Player], now: int) -> Race:
        """Creates the heat, or adds to it those who are not yet in it, unless it is over."""
        heat = await self._races.find(heat_id)
        coming = [player for player in players if not (heat and heat.find_seat(player.id))]
        # One that the deadline has made lacks its bots.
        if heat and not coming and (heat.started or len(heat.seats) >= THIN):
            return heat
        is_thin = len(coming) + len(heat.people if heat else ()) < THIN
        line = await self.line(round_.game, round_.deal, 0) if is_thin else []
        if heat is None:
            edit = draft(round_, now, heat_id, players)
            await self._balance(line, edit)
            if await self._races.create(edit):
                return edit.race

        async def sit_down(edit: Edit) -> None:
            race = edit.race
            race.seats += [
                seat
                for seat in draft(round_, edit.now, heat_id, players).race.seats
                if not (race.over or race.find_seat(seat.id))
            ]
            race.capacity = len(race.seats)
            await self._balance(line, edit)

        return await self._races.update(heat_id, sit_down)

    async def line(self, game: str, deal: int, patience_s: float) -> list[str]:
        """The win that bots play, or no moves if it takes too long. The solver remembers it."""
        try:
            return (await self._solver.proven_win(OWNER, game, deal, patience_s)).moves or []
        except StillWorking:
            return []

    async def _balance(self, line: list[str], edit: Edit) -> None:
        """Adds bots to a thin heat, and takes them away as people come."""
        race, dice = edit.race, Random()
        if race.started:
            return
        recorded = [seat for seat in race.seats if seat.recorded]
        for seat in recorded[max(0, THIN - len(race.people)) :]:
            race.seats.remove(seat)
        if line and len(race.seats) < THIN:
            skill = await self._skill_of(race)
            while len(race.seats) < THIN:
                seat, recording = bots.matched_bot(race, line, bots.draw_form(skill, dice), dice)
                race.seats.append(seat)
                edit.add_recording(seat, recording)
        race.capacity = len(race.seats)

    async def _skill_of(self, race: Race) -> bots.Skill:
        bests = await run_all(self._players.best_time(seat.id, race.game) for seat in race.people)
        if not (times := [best.time_ms for best in bests if best]):
            return bots.Skill(_BEGINNERS_MS * tempo_of(race.game).length, _BEGINNERS_CLEAR_RATE)
        return bots.Skill(median(times) * _USUAL_OVER_BEST, _CLEAR_RATE)
