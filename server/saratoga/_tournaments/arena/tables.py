"""Today's table and the last round's result, as they are shown."""

import asyncio
from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

from msgspec.structs import replace

from saratoga._platform.days import day_of
from saratoga._players.store.players import Players
from saratoga._races.rules.games import goal_of
from saratoga._races.rules.places import shared_ranks
from saratoga._tournaments.arena import wire
from saratoga._tournaments.arena.rules import RoundResult
from saratoga._tournaments.arena.store import ArenaEdit, ArenaStore
from saratoga._tournaments.rules.standings import points_for
from saratoga._tournaments.store import TournamentStore

_ROWS = 50
_RESULTS = 10
NOBODY = wire.ArenaYouMessage(None, None)


class Table(NamedTuple):
    version: object
    view: wire.ArenaTableMessage
    results: dict[str, wire.ArenaResult]  # Without names, best first.


@dataclass
class ArenaTables:
    _stored: ArenaStore
    _tournaments: TournamentStore
    _players: Players

    def __post_init__(self) -> None:
        self._table: Table | None = None
        self._building = asyncio.Lock()

    async def get(self, edit: ArenaEdit) -> Table:
        """Worked out once for each change."""
        schedule, day = edit.schedule, day_of(edit.now)
        version = day, schedule.scored_at, schedule.revision, await self._players.names_stamp()
        async with self._building:
            if self._table is None or self._table.version != version:
                self._table = await self._build(version, day, schedule.scored)
            return self._table

    async def _build(self, version: object, day: str, number: int) -> Table:
        leaders, total = await self._stored.leaders(day, _ROWS)
        result = await self._stored.result(number)
        view = wire.ArenaTableMessage(day, total, [], None)
        table = Table(version, view, _results(result) if result else {})
        best = list(table.results)[:_RESULTS]
        own = await self.own(table, {*leaders, *best})
        view.standings = [row for id_ in leaders if (row := own.get(id_, NOBODY).you)]
        if result:
            shown = [row for id_ in best if (row := own.get(id_, NOBODY).result)]
            view.last = wire.LastRound(
                number, result.game, result.ended_at, len(table.results), result.interrupted, shown
            )
        return table

    async def own(
        self, table: Table, player_ids: Collection[str]
    ) -> dict[str, wire.ArenaYouMessage]:
        """The rows of those who have any, and are neither banned nor deleted."""
        points = await self._stored.points_of(table.view.day, player_ids)
        ranks = await self._stored.ranks_of(table.view.day, set(points.values()))
        known = [id_ for id_ in player_ids if id_ in points or id_ in table.results]
        found = {}
        for id_, player in (await self._tournaments.in_good_standing(known)).items():
            found[id_] = own = wire.ArenaYouMessage(None, None)
            if id_ in points:
                own.you = wire.ArenaRow(
                    ranks[points[id_]], id_, player.name, player.tag, points[id_]
                )
            if id_ in table.results:
                own.result = replace(table.results[id_], name=player.name, tag=player.tag)
        return found


def _results(result: RoundResult) -> dict[str, wire.ArenaResult]:
    outcomes = sorted(result.outcomes, key=lambda outcome: outcome.merit)
    ranks = shared_ranks([outcome.merit for outcome in outcomes])
    goal = goal_of(result.game)
    return {
        o.id: wire.ArenaResult(
            rank, o.id, "", "", points, result.heats[o.heat], o.time_ms, o.home, goal, o.held
        )
        for o, rank, points in zip(outcomes, ranks, points_for(outcomes), strict=True)
    }
