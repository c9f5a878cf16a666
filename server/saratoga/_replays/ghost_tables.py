"""The table of everyone who has raced a "beat my time" link."""

from dataclasses import dataclass

from saratoga._players.rules import AccountChanged
from saratoga._players.store.players import Players
from saratoga._races.rules.places import shared_ranks
from saratoga._races.rules.race import Event, Race
from saratoga._races.rules.seat import Seat
from saratoga._replays.store import GhostTableStore, Source, Try
from saratoga._replays.wire import GhostEntry, GhostLink, GhostLinks, GhostTable

_ROWS_SHOWN = 200


def _source_of(race: Race, seat: Seat) -> Source:
    """The original recording: for a ghost's seat, the game that the ghost replays."""
    return Source(seat.ghost_from or race.id, seat.ghost_of or seat.id)


def has_ghosts(race: Race) -> bool:
    return any(seat.ghost_from for seat in race.seats)


@dataclass
class GhostTables:
    _tables: GhostTableStore
    _players: Players
    _keep_ms: int

    async def add_try(self, race: Race, event: Event) -> None:
        seat = race.seat_of(event.player)
        attempt = Try(seat.id, seat.time_ms, seat.home, race.goal)
        for ghost in race.seats:
            if ghost.ghost_from and seat.move_count:
                source = _source_of(race, ghost)
                await self._tables.add(source, race.game, attempt, event.at, self._keep_ms)

    async def table(self, race: Race, seat: Seat) -> GhostTable:
        total, tries = await self._tables.best(_source_of(race, seat), race.goal, _ROWS_SHOWN)
        players = await self._players.look_up([attempt.player for attempt in tries])
        players = await self._players.shown(players, race.club, generated=race.generated_names)
        ranks = shared_ranks([attempt.score for attempt in tries])
        to_beat = Try(seat.id, seat.time_ms, seat.home, race.goal).score
        entries = [
            GhostEntry(rank, p.id, p.name, p.tag, best.time_ms, best.home, best.score < to_beat)
            for rank, p, best in zip(ranks, players, tries, strict=True)
        ]
        return GhostTable(race.goal, total, entries)

    async def links_of(self, player_id: str) -> GhostLinks:
        return GhostLinks([GhostLink(*link) for link in await self._tables.links(player_id)])

    async def follow_account(self, change: AccountChanged) -> None:
        player_id, account = change
        if account.good:
            await self._tables.restore_rows_of(player_id, self._keep_ms)
        else:
            await self._tables.withhold_rows_of(player_id, self._keep_ms)
        if not account.exists:
            await self._tables.erase(player_id)
