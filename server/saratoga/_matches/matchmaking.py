"""Quick matches: players are paired in the order they came, unless one has blocked the other."""

import asyncio
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from saratoga._matches.store.queue import Line, MatchQueue
from saratoga._platform.errors import NoSuchRace
from saratoga._platform.tasks import Tasks, run_all
from saratoga._players.rules import Blocked, Player, Unblocked, check_may_be_ranked
from saratoga._players.store.blocks import Blocks
from saratoga._races.drafts import Drafts
from saratoga._races.rules import seating
from saratoga._races.rules.policies import QuickMatch
from saratoga._races.rules.race import UNDEALT, Race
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

    def __init__(
        self, queue: MatchQueue, races: Races, drafts: Drafts, blocks: Blocks, tasks: Tasks
    ) -> None:
        self._queue = queue
        self._races = races
        self._drafts = drafts
        self._blocks = blocks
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
        """For each game, 1 if someone who is connected would be paired with the asker.

        It is never 2, which would tell of a block between the two.
        """
        waiters = [
            (race.game, race.seats[0].id)
            for race in await self._races.find_all(await self._queue.waiting(list(GAMES)))
            if race.paired_at is None and race.seats[0].connected and not race.includes(asker)
        ]
        apart = await self._blocks.apart_from(asker, [id_ for _, id_ in waiters]) if asker else ()
        games = {game for game, player_id in waiters if player_id not in apart}
        return {game: int(game in games) for game in GAMES}

    async def part(self, block: Blocked) -> None:
        """Calls off a match of the two that has not started, just as if one of them had left."""
        for race in await self._matches_of(block.player_id):
            if race.includes(block.other):
                await self._call_off(race.id)

    async def reunite(self, lifted: Unblocked) -> None:
        """If the two wait side by side, ends the wait of one, who then asks again."""
        if await self._blocks.either_way(*lifted):
            return
        own, others = await run_all(map(self._matches_of, lifted))
        awaited = {race.game for race in others if race.paired_at is None}
        for race in own:
            if race.game in awaited and race not in others:
                await self._call_off(race.id, lambda latest: latest.paired_at is None)

    async def _matches_of(self, player_id: str) -> list[Race]:
        races = await self._races.find_all(await self._queue.matches_of(player_id, list(GAMES)))
        return [race for race in races if race.includes(player_id) and not race.started]

    async def _call_off(
        self, race_id: str, when: Callable[[Race], bool] = lambda race: not race.started
    ) -> None:
        def delete(edit: Edit) -> None:
            edit.race.deleted = when(edit.race)

        with suppress(NoSuchRace):
            await self._races.update(race_id, delete)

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
        line, own_ids = await self._queue.read(game, [t.player.id for t in batch])
        # Each race is read once. Between two reads, another process could seat a player in the
        # waiting match, which would then look neither theirs nor open, and they would get a second.
        race_ids = list(filter(None, {*line, *own_ids}))
        found = {race.id: race for race in await self._races.find_all(race_ids)}
        unmatched = []
        for ticket, own_id in zip(batch, own_ids, strict=True):
            ticket.own = own_id
            if own_id in found and _is_current(found[own_id], ticket):
                ticket.race_id.set_result(own_id)
            else:
                unmatched.append(ticket)
        if unmatched:
            waiting = [found[id_] for id_ in line if id_ in found and found[id_].paired_at is None]
            await self._pair(game, unmatched, waiting, line)

    async def _pair(
        self, game: str, unmatched: list[_Ticket], waiting: list[Race], line: Line
    ) -> None:
        apart = await self._blocks.among(
            [race.seats[0].id for race in waiting] + [ticket.player.id for ticket in unmatched]
        )

        def take_opponent_for(player_id: str) -> _Ticket | None:
            for index, ticket in enumerate(unmatched):
                if frozenset((player_id, ticket.player.id)) not in apart:
                    return unmatched.pop(index)
            return None

        ahead = []
        for race in waiting:
            if (opponent := take_opponent_for(race.seats[0].id)) is None:
                ahead.append(race.id)
                continue
            await self._take_second_seat(race, opponent)
            if not opponent.race_id.done():
                return
        pairs, singles = [], []
        while unmatched:
            first = unmatched.pop(0)
            if opponent := take_opponent_for(first.player.id):
                pairs.append([first, opponent])
            else:
                singles.append([first])
        # Only one can join the line as it was read. Any others do so in the next batch.
        await run_all(self._open(game, group, line, ahead) for group in pairs + singles[:1])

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
                if (race := await self._races.update(waiting.id, sit)).find_seat(ticket.player.id):
                    await self._answer([ticket], race)

    async def _open(self, game: str, group: list[_Ticket], line: Line, ahead: Line) -> None:
        """Opens a match for two players, or for one who then waits. Only a pair is dealt cards."""
        edit = await self._drafts.new(QuickMatch.kind, game, UNDEALT, 2, *(t.player for t in group))
        race, seen = edit.race, {ticket.player.id: ticket.own for ticket in group}
        race.time_limit_s = race.usual_limit_s
        race.paired_at = edit.now if len(group) == 2 else None
        # The race first, so that no pointer leads to a race that is not there yet.
        await self._races.create(edit)
        if race.paired_at is None:
            assigned = await self._queue.assign_and_wait(game, race.id, seen, line, ahead)
        else:
            assigned = await self._queue.assign(game, race.id, seen)
        if assigned:
            await self._answer(group, race)
        else:
            await self._call_off(race.id)

    async def _answer(self, tickets: list[_Ticket], race: Race) -> None:
        # A block made while they were being seated came too early for `part` to find the match.
        first, *second = (seat.id for seat in race.seats)
        if await self._blocks.apart_from(first, second):
            await self._call_off(race.id)
        else:
            for ticket in tickets:
                ticket.race_id.set_result(race.id)


def _is_current(race: Race, ticket: _Ticket) -> bool:
    seat = race.find_seat(ticket.player.id)
    return seat is not None and not race.over and seat.playing
