"""What is shown of a tournament. Its table is worked out once for each change, and cached."""

import asyncio
import time
from collections.abc import Iterable
from typing import NamedTuple

import msgspec
from cachetools import LRUCache
from msgspec.structs import asdict, replace

from saratoga._platform.tasks import Locks, run_all
from saratoga._players.rules import Player
from saratoga._players.store.players import Players
from saratoga._players.wire import Account
from saratoga._races.service import Races
from saratoga._tournaments import wire
from saratoga._tournaments.handicaps import Handicaps
from saratoga._tournaments.live import live_view
from saratoga._tournaments.rounds import NoSuchTournament
from saratoga._tournaments.rules.standings import (
    earned_points,
    next_field,
    reviewed_heats,
    standings,
)
from saratoga._tournaments.rules.teams import team_standings
from saratoga._tournaments.rules.tournament import Field, Round, Tournament
from saratoga._tournaments.store import TournamentEdit, TournamentStore

_ROWS_KEPT = 50_000
_ROWS_OF_OVERHEAD = 50  # What a table counts for besides its rows.
_ARRIVALS = 64
_CHAMPIONS = 8
_HANDICAPS_KEPT_MS = 60_000
# The least time between rebuilds, so that one rebuild serves many joins of a crowd.
_REST_S_A_ROW = 0.0002


class Table:
    def __init__(
        self,
        edit: TournamentEdit,
        field: Field,
        organisers: Iterable[Player],
        champions: list[Account],
        handicaps: dict[str, int | None],
        club_generated_names: bool,
    ) -> None:
        self.tournament = tournament = edit.tournament
        self.removed = set(tournament.removed)
        table, latest = standings(tournament, field), tournament.latest_round
        self.rows = [
            wire.row_view(row, tournament, handicaps.get(row.player.id, row.handicap))
            for row in table
        ]
        self._rows_by_id = {row.player: row for row in self.rows}
        self._reviewed = reviewed_heats(tournament, field)
        seated = field.outcomes[latest.id] if latest else []
        self._heats = {o.id: latest.heats[o.heat] for o in seated if latest and o.seat == o.id}
        arrived = [] if latest else self.rows[: -_ARRIVALS - 1 : -1]
        more_to_come = not tournament.over and tournament.rounds_spent < tournament.terms.rounds
        stopped = tournament.over or tournament.paused or (latest and not latest.over)
        self._view = wire.TournamentView(
            **wire.summary_fields(tournament, len(table), champions),
            club_generated_names=club_generated_names,
            organisers=list(map(_account, organisers)),
            paused=tournament.paused,
            next_round_at=None if stopped else tournament.next_round_at,
            next_game=tournament.next_game if more_to_come else None,
            expires_at=tournament.expires_at,
            latest_round=msgspec.convert(latest, wire.RoundView, from_attributes=True)
            if latest
            else None,
            heats=latest.heats if latest else [],
            remaining=len(next_field(table)),
            arrivals=[wire.Arrival(row.player, row.name, row.tag, row.team) for row in arrived],
            champion_count=len(self._rows_by_id.keys() & (tournament.champions or ())),
            standings=[],
            team_standings=team_standings(tournament, field, table),
            voided=tournament.voids,
            corrections=self._corrections(field),
        )

    def _corrections(self, field: Field) -> list[wire.CorrectionView]:
        tournament = self.tournament
        shown = [each for each in tournament.corrections if not tournament.is_void(each.round)]
        earned = {n: earned_points(tournament, field, n) for n in {each.round for each in shown}}
        return [
            wire.CorrectionView(
                **asdict(each), name=row.name, tag=row.tag, was=earned[each.round].get(row.player)
            )
            for each in shown
            if (row := self._rows_by_id.get(each.player))
        ]

    def view(self, offset: int, limit: int) -> wire.TournamentView:
        return replace(self._view, standings=self.rows[offset : offset + limit])

    def row_of(self, player_id: str | None) -> wire.OwnRow | None:
        if (row := self._rows_by_id.get(player_id or "")) is None:
            return None
        heat, reviewed = self._heats.get(row.player), self._reviewed.get(row.player)
        return wire.OwnRow(**asdict(row), race=heat, reviewed_race=reviewed)

    def __contains__(self, player_id: str) -> bool:
        return player_id in self._rows_by_id


class _Version(NamedTuple):
    stamp: str | None
    names_stamp: object  # A rename changes the stamps only of tournaments that are not over.
    club_generated_names: bool
    handicaps_of: int  # They follow the club's other evenings, which change no stamp of this one.


class _Cached(NamedTuple):
    table: Table
    version: _Version
    read_at: float


def _account(player: Player) -> Account:
    return Account(player.id, player.name, player.tag)


class TournamentTables:
    def __init__(
        self, stored: TournamentStore, players: Players, races: Races, handicaps: Handicaps
    ) -> None:
        self._stored = stored
        self._handicaps = handicaps
        self._players = players
        self._races = races
        self._building = Locks()
        self._tables: LRUCache[str, _Cached] = LRUCache(
            _ROWS_KEPT, lambda cached: _ROWS_OF_OVERHEAD + len(cached.table.rows)
        )

    async def get(self, edit: TournamentEdit) -> Table:
        """The table as of `edit` or later."""
        tournament_id, asked_at = edit.tournament.id, time.monotonic()
        version = await self._version(edit)
        async with self._building[tournament_id]:
            if cached := self._tables.get(tournament_id):
                if cached.version == version or cached.read_at > asked_at:
                    return cached.table
                rest_s = len(cached.table.rows) * _REST_S_A_ROW
                await asyncio.sleep(cached.read_at + rest_s - time.monotonic())
            read_at = time.monotonic()
            if (latest := await self._stored.read(tournament_id)) is None:
                raise NoSuchTournament
            version = await self._version(latest)
            table = await self._build(latest, version.club_generated_names)
            self._tables[tournament_id] = _Cached(table, version, read_at)
            return table

    async def _build(self, edit: TournamentEdit, club_generated_names: bool) -> Table:
        tournament, field = edit.tournament, await self._stored.field(edit)
        field.players.update((p.id, p) for p in await self._shown(tournament, field.players))
        organisers = await self._stored.in_good_standing(tournament.organisers)
        return Table(
            edit,
            field,
            await self._shown(tournament, organisers),
            await self._champions(edit),
            await self._coming_handicaps(tournament, field),
            club_generated_names,
        )

    async def _shown(self, tournament: Tournament, players: dict[str, Player]) -> list[Player]:
        terms = tournament.terms
        return await self._players.shown(
            list(players.values()), terms.club, generated=terms.generated_names
        )

    async def _coming_handicaps(
        self, tournament: Tournament, field: Field
    ) -> dict[str, int | None]:
        """For the round that is being played, or else the next. Empty once it is over."""
        if tournament.over:
            return {}
        shown: dict[str, int | None] = dict.fromkeys(field.players)
        if round_ := tournament.open_round:
            shown.update((each.id, each.handicap) for each in field.outcomes[round_.id])
        elif tournament.awaits_handicaps:
            shown.update(await self._handicaps.of(tournament, field))
        return shown

    async def _version(self, edit: TournamentEdit) -> _Version:
        return _Version(
            edit.stamp,
            edit.tournament.over and await self._players.names_stamp(),
            await self._stored.club_wants_generated_names(edit.tournament),
            edit.now // _HANDICAPS_KEPT_MS if edit.tournament.awaits_handicaps else 0,
        )

    async def summaries(self, tournament_ids: list[str]) -> list[wire.TournamentSummary]:
        """Of those that exist."""
        edits = await self._stored.read_all(tournament_ids)
        return await run_all(map(self.summary, filter(None, edits.values())))

    async def summary(self, edit: TournamentEdit) -> wire.TournamentSummary:
        """It needs no table, so it costs the same for a field of any size."""
        champions = await self._champions(edit)
        return wire.TournamentSummary(
            **wire.summary_fields(edit.tournament, edit.entrants, champions)
        )

    async def _champions(self, edit: TournamentEdit) -> list[Account]:
        """The first few that are neither banned nor deleted. A whole field can tie."""
        tournament = edit.tournament
        ids, found = tournament.champions or [], dict[str, Player]()
        while ids and (wanted := _CHAMPIONS - len(found)):
            found |= await self._stored.in_good_standing(ids[:wanted])
            ids = ids[wanted:]
        return list(map(_account, await self._shown(tournament, found)))

    async def live(self, table: Table, round_: Round) -> wire.LiveMessage:
        heats = await self._races.find_all(round_.heats)
        live = live_view(round_.id, heats, lambda seat: seat.id in table)
        for contender in live.leaders + live.finishers:
            if row := table.row_of(contender.player):
                contender.team, contender.handicap = row.team, row.handicap
        return live
