"""Tidies up after dead processes. Every process does."""

import asyncio
import time
from contextlib import suppress
from dataclasses import dataclass

from saratoga._platform.errors import NoSuchRace, Unavailable
from saratoga._platform.redis.database import Database
from saratoga._platform.tasks import run_all
from saratoga._races.rules import seating
from saratoga._races.service import Races
from saratoga._races.store.presence import LEASE_MS, Presence
from saratoga._races.store.races import Edit

_REAP_BATCH = 50


@dataclass
class Reaper:
    """Marks the players of a process whose lease has lapsed as disconnected."""

    _database: Database
    _presence: Presence
    _races: Races
    _process_id: str

    async def run(self) -> None:
        patient_until = 0.0
        while True:
            try:
                for process_id in await self._presence.lapsed(await self._database.now()):
                    if process_id != self._process_id and time.monotonic() > patient_until:
                        await self._reap(process_id)
            except Unavailable:
                # Every lease lapses while Redis is away, so the living get time to renew theirs.
                patient_until = time.monotonic() + LEASE_MS / 2000
            await asyncio.sleep(1)

    async def _reap(self, process_id: str) -> None:
        def disconnect_its_seats(edit: Edit) -> None:
            for seat in edit.race.seats:
                if seat.socket and seat.socket.startswith(process_id):
                    seating.disconnect(edit.race, seat, edit.now)

        async def tidy(race_id: str) -> None:
            with suppress(NoSuchRace):
                await self._races.update(race_id, disconnect_its_seats)
                await self._presence.count_audience(race_id, process_id, 0)
            await self._presence.stop_serving(process_id, race_id)

        while race_ids := await self._presence.served_by(process_id, _REAP_BATCH):
            await run_all(map(tidy, race_ids))
        await self._presence.forget(process_id)
