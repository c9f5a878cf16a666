"""Fires races' deadlines, and tidies up after dead processes. Every process does both."""

import asyncio
import time
from contextlib import suppress

from saratoga._base.errors import NoSuchRace, Unavailable
from saratoga._base.logs import log
from saratoga._base.tasks import RETRY_S, wait_for_event
from saratoga._domain import seating
from saratoga._store import Store
from saratoga._store.presence import LEASE_MS
from saratoga._store.races import Edit

_BATCH = 50
_POLL_MS = 1000  # For the deadlines that other processes set.
_BROKEN_RACE_RETRY_MS = 60_000


class Timers:
    def __init__(self, store: Store, process_id: str) -> None:
        self._store = store
        self._process_id = process_id
        self._wake = asyncio.Event()
        self._sleeping_until = float("inf")
        self._reap_after = 0.0
        store.races.on_deadline = self._note_deadline

    def _note_deadline(self, instant: int) -> None:
        if instant < self._sleeping_until:
            self._wake.set()

    async def run(self) -> None:
        while True:
            try:
                await self._fire_and_sleep()
            except Unavailable:
                # Every lease lapses while Redis is away, so the living get time to renew theirs.
                self._reap_after = time.monotonic() + LEASE_MS / 2000
                await asyncio.sleep(RETRY_S)

    async def _fire_and_sleep(self) -> None:
        self._sleeping_until = float("inf")
        due = await self._store.presence.due(_BATCH)
        answered = await asyncio.gather(*(self._fire(race_id, due.now) for race_id in due.races))
        if not all(answered):
            raise Unavailable
        for process_id in due.lapsed_processes:
            if process_id != self._process_id and time.monotonic() > self._reap_after:
                await self._reap(process_id)
        if not due.races:
            self._sleeping_until = min(due.next_deadline or float("inf"), due.now + _POLL_MS)
            now = self._store.database.estimated_now()
            await wait_for_event(self._wake, max(1, self._sleeping_until - now) / 1000)

    async def _fire(self, race_id: str, now: int) -> bool:
        try:
            await self._store.races.find(race_id)
        except Unavailable:
            return False
        except Exception:  # noqa: BLE001 - One damaged race must not stop every other's clock.
            log.exception("deadline failed", extra={"race": race_id})
            await self._store.presence.postpone(race_id, now + _BROKEN_RACE_RETRY_MS)
        return True

    async def _reap(self, process_id: str) -> None:
        def disconnect_its_seats(edit: Edit) -> None:
            for seat in edit.race.seats:
                if seat.socket and seat.socket.startswith(process_id):
                    seating.disconnect(edit.race, seat, edit.now)

        async def tidy(race_id: str) -> None:
            with suppress(NoSuchRace):
                await self._store.races.update(race_id, disconnect_its_seats)
                await self._store.presence.count_audience(race_id, process_id, 0)
            await self._store.presence.stop_serving(process_id, race_id)

        # A batch at a time, so that deadlines fire in between.
        race_ids = await self._store.presence.served_by(process_id, _BATCH)
        outcomes = await asyncio.gather(*map(tidy, race_ids), return_exceptions=True)
        if any(outcomes):
            raise Unavailable
        if len(race_ids) < _BATCH:
            await self._store.presence.forget(process_id)
        else:
            self._wake.set()
