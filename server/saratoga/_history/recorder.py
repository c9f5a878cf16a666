"""Carries each finished game, and each change of an account, to the players' past games."""

from collections import Counter, defaultdict
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace

from saratoga._daily.rules import DailyResult
from saratoga._daily.store.results import Results
from saratoga._history import deals_met
from saratoga._history.rules import DELETED, MAX_RIVALS, PastGame, counts_as_played, outcomes
from saratoga._history.store import PastGames
from saratoga._platform.ids import is_id
from saratoga._platform.redis.database import Database, Transaction
from saratoga._platform.tasks import run_all, until_committed
from saratoga._players.rules import AccountChanged
from saratoga._players.store import keys, lasting_keys
from saratoga._players.store.players import BestTime, Players
from saratoga._races.rules.games import goal_of
from saratoga._races.rules.places import to_score
from saratoga._races.rules.policies import DailyRetry, policy_of
from saratoga._races.rules.race import Event, Race
from saratoga._races.rules.seat import Seat


class Ledger:
    """Changes one player's past games, and keeps their totals and best times in step.

    It serves one attempt: if the transaction fails, begin again with a new one.
    """

    def __init__(self, database: Database, players: Players, player_id: str) -> None:
        self.games = PastGames(database, player_id)
        self.stale_bests: set[str] = set()  # The games whose best times must be found again.
        self.account_expires_at: int | None = None  # Needed by a write that may be the first.
        self._players = players

    async def enter(self, race: Race, seat: Seat, *, repeated: bool) -> None:
        """Adds the seat's game, or replaces it after a place, verdict, ruling or outage."""
        totals = await self.games.totals(race.game)
        old = await self.games.find(race.id, race.began_at)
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
            counts = Counter(outcomes(race, seat, new.held_seats).items() if new.over else ())
            if old and old.over:
                counts.subtract(outcomes(race, seat, old.held_seats).items())
            await self.games.count_outcomes({each: n for each, n in counts.items() if n})

    async def follow_ruling(self, result: DailyResult) -> None:
        game = await self.games.find(result.race, result.finished_at - (result.time_ms or 0))
        if game and game.rulings < result.rulings:
            won = result.counts_as_win
            ruled = replace(game, won=won, held=not won, struck=not won, rulings=result.rulings)
            await self.replace(game, ruled)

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
                score = to_score(new.time_ms, new.home, goal_of(new.game))
                await self.games.offer_unranked(new.game, new.day, score)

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
        self._players.set_best_time(transaction, player_id, game, best, stored)


@dataclass
class GameRecorder:
    _database: Database
    _players: Players
    _results: Results

    async def note_started(self, race: Race, event: Event) -> None:
        players = self._players

        async def note_deal(player_id: str) -> bool:
            starts_at = race.seen_by(player_id).starts_at
            assert starts_at is not None
            transaction = players.transaction_for(player_id)
            deals_met.add(transaction, player_id, race.game, race.deal, starts_at)
            await players.follow(transaction, player_id)
            committed = await self._database.commit(transaction)
            return committed or not (await players.account_state(player_id)).exists

        dealt = [
            seat.id for seat in race.people if not seat.later and event.player in ("", seat.id)
        ]
        await run_all(until_committed(partial(note_deal, player_id)) for player_id in dealt)

    async def note_finished(self, race: Race, event: Event) -> None:
        await self._record(race, race.seat_of(event.player))

    async def note_settled(self, race: Race, event: Event) -> None:
        # In a crowd, a verdict or a ruling changes nobody else's rating or head to head.
        alone = event.player and len(race.people) > 1 + MAX_RIVALS
        seats = [race.seat_of(event.player)] if alone else race.people
        await run_all(self._record(race, seat) for seat in seats)

    async def note_best_time(self, race: Race, event: Event) -> None:
        players, seat = self._players, race.seat_of(event.player)
        # Not before its verdict: the time that it would replace may be older than any stored game.
        if seat.time_ms is None or not seat.may_set_records or race.rehearsal:
            return
        this = BestTime(seat.time_ms, race.id)

        async def note_time() -> bool:
            best = await players.best_time(seat.id, race.game)
            if best is not None and best.time_ms <= this.time_ms:
                seat.personal_best = best == this
                return True
            transaction = players.transaction_for(seat.id)
            transaction.expect(0, "HEXISTS", keys.player(seat.id), "banned")
            if policy_of(race).ranked:  # This event may be older than a strike.
                games = PastGames(self._database, seat.id)
                if (game := await games.find(race.id, race.began_at)) and game.held:
                    return True
                games.write_in(transaction)
            players.set_best_time(transaction, seat.id, race.game, this, best)
            seat.personal_best = await self._database.commit(transaction)
            return seat.personal_best or not (await players.account_state(seat.id)).good

        await until_committed(note_time)

    async def _record(self, race: Race, seat: Seat) -> None:
        race = race.seen_by(seat.id)
        seat = race.seat_of(seat.id)
        if race.starts_at is None or not (race.interrupted or counts_as_played(race, seat)):
            return
        rivals = outcomes(race, seat) if race.over else {}
        reads = deals_met.reads(seat.id, race.game, race.deal, race.began_at)
        reads.append(("PEXPIRETIME", keys.player(seat.id)))

        async def enter(ledger: Ledger) -> None:
            *met, expires_at = await ledger.games.preload(race.game, rivals, reads)
            ledger.account_expires_at = expires_at
            await ledger.enter(race, seat, repeated=deals_met.is_repeat(*met))

        await self._update(seat.id, enter)

    async def _update(self, player_id: str, change: Callable[[Ledger], Awaitable[None]]) -> None:
        """Does nothing if the account has been deleted."""

        async def attempt() -> bool:
            await change(ledger := Ledger(self._database, self._players, player_id))
            transaction = self._players.transaction_for(player_id)
            if not await ledger.write_in(transaction) or await self._database.commit(transaction):
                return True
            return not (await self._players.account_state(player_id)).exists

        await until_committed(attempt)

    async def follow_account(self, change: AccountChanged) -> None:
        player_id, account = change
        if not account.exists:
            await self._erase(player_id)
            return
        # A daily win can be ruled on after its race has expired, and so with no event.
        for result in await self._results.all_of(player_id):
            if result.rulings:
                follow = partial(Ledger.follow_ruling, result=result)
                await self._update(result.played_by or player_id, follow)

    async def _erase(self, player_id: str) -> None:
        games = PastGames(self._database, player_id)
        async for page in games.pages():
            shared = defaultdict[str, list[PastGame]](list)
            for game in page:
                for rival in filter(is_id, game.opponents):
                    shared[rival].append(game)
            await run_all(
                self._update(rival, partial(Ledger.forget, rival_id=player_id, shared=together))
                for rival, together in shared.items()
            )
        for rival in await games.rivals():  # Some were met in games that are no longer kept.
            await self._update(rival, partial(Ledger.forget, rival_id=player_id, shared=[]))
        own = (lasting_keys.past_games(player_id), lasting_keys.deals_met(player_id))
        await self._database.call("UNLINK", *own)
