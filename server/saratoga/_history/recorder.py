"""Carries each finished game, and each change of an account, to the players' past games."""

from collections import defaultdict
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial

from saratoga._daily.store.results import Results
from saratoga._history import deals_met
from saratoga._history.ledger import Ledger
from saratoga._history.rules import PastGame, counts_as_played, outcomes
from saratoga._history.store import PastGames
from saratoga._platform.ids import is_id
from saratoga._platform.redis.database import Database
from saratoga._platform.tasks import run_all, until_committed
from saratoga._players.rules import AccountChanged
from saratoga._players.store import keys, lasting_keys
from saratoga._players.store.players import Players
from saratoga._races.rules.race import Event, Race, Seat


@dataclass
class GameRecorder:
    _database: Database
    _players: Players
    _results: Results

    async def note_started(self, race: Race, event: Event) -> None:
        assert race.starts_at is not None
        transactions = {seat.id: self._players.transaction_for(seat.id) for seat in race.people}
        for player_id, transaction in transactions.items():
            deals_met.add(transaction, player_id, race.game, race.deal, race.starts_at)
        await self._database.commit_each(*transactions.values())

    async def note_finished(self, race: Race, event: Event) -> None:
        await self._record(race, race.seat_of(event.player))

    async def note_settled(self, race: Race, event: Event) -> None:
        await run_all(self._record(race, seat) for seat in race.people)

    async def _record(self, race: Race, seat: Seat) -> None:
        if race.starts_at is None or not (race.interrupted or counts_as_played(race, seat)):
            return
        rivals = outcomes(race, seat) if race.over else {}
        reads = deals_met.reads(seat.id, race.game, race.deal, race.starts_at)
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
                await self._update(player_id, partial(Ledger.follow_ruling, result=result))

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
