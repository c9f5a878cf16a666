"""Carries each quick match to the ratings, once."""

from saratoga._app.races import Races
from saratoga._app.retention import Retention
from saratoga._base.tasks import run_all, until_committed
from saratoga._domain.days import DAY_MS
from saratoga._domain.policies import policy_of
from saratoga._domain.race import Event, EventType, Race, RatingChange
from saratoga._domain.rating import skills_after, without
from saratoga._store import Store
from saratoga._store.driver.database import Transaction
from saratoga._store.fences import fenced
from saratoga._store.ratings import RatedMatch

# A ruling can come for as long as the race is kept, and its event can be delivered late.
_RECEIPT_MARGIN_MS = 7 * DAY_MS


class Rater:
    def __init__(self, store: Store, races: Races, retention: Retention) -> None:
        self._store = store
        self._receipt_life_ms = retention.usual_ms + _RECEIPT_MARGIN_MS
        for event_type in (EventType.ENDED, EventType.RULED):
            races.on(event_type, self._rate, when=lambda race: policy_of(race).rated)

    async def _rate(self, race: Race, event: Event) -> None:
        store, rulings = self._store, sum(seat.rulings for seat in race.seats)
        # A match of format 1 has no receipt, and carries its changes itself.
        carried = {seat.id: seat.rating for seat in race.seats if seat.rating}

        async def attempt() -> bool:
            transaction = await fenced(store.database, race.game)
            receipt = await store.ratings.expect_rated(race.game, race.id, transaction)
            if receipt is None or receipt.rulings < rulings:
                applied, receipt = receipt.changes if receipt else carried, RatedMatch(rulings, {})
                await self._change(race, applied, receipt, transaction)
                life_ms = self._receipt_life_ms
                store.ratings.set_rated(race.game, race.id, receipt, life_ms, transaction)
                if not await store.database.commit(transaction):
                    return False
            for seat in race.seats:
                seat.rating = receipt.changes.get(seat.id)
            return True

        await until_committed(attempt)
        await run_all(store.players.keep(seat.id) for seat in race.seats if seat.rating)

    async def _change(
        self, race: Race, applied: dict[str, RatingChange], receipt: RatedMatch, to: Transaction
    ) -> None:
        """Rates the match, or takes back what was applied if it no longer counts."""
        ratings, counts = self._store.ratings, not any(seat.held for seat in race.seats)
        before = await ratings.expect_skills(race.game, [seat.id for seat in race.seats], to)
        changes = receipt.changes
        for seat, old, new in zip(race.seats, before, skills_after(race, before), strict=True):
            standing = await self._store.players.standing(seat.id)
            if seat.id in applied and counts:
                changes[seat.id] = applied[seat.id]
            elif seat.id in applied and standing.exists:
                undone = without(applied[seat.id], old)
                ratings.set_skill(race.game, seat.id, undone, to, shown=standing.good)
                receipt.steps[seat.id] = old, undone
            elif counts and standing.good:
                ratings.set_skill(race.game, seat.id, new, to, shown=True)
                changes[seat.id] = RatingChange(old.rating, new.rating, new.mu - old.mu)
                receipt.steps[seat.id] = old, new

    async def update_row(self, player_id: str, game: str) -> None:
        """Makes the table agree with the player's standing, after an act of moderation."""
        store = self._store

        async def attempt() -> bool:
            transaction = await fenced(store.database, game, moderating=True)
            standing = await store.players.standing(player_id)
            [skill] = await store.ratings.expect_skills(game, [player_id], transaction)
            skill = skill if standing.exists else skill._replace(matches=0)
            store.ratings.set_skill(game, player_id, skill, transaction, shown=standing.good)
            return await store.database.commit(transaction)

        await until_committed(attempt)
