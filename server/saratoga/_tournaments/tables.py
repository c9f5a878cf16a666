"""Reading tournaments. A table is worked out once for each change, however many ask for it."""

import asyncio
import heapq
import time
from collections import OrderedDict

from msgspec.structs import asdict, replace

from saratoga._platform.tasks import Locks, run_all
from saratoga._players.rules import Player
from saratoga._players.wire import Account
from saratoga._races.rules.race import Seat
from saratoga._races.service import Races
from saratoga._tournaments.rounds import NoSuchTournament
from saratoga._tournaments.rules.standings import champions, next_field, standings
from saratoga._tournaments.rules.tournament import Field, Round
from saratoga._tournaments.store import TournamentEdit, TournamentStore
from saratoga._tournaments.wire import (
    Contender,
    LiveMessage,
    OwnRow,
    TournamentSummary,
    TournamentView,
    round_view,
    row_view,
    summary_fields,
)

_TABLES_KEPT = 200
_ARRIVALS = 64
_CHAMPIONS = 8
_CONTENDERS = 8
# While a crowd is joining, each rebuild serves everyone who asked during this rest.
_REST_S_A_ROW = 0.0002


class Table:
    def __init__(self, edit: TournamentEdit, field: Field, organisers: list[Player]) -> None:
        self.tournament = tournament = edit.tournament
        self.stamp = edit.stamp
        self.removed = set(tournament.removed)
        table, latest = standings(tournament, field), tournament.latest_round
        self.rows = [row_view(row, tournament) for row in table]
        self._rows_by_id = {row.player: row for row in self.rows}
        self._heats = (
            {o.id: latest.heats[o.heat] for o in field.outcomes[latest.id]} if latest else {}
        )
        titled = set(champions(tournament, table) or ())
        winners = [_account(row.player) for row in table if row.player.id in titled]
        arrivals = [] if latest else [_account(row.player) for row in table[: -_ARRIVALS - 1 : -1]]
        more_to_come = not tournament.over and tournament.rounds_spent < tournament.terms.rounds
        self.summary = summary_fields(tournament, len(table), winners[:_CHAMPIONS])
        self._view = TournamentView(
            **self.summary,
            organisers=list(map(_account, organisers)),
            paused=tournament.paused,
            next_round_at=None if latest and not latest.over else _due_at(edit),
            next_game=tournament.next_game if more_to_come else None,
            expires_at=tournament.expires_at,
            latest_round=round_view(latest, tournament) if latest else None,
            heats=latest.heats if latest else [],
            remaining=len(next_field(table)),
            arrivals=arrivals,
            standings=[],
        )

    def view(self, offset: int, limit: int) -> TournamentView:
        return replace(self._view, standings=self.rows[offset : offset + limit])

    def row_of(self, player_id: str | None) -> OwnRow | None:
        row = self._rows_by_id.get(player_id or "")
        return OwnRow(**asdict(row), race=self.heat_of(row.player)) if row else None

    def heat_of(self, player_id: str) -> str | None:
        return self._heats.get(player_id)

    def __contains__(self, player_id: str) -> bool:
        return player_id in self._rows_by_id


def _due_at(edit: TournamentEdit) -> int | None:
    tournament = edit.tournament
    return None if tournament.over or tournament.paused else tournament.next_round_at


def _account(player: Player) -> Account:
    return Account(player.id, player.name, player.tag)


class TournamentTables:
    def __init__(self, stored: TournamentStore, races: Races) -> None:
        self._stored = stored
        self._races = races
        self._building = Locks()
        self._tables: OrderedDict[str, tuple[float, Table]] = OrderedDict()

    async def get(self, edit: TournamentEdit) -> Table:
        """The table as of `edit` or later."""
        tournament_id, asked_at = edit.tournament.id, time.monotonic()
        async with self._building[tournament_id]:
            read_at, table = self._tables.get(tournament_id, (0, None))
            if table is not None:
                if table.stamp == edit.stamp or read_at > asked_at:
                    return table
                await asyncio.sleep(read_at + len(table.rows) * _REST_S_A_ROW - time.monotonic())
            read_at = time.monotonic()
            if (latest := await self._stored.read(tournament_id)) is None:
                raise NoSuchTournament
            organisers = await self._stored.in_good_standing(latest.tournament.organisers)
            table = Table(latest, await self._stored.field(latest), list(organisers.values()))
            self._tables.pop(tournament_id, None)
            self._tables[tournament_id] = read_at, table
            if len(self._tables) > _TABLES_KEPT:
                self._tables.popitem(last=False)
            return table

    async def summaries(self, tournament_ids: list[str]) -> list[TournamentSummary]:
        """Of those that exist."""
        edits = await run_all(map(self._stored.read, tournament_ids))
        return [await self.summary(edit) for edit in edits if edit]

    async def summary(self, edit: TournamentEdit) -> TournamentSummary:
        if edit.entrants:  # Only the table knows which of them are banned.
            return TournamentSummary(**(await self.get(edit)).summary)
        return TournamentSummary(**summary_fields(edit.tournament, 0, []))

    async def live(self, table: Table, round_: Round) -> LiveMessage:
        heats = await self._races.find_all(round_.heats)
        seats = [(seat, heat.id) for heat in heats for seat in heat.seats if seat.id in table]
        playing = [(seat, race) for seat, race in seats if seat.playing]
        cleared = [
            (seat, race) for seat, race in seats if seat.time_ms is not None and not seat.held
        ]
        leaders = heapq.nlargest(
            _CONTENDERS, playing, key=lambda at: (at[0].percent, at[0].home, at[0].move_count > 0)
        )
        finishers = heapq.nlargest(_CONTENDERS, cleared, key=lambda at: at[0].time_ms or 0)
        return LiveMessage(
            round_.id,
            len(seats),
            len(playing),
            len(cleared),
            [_contender(*at) for at in leaders],
            [_contender(*at) for at in finishers],
            sum(seat.move_count > 0 for seat, _ in seats),
            [seat.id for heat in heats for seat in heat.seats if seat.id not in table],
        )


def _contender(seat: Seat, race_id: str) -> Contender:
    progress = (seat.status, seat.home, seat.percent, seat.time_ms)
    return Contender(seat.id, seat.name, seat.tag, race_id, *progress)
