"""Carries each quick match to the ratings, once."""

from dataclasses import dataclass

from saratoga._matches.rules import skills_after, without
from saratoga._matches.store.ratings import RatedMatch, RatingStore
from saratoga._platform.days import DAY_MS
from saratoga._platform.redis.database import Database, Transaction
from saratoga._platform.redis.fences import fenced
from saratoga._platform.tasks import run_all, until_committed
from saratoga._players.rules import AccountChanged
from saratoga._players.store.players import Players
from saratoga._races.rules.race import Event, Race, RatingChange
from saratoga._races.rules.secrecy import Retention
from saratoga_engine import GAMES

# A match's receipt stops it from being rated twice, so it must outlast the race and its events.
_RECEIPT_MARGIN_MS = 7 * DAY_MS


@dataclass
class Rater:
    _database: Database
    _players: Players
    _ratings: RatingStore
    _retention: Retention

    async def rate(self, race: Race, event: Event) -> None:
        rulings = sum(seat.rulings for seat in race.seats)
        # A match migrated from format 1 has no receipt: its changes are stored in its seats.
        carried = {seat.id: seat.rating for seat in race.seats if seat.rating}

        async def attempt() -> bool:
            transaction = await fenced(self._database, race.game)
            receipt = await self._ratings.expect_rated(race.game, race.id, transaction)
            if receipt is None or receipt.rulings < rulings:
                applied, receipt = receipt.changes if receipt else carried, RatedMatch(rulings, {})
                await self._change(race, applied, receipt, transaction)
                life_ms = self._retention.usual_ms + _RECEIPT_MARGIN_MS
                self._ratings.set_rated(race.game, race.id, receipt, life_ms, transaction)
                if not await self._database.commit(transaction):
                    return False
            for seat in race.seats:
                seat.rating = receipt.changes.get(seat.id)
            return True

        await until_committed(attempt)
        await run_all(self._players.keep(seat.id) for seat in race.seats if seat.rating)

    async def _change(
        self, race: Race, applied: dict[str, RatingChange], receipt: RatedMatch, to: Transaction
    ) -> None:
        """Rates the match, or takes back what was applied if it no longer counts."""
        ratings, counts = self._ratings, not any(seat.held for seat in race.seats)
        before = await ratings.expect_skills(race.game, [seat.id for seat in race.seats], to)
        changes = receipt.changes
        for seat, old, new in zip(race.seats, before, skills_after(race, before), strict=True):
            account = await self._players.account_state(seat.id)
            if seat.id in applied and counts:
                changes[seat.id] = applied[seat.id]
            elif seat.id in applied and account.exists:
                undone = without(applied[seat.id], old)
                ratings.set_skill(race.game, seat.id, undone, to, shown=account.good)
                receipt.steps[seat.id] = old, undone
            elif counts and account.good:
                ratings.set_skill(race.game, seat.id, new, to, shown=True)
                changes[seat.id] = RatingChange(old.rating, new.rating, new.mu - old.mu)
                receipt.steps[seat.id] = old, new

    async def follow_account(self, change: AccountChanged) -> None:
        await run_all(self._update_row(change.player_id, game) for game in GAMES)

    async def _update_row(self, player_id: str, game: str) -> None:
        """Hides, shows or erases the player's rating, according to their account."""

        async def attempt() -> bool:
            transaction = await fenced(self._database, game, moderating=True)
            account = await self._players.account_state(player_id)
            [skill] = await self._ratings.expect_skills(game, [player_id], transaction)
            skill = skill if account.exists else skill._replace(matches=0)
            self._ratings.set_skill(game, player_id, skill, transaction, shown=account.good)
            return await self._database.commit(transaction)

        await until_committed(attempt)
