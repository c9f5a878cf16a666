"""An account is established once it has finished real games on three different UTC days."""

from dataclasses import dataclass

from saratoga._history.rules import PastGame, counts_as_played
from saratoga._platform.days import DAY_MS
from saratoga._platform.redis.database import Database, Transaction
from saratoga._platform.tasks import until_committed
from saratoga._players.store import keys
from saratoga._players.store.players import Players
from saratoga._races.rules.race import Event, Race
from saratoga._races.rules.seat import Seat

_DAYS_NEEDED = 3
_REAL_MOVES, _REAL_MS = 20, 30_000
_DAYS = "real-days"  # In a newcomer's account: the numbers of the days that count so far.


def is_real(game: Seat | PastGame) -> bool:
    """A win, or an honest try: most deals are lost, and a loser must be able to settle in."""
    tried = game.move_count >= _REAL_MOVES and (game.ended_ms or 0) >= _REAL_MS
    return game.status == "won" or tried


@dataclass
class Standing:
    _database: Database
    _players: Players

    async def note_finished(self, race: Race, event: Event) -> None:
        seat = race.seat_of(event.player)
        if seat.established or not (counts_as_played(race, seat) and is_real(seat)):
            return
        assert race.starts_at is not None and seat.ended_ms is not None
        key = keys.player(seat.id)
        day = (race.starts_at + seat.offset_ms + seat.ended_ms) // DAY_MS

        async def attempt() -> bool:
            tag, done, stored = await self._database.call("HMGET", key, "tag", "established", _DAYS)
            days = set(map(int, (stored or "").split()))
            if done or not tag or day in days:
                return True
            transaction = self._players.transaction_for(seat.id)
            transaction.expect(stored, "HGET", key, _DAYS)
            transaction.expect(done, "HGET", key, "established")
            if self.set_days(transaction, seat.id, days | {day}):
                # The deadline has every table that shows the player follow, as after a ban.
                self._players.note_moderation(transaction, seat.id, self._database.estimated_now())
            return await self._database.commit(transaction)

        await until_committed(attempt)

    def set_days(self, transaction: Transaction, player_id: str, days: set[int]) -> bool:
        """True if they are enough. They are then forgotten."""
        key, enough = keys.player(player_id), len(days) >= _DAYS_NEEDED
        if enough:
            self._players.add_trait(transaction, player_id, "established")
            transaction.add("HDEL", key, _DAYS)
        elif days:
            transaction.add("HSET", key, _DAYS, " ".join(map(str, sorted(days))))
        return enough
