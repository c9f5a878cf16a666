"""What is done when a club's deadline comes: seeing leavers out, weeklies, or erasing it."""

from contextlib import suppress
from dataclasses import dataclass

from saratoga._clubs.dailies import ClubDailies
from saratoga._clubs.events import ClubEvents
from saratoga._clubs.rules.club import ClubErased
from saratoga._clubs.service import Clubs
from saratoga._clubs.store.clubs import ClubStore
from saratoga._platform.bus import Bus
from saratoga._platform.errors import NotFound
from saratoga._platform.redis.memory import even_if_full


@dataclass
class ClubUpkeep:
    _store: ClubStore
    _clubs: Clubs
    _dailies: ClubDailies
    _events: ClubEvents
    _bus: Bus

    async def attend(self, club_id: str) -> None:
        edit = await self._store.read(club_id, only=[])
        deleted = edit is None or edit.club.deleted
        with even_if_full():
            if deleted:  # First, so that each heat ends once and not a resignation at a time.
                await self._events.erase(club_id)
            if edit and edit.club.leaving:
                await self._clubs.see_out(edit.club, edit.club.leaving)
            if deleted:
                await self._dailies.erase(club_id)
                await self._bus.publish(ClubErased(club_id))
                await self._store.erase(club_id)  # Last, as it lists what the others must erase.
        if not deleted:
            with suppress(NotFound):
                await self._events.announce_weeklies(club_id)
