"""Changes a player's past games, and keeps their totals and best times in step."""

from msgspec.structs import replace

from saratoga._daily.rules.results import DailyResult
from saratoga._history.rules import DELETED, PastGame, counts_as_played, outcomes
from saratoga._history.store import PastGames
from saratoga._platform.redis.database import Database, Transaction
from saratoga._players.store.players import BestTime, Players
from saratoga._races.rules.places import to_score
from saratoga._races.rules.policies import DailyRetry
from saratoga._races.rules.race import Race, Seat


class Ledger:
    """One attempt at a change. If its transaction fails, begin again with a new one."""

    def __init__(self, database: Database, players: Players, player_id: str) -> None:
        self.games = PastGames(database, player_id)
        self.stale_bests: set[str] = set()  # The games whose best times must be found again.
        self.account_expires_at: int | None = None  # Needed by a write that may be the first.
        self._players = players

    async def enter(self, race: Race, seat: Seat, *, repeated: bool) -> None:
        """Adds the seat's game, or replaces it once a place, a ruling or an outage has come."""
        assert race.starts_at is not None
        totals = await self.games.totals(race.game)
        old = await self.games.find(race.id, race.starts_at)
        if totals.withdrawn == race.id:
            return
        if not counts_as_played(race, seat):
            if old:
                totals.withdrawn = race.id
                await self.replace(old, None)
            return
        new = PastGame.of(race, seat, old.repeated if old else repeated)
        if old is None or old.version < new.version:
            await self.replace(old, new)
            await self.games.drop_oldest()
            if new.over and not (old and old.over):
                await self.games.count_outcomes(dict.fromkeys(outcomes(race, seat).items(), 1))

    async def follow_ruling(self, result: DailyResult) -> None:
        game = await self.games.find(result.race, result.finished_at - (result.time_ms or 0))
        if game and game.rulings < result.rulings:
            won = result.counts_as_win
            await self.replace(game, replace(game, won=won, held=not won, rulings=result.rulings))

    async def forget(self, rival_id: str, shared: list[PastGame]) -> None:
        """Takes a deleted account out of the head to head, and out of the `shared` games."""
        await self.games.forget_rival(rival_id)
        for theirs in shared:
            game = await self.games.find(theirs.race, theirs.started_at)
            if game and rival_id in game.opponents:
                left = tuple(DELETED if each == rival_id else each for each in game.opponents)
                await self.games.remove(game)
                await self.games.add(replace(game, opponents=left))

    async def replace(self, old: PastGame | None, new: PastGame | None) -> None:
        if old:
            (await self.games.totals(old.game)).remove(old)
            await self.games.remove(old)
            if old.time_ms and not (new and (old.record_ms, old.club) == (new.record_ms, new.club)):
                self.stale_bests.add(old.game)
        if new:
            (await self.games.totals(new.game)).add(new)
            await self.games.add(new)
            if new.day and new.kind == DailyRetry.kind and not new.club:
                await self.games.offer_unranked(new.game, new.day, to_score(new.time_ms, new.home))

    async def write_in(self, transaction: Transaction) -> bool:
        """False if nothing has changed."""
        for game in self.stale_bests:
            await self._find_bests(game, transaction)
        changed = self.games.write_in(transaction)
        if self.account_expires_at is not None:
            self._players.follow_expiry(transaction, self.games.player_id, self.account_expires_at)
        return changed

    async def _find_bests(self, game: str, transaction: Transaction) -> None:
        """A best time that is older than every stored game stands until it is beaten."""
        player_id = self.games.player_id
        played = [each async for page in self.games.pages() for each in page if each.game == game]
        (await self.games.totals(game)).find_bests(played)
        times = [BestTime(g.record_ms, g.race) for g in played if g.record_ms is not None]
        stored = await self._players.best_time(player_id, game)
        if stored and not any(each.race == stored.race for each in played):
            times.append(stored)
        best = min(times, key=lambda each: each.time_ms, default=None)
        self._players.replace_best_time(transaction, player_id, game, best, stored)
