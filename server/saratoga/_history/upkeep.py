"""Changes the rows of a history, and keeps its totals and the best times in step with them."""

from collections.abc import AsyncIterator, Callable
from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace

from saratoga._daily.store.results import Results
from saratoga._history.rules import Outcome, PastGame
from saratoga._history.store import Change, Ledger, PastGames
from saratoga._platform.redis.database import Database, Transaction
from saratoga._platform.redis.keys import owned_by
from saratoga._platform.tasks import until_committed
from saratoga._players.store.players import BestTime, Players
from saratoga._races.rules.policies import Daily, DailyRetry, Heat
from saratoga._races.rules.race import Race
from saratoga._races.service import Races

_RACES_AT_ONCE = 20

Amendment = Callable[[PastGame], PastGame]


@dataclass
class HistoryUpkeep:
    _database: Database
    _players: Players
    _results: Results
    _races: Races
    _games: PastGames

    async def change(
        self, ledger: Ledger, changes: list[Change], outcomes: dict[str, Outcome] | None = None
    ) -> Transaction:
        for old, new in changes:
            if old:
                ledger.totals.remove(old.game)
            if new:
                ledger.totals.add(new)
        if not any(old and _alters_records(old.game, new) for old, new in changes):
            return self._games.write(ledger, changes, outcomes or {})
        replaced = {old.game.race for old, _ in changes if old}
        rows = await self._games.rows(ledger.player_id)
        games = [g for g, _ in rows if g.game == ledger.game and g.race not in replaced]
        games += [new for _, new in changes if new]
        ledger.totals.find_bests(games)
        transaction = self._games.write(ledger, changes, outcomes or {})
        await self._mend_best_time(transaction, ledger, games)
        return transaction

    async def _mend_best_time(
        self, transaction: Transaction, ledger: Ledger, games: list[PastGame]
    ) -> None:
        """One that is older than the history stands until it is beaten."""
        players = self._players
        stored = await players.best_time(ledger.player_id, ledger.game)
        times = [BestTime(g.record_ms, g.race) for g in games if g.record_ms is not None]
        if stored and not any(game.race == stored.race for game in games):
            times.append(stored)
        best = min(times, key=lambda each: each.time_ms, default=None)
        players.replace_best_time(transaction, ledger.player_id, ledger.game, best, stored)

    async def _amend(self, player_id: str, games: set[str], amend: Amendment) -> None:
        async def attempt(game: str) -> bool:
            ledger = await self._games.ledger(player_id, game)
            rows = [row for row in await self._games.rows(player_id) if row.game.game == game]
            changes: list[Change] = [(r, new) for r in rows if (new := amend(r.game)) != r.game]
            if not changes or await self._database.commit(await self.change(ledger, changes)):
                return True
            return not (await self._players.account_state(player_id)).exists

        for game in games:
            await until_committed(partial(attempt, game))

    async def follow_rulings(self, player_id: str) -> None:
        """A daily's result can be ruled on after its race has expired, and so with no event."""
        ruled = {r.race: r for r in await self._results.all_of(player_id) if r.rulings}

        def amend(game: PastGame) -> PastGame:
            result = ruled.get(game.race)
            if result is None or result.rulings <= game.rulings:
                return game
            won = result.counts_as_win
            return replace(game, won=won, held=not won, rulings=result.rulings)

        await self._amend(player_id, {result.game for result in ruled.values()}, amend)

    async def mend_old_rows(self, player_id: str) -> None:
        """Rows of the first release do not say whether they are a club's. This errs towards yes.

        It also writes again those that the calendar, or a struck best time, must follow from.
        """
        old = [game for game, _ in await self._games.rows(player_id) if game.club is None]
        if not old:
            return
        unlisted = [game for game in old if not game.public]
        known = {
            r.id: r.club is not None async for r in self.races_among([g.race for g in unlisted])
        }
        # Of races that have expired: only a club's daily is unlisted, and any heat may be a club's.
        dailies = [game for game in unlisted if game.kind == Daily.kind]
        member = bool(
            dailies
            or any(known.values())
            or await self._database.call("EXISTS", owned_by(player_id, "clubs-of"))
        )
        heats = [g for g in unlisted if g.kind == Heat.kind and known.get(g.race, member)]
        club_deals = {(game.game, game.deal) for game in dailies + heats}

        def amend(game: PastGame) -> PastGame:
            club = known.get(game.race, not game.public and (game.game, game.deal) in club_deals)
            due = game.club is None and (club or game.held or game.kind == DailyRetry.kind)
            return replace(game, club=club) if due else game

        await self._amend(player_id, {game.game for game in old if amend(game) != game}, amend)

    async def races_among(self, race_ids: list[str]) -> AsyncIterator[Race]:
        """Those that still exist, a few at a time so that other work runs in between."""
        for start in range(0, len(race_ids), _RACES_AT_ONCE):
            for race in await self._races.find_all(race_ids[start : start + _RACES_AT_ONCE]):
                yield race


def _alters_records(old: PastGame, new: PastGame | None) -> bool:
    if old.time_ms is None:
        return False
    return new is None or (old.record_ms, old.club) != (new.record_ms, new.club)
