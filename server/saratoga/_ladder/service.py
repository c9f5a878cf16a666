"""Opens a player's next ladder race, and moves their level when it is over.

A player's progress names one race before that race exists, and only that race can move it. So two
tabs get the same race, and a result that is delivered twice moves the level once.
"""

from contextlib import suppress
from dataclasses import dataclass
from random import Random

from msgspec.structs import replace

from saratoga._history.store import PastGames
from saratoga._ladder import rules
from saratoga._ladder.pacers import PacerFinder
from saratoga._ladder.rules import Progress
from saratoga._ladder.store import ProgressStore
from saratoga._platform.errors import BadToken, NoSuchRace
from saratoga._platform.ids import new_id
from saratoga._platform.redis.database import Database
from saratoga._players.rules import Player
from saratoga._races.rules import bots, seating
from saratoga._races.rules.policies import Ladder
from saratoga._races.rules.race import UNDEALT, Event, Race
from saratoga._races.setup import RacesFeature
from saratoga._races.store.races import Edit

_ABANDONED_MS = 60_000


@dataclass
class Ladders:
    _database: Database
    _progress: ProgressStore
    _pacers: PacerFinder
    _races: RacesFeature

    async def enter(self, player: Player, game: str) -> str:
        """The race that the player is at, or else a new one. One they have left is resigned."""

        async def name_a_race(progress: Progress | None) -> Progress:
            if progress is None:
                past = await PastGames(self._database, player.id).totals(game)
                progress = rules.first_progress(past, game)
            return replace(progress, race=progress.race or new_id())

        known = (await self._progress.of(player.id)).get(game)
        if known and known.race and await self._is_resumed(known.race):
            return known.race
        progress = await self._progress.change(player.id, game, name_a_race)
        if progress is None or progress.race is None:
            raise BadToken
        await self._races.service.create(await self._draft(player, game, progress))
        return progress.race

    async def _is_resumed(self, race_id: str) -> bool:
        def resign_if_abandoned(edit: Edit) -> None:
            for seat in edit.race.people:
                if edit.now >= (seat.gone_since or edit.now) + _ABANDONED_MS:
                    seating.resign(edit.race, seat.id, edit.now)

        with suppress(NoSuchRace):
            race = await self._races.service.update(race_id, resign_if_abandoned)
            if not race.over:
                return True
            await self._move_level(race)  # A backup can hold the result, and the level before it.
        return False

    async def _draft(self, player: Player, game: str, progress: Progress) -> Edit:
        races, dice = self._races, Random()
        edit = await races.drafts.new(
            Ladder.kind, game, UNDEALT, 2, player, id_=progress.race or ""
        )
        race = edit.race
        race.rung, race.time_limit_s = (
            rules.rung_of(progress),
            rules.time_limit_s(progress.level, game),
        )
        form = bots.draw_form(rules.skill_at(progress.level, game), dice)
        times = rules.recording_times(form)
        if found := times and await self._pacers.between(player.id, game, *times):
            played, seat = found
            race.deal, race.inherits_generated_names = played.deal, played.generated_names
            await races.casual.add_ghost(edit, played, seat)
            return edit
        race.deal, race.from_list = await races.dealer.unranked(game, [player.id])
        line = await races.casual.winning_line(race, player.id)
        seat, recording = bots.matched_bot(race, line, form, dice)
        seating.add_seat(race, seat)
        edit.add_recording(seat, recording)
        return edit

    async def note_ended(self, race: Race, event: Event) -> None:
        assert race.rung is not None
        await self._move_level(race)
        race.rung = replace(race.rung, after=rules.level_after(race))

    async def _move_level(self, race: Race) -> None:
        async def move(old: Progress | None) -> Progress | None:
            return rules.after(old, race) if old and old.race == race.id else old

        await self._progress.change(race.people[0].id, race.game, move)

    async def note_unseated(self, race: Race, event: Event) -> None:
        """Leaving before the cards are shown costs nothing."""

        async def forget(old: Progress | None) -> Progress | None:
            return replace(old, race=None) if old and old.race == race.id else old

        await self._progress.change(event.player, race.game, forget)
