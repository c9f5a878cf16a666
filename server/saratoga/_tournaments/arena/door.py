"""Gives a seat to whoever asks. All who are asking a process at once are seated together."""

import asyncio
from collections import defaultdict
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import NamedTuple

from saratoga._platform.errors import Unavailable
from saratoga._platform.ids import new_id
from saratoga._platform.redis.database import Database
from saratoga._platform.tasks import Tasks, run_all
from saratoga._players.rules import Player
from saratoga._races.dealer import Dealer
from saratoga._races.rules.games import check_known
from saratoga._races.rules.race import MAX_SEATS
from saratoga._races.solving.solver import Solver
from saratoga._tournaments.arena.heats import ArenaHeats
from saratoga._tournaments.arena.rules import ArenaTerms
from saratoga._tournaments.arena.store import ArenaEdit, ArenaStore

_AT_ONCE = 512
_PATIENCE_S = 8
_LINE_WAIT_S = 3  # With the shortest countdown, that leaves a second of five for all the rest.


class _Wish(NamedTuple):
    player: Player
    asked_at: int
    heat: asyncio.Future[str]


class _Unprepared(Exception):
    """This process lacks a deal of the game, or has yet to solve this one for the bots."""

    def __init__(self, game: str, deal: int | None = None) -> None:
        self.game, self.deal = game, deal


@dataclass
class Door:
    _terms: ArenaTerms
    _database: Database
    _stored: ArenaStore
    _heats: ArenaHeats
    _dealer: Dealer
    _solver: Solver
    _tasks: Tasks

    def __post_init__(self) -> None:
        self._waiting: dict[str, _Wish] = {}
        self._drawn: dict[str, int] = {}  # By game: a number that is in no round yet.
        self._solved: tuple[str, int] | None = None

    async def enter(self, player: Player) -> str:
        if not self._waiting:
            self._tasks.start(self._serve())
        if player.id not in self._waiting:
            heat = asyncio.get_running_loop().create_future()
            self._waiting[player.id] = _Wish(player, self._database.estimated_now(), heat)
        heat = self._waiting[player.id].heat
        await asyncio.wait([heat], timeout=_PATIENCE_S)
        if not heat.done():
            raise Unavailable("The cards are still being shuffled. Try again in a moment.")
        return heat.result()

    async def _serve(self) -> None:
        while wishes := list(islice(self._waiting.values(), _AT_ONCE)):
            try:
                for player_id, heat_id in (await self._seat(wishes)).items():
                    self._waiting.pop(player_id).heat.set_result(heat_id)
            except Exception as error:  # noqa: BLE001 - It is raised to whoever waits.
                for wish in wishes:
                    self._waiting.pop(wish.player.id).heat.set_exception(error)
                    wish.heat.exception()  # Marks it as retrieved, in case nobody is waiting.

    async def _seat(self, wishes: list[_Wish]) -> dict[str, str]:
        """Each player's heat. Anyone who is left out must be tried again."""
        groups: dict[tuple[int, str], list[Player]] = defaultdict(list)
        drawn = dict(self._drawn)
        try:
            edit = await self._stored.update(partial(self._assign, wishes, drawn, groups))
        except _Unprepared as needed:
            await self._prepare(needed.game, needed.deal)
            return {}
        finally:
            # Used or not: after a lost reply, nobody knows whether it has been dealt.
            for game in drawn:
                del self._drawn[game]
        rounds = {round_.id: round_ for round_ in edit.schedule.rounds}
        heats = await run_all(
            self._heats.seat(rounds[number], heat_id, players, edit.now)
            for (number, heat_id), players in groups.items()
        )
        seated = {}
        for heat, ((number, _), players) in zip(heats, groups.items(), strict=True):
            for player in players:
                if heat.find_seat(player.id):
                    seated[player.id] = heat.id
                else:
                    await self._stored.update(partial(self._release, number, heat.id, player))
        return seated

    async def _prepare(self, game: str, deal: int | None) -> None:
        """Before anyone is given a start, so that no countdown runs out meanwhile."""
        if deal is None:
            deal = self._drawn[game] = await self._dealer.spare(game, self._solver.short)
        await self._heats.line(game, deal, _LINE_WAIT_S)
        self._solved = game, deal

    async def _assign(
        self,
        wishes: list[_Wish],
        drawn: dict[str, int],
        groups: dict[tuple[int, str], list[Player]],
        edit: ArenaEdit,
    ) -> None:
        """Fills `groups` with the players of each round and heat."""
        schedule, players = edit.schedule, {wish.player.id: wish.player for wish in wishes}
        check_known(*(round_.game for round_ in schedule.rounds))
        groups.clear()
        for round_ in schedule.unfinished(edit.now):
            for player_id, heat_id in (await self._stored.heats_of(round_.id, players)).items():
                groups[round_.id, heat_id].append(players.pop(player_id))
        if not players:
            return
        starts_at = self._terms.start_for(wishes[0].asked_at, edit.now)
        if (open_ := schedule.admitting(starts_at)) is None:
            if (game := self._terms.game_of(schedule.next_number)) not in drawn:
                raise _Unprepared(game)
            open_ = schedule.add_round(self._terms, drawn[game], new_id(), starts_at, edit.now)
        elif self._solved != (open_.game, open_.deal):
            raise _Unprepared(open_.game, open_.deal)
        for player in players.values():
            heat_id = open_.seat(player, starts_at, edit.now)
            edit.set_seat(open_.id, player.id, heat_id)
            groups[open_.id, heat_id].append(player)

    async def _release(self, number: int, heat_id: str, player: Player, edit: ArenaEdit) -> None:
        """For someone whose heat was played without them, as a process died while seating them."""
        round_ = edit.schedule.find(number)
        if round_ and await self._stored.heats_of(number, [player.id]) == {player.id: heat_id}:
            edit.drop_seat(number, player.id)
            round_.players -= not player.bot
            round_.in_last_heat = MAX_SEATS  # So that they get a new heat.
