"""What the arena's routes and socket ask of it."""

from dataclasses import dataclass

from msgspec.structs import asdict

from saratoga._platform.errors import NotFound
from saratoga._players.rules import Player
from saratoga._tournaments.arena import wire
from saratoga._tournaments.arena.door import Door
from saratoga._tournaments.arena.rules import ArenaTerms, Schedule
from saratoga._tournaments.arena.store import ArenaStore
from saratoga._tournaments.arena.tables import NOBODY, ArenaTables


@dataclass
class Arena:
    _terms: ArenaTerms
    _door: Door
    stored: ArenaStore
    tables: ArenaTables

    def check_open(self) -> None:
        if not self._terms.games:
            raise NotFound("This server has no arena.")

    async def enter(self, player: Player) -> str:
        self.check_open()
        return await self._door.enter(player)

    async def glance(self) -> wire.Glance | None:
        """None if the arena is off."""
        if not self._terms.games:
            return None
        state = self.state((await self.stored.read()).schedule)
        return wire.Glance(state.game, state.players)

    def state(self, schedule: Schedule) -> wire.ArenaState:
        terms, number = self._terms, schedule.scored + 1
        following, round_s = terms.game_of(number + 1), terms.round_ms / 1000
        if (round_ := schedule.find(number)) is None:
            return wire.ArenaState(
                terms.game_of(number), number, None, None, None, 0, following, round_s
            )
        instants = round_.starts_at, min(round_.closes_at, round_.ends_at), round_.ends_at
        return wire.ArenaState(round_.game, number, *instants, round_.players, following, round_s)

    async def answer(self, reader: Player | None) -> wire.ArenaAnswer:
        self.check_open()
        edit = await self.stored.read()
        table, own, race = await self.tables.get(edit), NOBODY, None
        if reader:
            own = (await self.tables.own(table, [reader.id])).get(reader.id, NOBODY)
            for round_ in edit.schedule.rounds:
                race = (await self.stored.heats_of(round_.id, [reader.id])).get(reader.id, race)
        shown = asdict(self.state(edit.schedule)) | asdict(table.view) | asdict(own)
        return wire.ArenaAnswer(**shown, now=edit.now, race=race)
