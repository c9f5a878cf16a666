"""Runs the arena's rounds by the clock, for as long as there are any.

As in a tournament, each step follows from what is stored, so any process may take it, or take it
again.
"""

from dataclasses import dataclass
from functools import partial

from saratoga._platform.tasks import run_all
from saratoga._races.rules.games import check_known
from saratoga._races.rules.race import Race
from saratoga._races.service import Races
from saratoga._tournaments.arena import rules
from saratoga._tournaments.arena.heats import draft
from saratoga._tournaments.arena.points import Points
from saratoga._tournaments.arena.rules import ArenaRound
from saratoga._tournaments.arena.store import ArenaEdit, ArenaStore
from saratoga._tournaments.heats import Heats, is_spoiled


@dataclass
class ArenaRounds:
    _stored: ArenaStore
    _heats: Heats
    _races: Races
    _points: Points

    def __post_init__(self) -> None:
        self._last_in_play: list[str] = []  # A heat that saves reading all the others.

    async def advance(self, _: str) -> None:
        while await self._step(await self._stored.read()):
            pass
        await self._stored.update(lambda edit: None, attended=True)

    async def _step(self, edit: ArenaEdit) -> bool:
        """True if it should be followed by another at once."""
        if not (rounds := edit.schedule.rounds):
            return False
        check_known(*(round_.game for round_ in rounds))  # Or its heats would seem to be lost.
        if rounds[0].ends_at <= edit.now:
            await self._close(edit, rounds[0])
            return True
        for round_ in rounds:
            if round_.created < len(round_.heats):
                await self._set_up(edit, round_)
        return rounds[0].starts_at <= edit.now and await self._end_if_done(edit, rounds[0])

    async def _complete(
        self, edit: ArenaEdit, round_: ArenaRound, heat_ids: list[str], found: list[Race]
    ) -> list[Race]:
        read_seats = partial(self._stored.seats, round_.id)
        return await self._heats.complete(
            heat_ids, found, read_seats, partial(draft, round_, edit.now)
        )

    async def _set_up(self, edit: ArenaEdit, seen: ArenaRound) -> None:
        """Creates heats that a dead process left out, and moves those that are to start sooner."""
        heat_ids = seen.heats[seen.created :]
        heats = await self._complete(edit, seen, heat_ids, await self._races.find_all(heat_ids))
        on_time = [heat for heat in heats if seen.start_of(heat.id) == seen.starts_at]
        await self._heats.start_by(on_time, seen.starts_at)
        await self._heats.end_by(heats, seen.ends_at)

        def note(edit: ArenaEdit) -> None:
            if (round_ := edit.schedule.find(seen.id)) and round_.starts_at == seen.starts_at:
                round_.created = max(round_.created, len(seen.heats))

        await self._stored.update(note)

    async def _end_if_done(self, edit: ArenaEdit, seen: ArenaRound) -> bool:
        for heat in await self._races.find_all(self._last_in_play):
            if rules.is_in_play(heat, edit.now) and heat.arena_round == seen.id:
                return False
        heats, awaited = await self._races.find_all(seen.heats), len(edit.schedule.rounds) > 1
        self._last_in_play = [heat.id for heat in heats if rules.is_in_play(heat, edit.now)][-1:]
        spoiled = is_spoiled(heats, seen.created)
        if not (spoiled or rules.is_played_out(seen, heats, edit.now, awaited=awaited)):
            return False

        def end(edit: ArenaEdit) -> None:
            round_ = edit.schedule.find(seen.id)
            if round_ and round_.heats == seen.heats:  # Or somebody has just come.
                edit.schedule.end_early(round_, edit.now)

        await self._stored.update(end)
        return True

    async def _close(self, edit: ArenaEdit, round_: ArenaRound) -> None:
        # Side by side, since this is the read that ends each of them.
        heats = list(filter(None, await run_all(map(self._races.find, round_.heats))))
        if not (spoiled := is_spoiled(heats, round_.created)):
            heats = await self._complete(edit, round_, round_.heats, heats)
            if not all(heat.over for heat in heats):
                await self._heats.end_by(heats, round_.ends_at)
                heats = await self._races.find_all(round_.heats)
            spoiled = is_spoiled(heats, len(round_.heats))
        await (self._heats.interrupt if spoiled else self._heats.unseal)(heats)
        await self._points.score(round_, None if spoiled else heats, edit.schedule.rulings)
