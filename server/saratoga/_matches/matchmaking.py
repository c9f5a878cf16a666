"""Quick matches: players are paired in the order they came."""

import asyncio
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass

from saratoga._matches.store.queue import MatchQueue
from saratoga._platform.errors import NoSuchRace
from saratoga._platform.tasks import Tasks, run_all
from saratoga._players.rules import Player, check_may_be_ranked
from saratoga._races.drafts import Drafts
from saratoga._races.rules import seating
from saratoga._races.rules.policies import QuickMatch
from saratoga._races.rules.race import DEFAULT_TIME_LIMIT_S, UNDEALT, Race
from saratoga._races.service import Races
from saratoga._races.store.races import Edit
from saratoga_engine import GAMES

_BATCH = 50


@dataclass
class _Ticket:
    player: Player
    race_id: asyncio.Future[str]
    own: str | None = None  # The player's latest match, as last read.


class Matchmaker:
    """Serves each game's requests in batches, so that in a rush many matches open at once."""

    def __init__(self, queue: MatchQueue, races: Races, drafts: Drafts, tasks: Tasks) -> None:
        self._queue = queue
        self._races = races
        self._drafts = drafts
        self._tasks = tasks
        self._tickets: defaultdict[str, dict[str, _Ticket]] = defaultdict(dict)

    async def enter(self, player: Player, game: str) -> str:
        """The match in which the player can still play, or else a new one."""
        check_may_be_ranked(player)
        if game not in self._tickets:
            self._tasks.start(self._serve(game))
        fresh = _Ticket(player, asyncio.get_running_loop().create_future())
        return await asyncio.shield(self._tickets[game].setdefault(player.id, fresh).race_id)

    async def waiting(self, asker: str | None) -> dict[str, int]:
        """For each game, how many others are connected and waiting for an opponent."""
        queued = [race_id for race_id in await self._queue.waiting(list(GAMES)) if race_id]
        races = await self._races.find_all(queued)
        counts = {
            race.game: race.seats[0].connected
            for race in races
            if race.paired_at is None and not race.includes(asker)
        }
        return {game: int(counts.get(game, 0)) for game in GAMES}

    async def _serve(self, game: str) -> None:
        tickets = self._tickets[game]
        while batch := list(tickets.values())[:_BATCH]:
            try:
                await self._match(game, batch)
            except Exception as error:  # noqa: BLE001 - It is raised to those who asked.
                for ticket in batch:
                    if not ticket.race_id.done():
                        ticket.race_id.set_exception(error)
            for ticket in batch:
                if ticket.race_id.done():
                    del tickets[ticket.player.id]
        del self._tickets[game]

    async def _match(self, game: str, batch: list[_Ticket]) -> None:
        """After a conflict with another process, a ticket stays unanswered for the next batch."""
        waiting_id, *own_ids = await self._queue.read(game, [t.player.id for t in batch])
        # Each race is read once. Between two reads, another process could seat a player in the
        # waiting match, which would then look neither theirs nor open, and they would get a second.
        race_ids = list(filter(None, {waiting_id, *own_ids}))
        found = {race.id: race for race in await self._races.find_all(race_ids)}
        unmatched = []
        for ticket, own_id in zip(batch, own_ids, strict=True):
            ticket.own = own_id
            if own_id in found and _is_current(found[own_id], ticket):
                ticket.race_id.set_result(own_id)
            else:
                unmatched.append(ticket)
        waiting = found.get(waiting_id or "")
        if unmatched and waiting is not None and waiting.paired_at is None:
            await self._take_second_seat(waiting, unmatched[0])
            if not unmatched.pop(0).race_id.done():
                return
        groups = [unmatched[start : start + 2] for start in range(0, len(unmatched), 2)]
        await run_all(self._open(game, group, waiting_id) for group in groups)

    async def _take_second_seat(self, waiting: Race, ticket: _Ticket) -> None:
        def sit(edit: Edit) -> None:
            race = edit.race
            if race.paired_at is not None or race.find_seat(ticket.player.id):
                return
            if seating.is_still_queuing(race.seats[0], edit.now):
                seating.reserve_seat(race, ticket.player, edit.now)
                race.paired_at = edit.now
            else:
                race.deleted = True

        # Note the match as theirs before seating them, so a repeated request finds the same one.
        if await self._queue.assign(waiting.game, waiting.id, {ticket.player.id: ticket.own}):
            with suppress(NoSuchRace):
                if (await self._races.update(waiting.id, sit)).find_seat(ticket.player.id):
                    ticket.race_id.set_result(waiting.id)

    async def _open(self, game: str, group: list[_Ticket], waiting_id: str | None) -> None:
        """Opens a match for two players, or for one who then waits. Only a pair is dealt cards."""
        edit = await self._drafts.new(QuickMatch.kind, game, UNDEALT, 2, *(t.player for t in group))
        race, seen = edit.race, {ticket.player.id: ticket.own for ticket in group}
        race.time_limit_s = DEFAULT_TIME_LIMIT_S
        race.paired_at = edit.now if len(group) == 2 else None
        # The race first, so that no pointer leads to a race that is not there yet.
        await self._races.create(edit)
        if race.paired_at is None:
            assigned = await self._queue.assign_and_wait(game, race.id, seen, waiting_id)
        else:
            assigned = await self._queue.assign(game, race.id, seen)
        if assigned:
            for ticket in group:
                ticket.race_id.set_result(race.id)
        else:
            with suppress(NoSuchRace):
                await self._races.update(race.id, lambda e: setattr(e.race, "deleted", True))


def _is_current(race: Race, ticket: _Ticket) -> bool:
    seat = race.find_seat(ticket.player.id)
    return seat is not None and not race.over and seat.playing
