"""The two ways into a ranked race: the daily deal and a quick match."""

import asyncio
import random
import time
from contextlib import suppress

from saratoga._app.casual import Casual
from saratoga._app.dealer import Dealer, Pick
from saratoga._base.errors import NoSuchRace, Refusal, Unavailable
from saratoga._base.tasks import Locks
from saratoga._domain import seating
from saratoga._domain.days import HOUR_MS, day_closes_at, day_of
from saratoga._domain.race import DEFAULT_TIME_LIMIT_S, Player, Race
from saratoga._store import Store
from saratoga._store.races import MAX_ATTEMPTS, Edit
from saratoga._store.reservations import MatchPointers

_QUEUE_WAIT_S = 5


class Ranked:
    def __init__(self, store: Store, dealer: Dealer, casual: Casual) -> None:
        self._store = store
        self._dealer = dealer
        self._casual = casual
        self._queues = Locks()
        # Drawn for a match that another process opened first, and never shown to anyone.
        self._spare: dict[str, Pick] = {}

    async def daily(self, player: Player, game: str) -> str:
        _check_eligible(player)
        store = self._store
        while True:
            day = day_of(await store.database.now())
            attempt = await store.reservations.attempt(game, day, player.id)
            if race := await store.races.find(attempt):
                return race.id
            deal = await self._dealer.daily(game, day)
            edit = await self._casual.draft(player, game, deal, "daily", 1)
            race = edit.race
            race.id = attempt or race.id  # An attempt given up before its start comes back.
            race.day, race.secret_until = day, day_closes_at(day)
            race.hints, race.time_limit_s = True, HOUR_MS // 1000
            store.reservations.claim_attempt(edit, day, player.id, attempt)
            if day_of(edit.now) == day and await store.races.create(edit):
                return race.id

    async def match(self, player: Player, game: str) -> str:
        _check_eligible(player)
        give_up_at = time.monotonic() + _QUEUE_WAIT_S
        for attempt in range(MAX_ATTEMPTS):
            # The lock only saves retries. The transactions keep processes from colliding.
            async with self._queues[game]:
                if time.monotonic() > give_up_at:
                    break
                pointers = await self._store.reservations.match(game, player.id)
                own = await self._store.races.find(pointers.own)
                if own is not None and own.state != "over":
                    return own.id
                queued = await self._store.races.find(pointers.queued)
                if queued is not None and queued.paired_at is None:
                    race = await self._pair(player, queued, pointers)
                else:
                    race = await self._open(player, game, pointers)
            if race is not None:
                return race.id
            await asyncio.sleep(random.uniform(0, 0.001 * attempt))
        raise Unavailable("The cards are still being shuffled. Try again in a moment.")

    async def _open(self, player: Player, game: str, pointers: MatchPointers) -> Race | None:
        pick = self._spare.pop(game, None) or await self._dealer.ranked(game, [player.id])
        edit = await self._casual.draft(player, game, pick.deal, "match", 2)
        edit.race.time_limit_s, edit.race.from_list = DEFAULT_TIME_LIMIT_S, pick.from_list
        self._store.reservations.claim_match(edit, player.id, pointers)
        if await self._store.races.create(edit):
            return edit.race
        if not pick.from_list:
            self._spare[game] = pick
        return None

    async def _pair(self, player: Player, queued: Race, pointers: MatchPointers) -> Race | None:
        async def take_second_seat(edit: Edit) -> None:
            race = edit.race
            if race.paired_at is not None or race.find_seat(player.id):
                return
            if not seating.is_still_queuing(race.seats[0], edit.now):
                race.deleted = True
                return
            seating.hold_seat(race, player, edit.now)
            race.paired_at = edit.now
            await self._casual.redeal_if_met(race, player)
            self._store.reservations.claim_match(edit, player.id, pointers)

        with suppress(NoSuchRace):
            race = await self._store.races.try_update(queued.id, take_second_seat)
            if race is not None and race.find_seat(player.id):
                return race
        return None


def _check_eligible(player: Player) -> None:
    if player.bot:
        raise Refusal("forbidden", "Bots play only in unranked races.")
