"""Finds the races that a player has sat in, and acts on them."""

from contextlib import suppress
from dataclasses import dataclass

from saratoga._platform.errors import NoSuchRace
from saratoga._players.rules import AccountChanged
from saratoga._races.rules import seating
from saratoga._races.rules.race import Race
from saratoga._races.service import Races
from saratoga._races.store.sittings import SittingStore


@dataclass
class Sittings:
    _store: SittingStore
    _races: Races

    async def unfinished(self, player_id: str, limit: int | None = None) -> list[Race]:
        """The races in which the player can still play: those with moves, then the newest."""
        race_ids = await self._store.unfinished(player_id)
        races = [
            race
            for race in await self._races.find_all(race_ids)
            if (seat := race.find_seat(player_id)) and seat.playing
        ]
        races.sort(key=lambda race: not race.seat_of(player_id).move_count)
        return races[:limit]

    async def recent(self, player_id: str, limit: int) -> list[Race]:
        return await self._races.find_all(await self._store.races(player_id, limit))

    async def resign_all(self, player_id: str, club: str | None = None) -> None:
        """Gives up the player's unfinished races, or only those of one club."""
        for race in await self.unfinished(player_id):
            if club in (None, race.club):
                with suppress(NoSuchRace):
                    await self._races.update(
                        race.id, lambda edit: seating.resign(edit.race, player_id, edit.now)
                    )

    async def follow_account(self, change: AccountChanged) -> None:
        player_id, account = change
        if not account.good:
            await self.resign_all(player_id)
        await self._races.show_account(player_id)
        if not account.exists:
            await self._store.erase(player_id)
