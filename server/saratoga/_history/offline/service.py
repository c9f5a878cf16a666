"""Enters offline games in their player's history, each once.

A game's row, its totals and its receipt are in one hash, and are written together. No race is made
and no event is raised, so nothing that ranks or trusts a player ever hears of the game.
"""

import secrets
from dataclasses import dataclass

from msgspec.structs import replace

from saratoga._history import deals_met
from saratoga._history.offline import rules
from saratoga._history.offline.job import replay_games
from saratoga._history.offline.wire import Batch, OfflineGame, OfflineResult
from saratoga._history.recorder import Ledger
from saratoga._history.rules import PastGame
from saratoga._platform.errors import BadToken, Forbidden, Refusal
from saratoga._platform.redis.database import Database, Transaction
from saratoga._platform.tasks import until_committed
from saratoga._platform.wire import failure
from saratoga._players.rules import IDLE_ACCOUNT_MS
from saratoga._players.store import lasting_keys
from saratoga._players.store.players import Players
from saratoga._races.solving.solver import Solver
from saratoga._races.store.sittings import SittingStore

_SPREAD_MS = 1000


def _refused(refusal: Refusal) -> OfflineResult:
    return OfflineResult("refused", error=failure(refusal))


@dataclass
class OfflineEntries:
    _database: Database
    _players: Players
    _sittings: SittingStore
    _solver: Solver

    async def enter(self, player_id: str, batch: Batch) -> list[OfflineResult]:
        now = await self._database.now()
        results: dict[int, OfflineResult] = {}
        games: dict[int, OfflineGame] = {}
        for index, data in enumerate(batch.games):
            try:
                games[index] = rules.read_game(bytes(data))
            except Refusal as refusal:
                results[index] = _refused(refusal)
        lines = ((g.game, g.deal, tuple(move for _, move in g.log)) for g in games.values())
        replays = await self._solver.short.run(player_id, replay_games, *lines)
        rows: dict[int, PastGame] = {}
        for (index, game), replayed in zip(games.items(), replays, strict=True):
            try:
                started_at = rules.start_of(game, batch.sent_at, now)
                rows[index] = rules.past_game(player_id, game, replayed, started_at)
            except Refusal as refusal:
                results[index] = _refused(refusal)

        async def attempt() -> bool:
            ledger = Ledger(self._database, self._players, player_id)
            transaction = self._players.transaction_for(player_id)
            met = await deals_met.among(self._database, player_id, rows.values())
            for index, row in sorted(rows.items(), key=lambda pair: pair[1].started_at):
                row = replace(row, repeated=(row.game, row.deal) in met)
                results[index] = await self._add(ledger, transaction, row, games[index].ended_at)
                met.add((row.game, row.deal))
            return await self._commit(ledger, transaction)

        await until_committed(attempt)
        # The device forgets a game once it is answered, so that must survive a failover.
        await self._database.replicate(lasting_keys.past_games(player_id))
        return [results[index] for index in sorted(results)]

    async def _add(
        self, ledger: Ledger, transaction: Transaction, row: PastGame, device_time: int
    ) -> OfflineResult:
        games = ledger.games
        match await games.take_receipt(row.race, device_time):
            case "known":
                return OfflineResult("known", row.race)
            case "forgotten":
                return _refused(Forbidden("That game is too old to be added to your history."))
        if await games.has_game_at(row.started_at):
            # A page can be split only between instants, and a broken clock gives all games one.
            row = replace(row, started_at=row.started_at - 1 - secrets.randbelow(_SPREAD_MS))
        await ledger.replace(None, row)
        await games.drop_oldest()
        deal = games.player_id, row.game, row.deal, row.started_at
        deals_met.add(transaction, *deal)
        self._sittings.note_met(transaction, *deal)
        return OfflineResult("entered", row.race)

    async def _commit(self, ledger: Ledger, transaction: Transaction) -> bool:
        players, player_id = self._players, ledger.games.player_id
        if not await ledger.write_in(transaction):
            return True
        await players.follow(transaction, player_id)
        players.renew(transaction, player_id, IDLE_ACCOUNT_MS)
        if await self._database.commit(transaction):
            return True
        if not (await players.account_state(player_id)).exists:
            raise BadToken
        return False
