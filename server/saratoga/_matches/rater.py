"""Carries each quick match to the ratings once, and has them follow rulings and bans.

A banned player's matches count for none of their opponents. Victims so get their points back, and
accomplices lose what they were given, since a thrown match cannot be told from a lost one.
"""

from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass

from saratoga._matches.rules import played, with_refund, without
from saratoga._matches.store.ratings import RatingStore
from saratoga._matches.store.receipts import Receipt, Receipts
from saratoga._platform.days import DAY_MS
from saratoga._platform.errors import NoSuchRace
from saratoga._platform.ids import is_id
from saratoga._platform.redis.database import Database, Transaction
from saratoga._platform.redis.fences import fenced
from saratoga._platform.redis.keys import fence
from saratoga._platform.tasks import run_all, until_committed
from saratoga._players.relations import Relations
from saratoga._players.rules import AccountChanged, AccountState
from saratoga._players.store import keys as player_keys
from saratoga._players.store.players import Players
from saratoga._races.rules.race import Event, Race
from saratoga._races.rules.seat import Limit
from saratoga._races.rules.secrecy import Retention
from saratoga._races.service import Races
from saratoga._races.store.races import Edit
from saratoga_engine import GAMES

# A match's receipt stops it from being rated twice, so it must outlast the race and its events.
_RECEIPT_MARGIN_MS = 7 * DAY_MS
_UNBAN_WITHIN_MS = 365 * DAY_MS  # Lifting a ban restores the points for so long.


@dataclass
class Rater:
    _database: Database
    _players: Players
    _relations: Relations
    _ratings: RatingStore
    _receipts: Receipts
    _races: Races
    _retention: Retention
    _limits_enforced: bool

    def __post_init__(self) -> None:
        self._usual_ms = self._retention.usual_ms + _RECEIPT_MARGIN_MS

    async def rate(self, race: Race, event: Event) -> None:
        await self._settle(race.game, race.id, race)
        await self._note_changes(race)
        await run_all(self._players.keep(seat.id) for seat in race.seats if seat.rating)

    async def _note_changes(self, race: Race) -> None:
        if receipt := await self._receipts.expect(race.game, race.id, Transaction()):
            for seat in race.seats:
                seat.rating = receipt.changes.get(seat.id)

    async def _settle(self, game: str, race_id: str, race: Race | None) -> None:
        """Makes the ratings agree with the players' accounts, and with the race if it is given."""
        rulings = sum(seat.rulings for seat in race.seats) if race else 0

        async def attempt() -> bool:
            transaction = await fenced(self._database, game)
            stored = await self._receipts.expect(game, race_id, transaction)
            news = race if stored is None or stored.rulings < rulings else None
            receipt = deepcopy(stored)
            if news:
                # A match migrated from format 1 has no receipt: its changes are in its seats.
                receipt = receipt or Receipt(0, {s.id: s.rating for s in news.seats if s.rating})
                receipt.rulings, receipt.limits = rulings, await self._limits(news, receipt.limits)
            if receipt is None:
                return True
            await self._change(game, receipt, news, transaction)
            if receipt == stored:
                return True
            keep_ms = max(self._usual_ms, _UNBAN_WITHIN_MS * bool(receipt.banned))
            self._receipts.put(game, race_id, receipt, keep_ms, transaction)
            return await self._database.commit(transaction)

        await until_committed(attempt)

    async def _limits(self, race: Race, known: dict[str, Limit | None]) -> dict[str, Limit | None]:
        """For each seat in order, why the match counts for little, if it does."""
        ids = [seat.id for seat in race.seats]
        limits: list[Limit | None] = [None, None]
        if self._limits_enforced:
            related: Limit | None = "related" if await self._relations.between(*ids) else None
            limits = [
                related if opponent.established else "new" if opponent.tag else "deleted"
                for opponent in reversed(race.seats)
            ]
        return dict(zip(ids, limits, strict=True)) | known

    async def _change(
        self, game: str, receipt: Receipt, race: Race | None, to: Transaction
    ) -> None:
        """Brings the receipt and the skills up to date together."""
        ids = list(receipt.limits)
        accounts = await run_all(map(self._players.account_state, ids))
        before = await self._ratings.expect_skills(game, ids, to)
        receipt.banned = [
            player_id
            for player_id, account in zip(ids, accounts, strict=True)
            if account.banned or (not account.exists and player_id in receipt.banned)
        ]
        for index, (player_id, account, old) in enumerate(zip(ids, accounts, before, strict=True)):
            change, limit = receipt.changes.get(player_id), receipt.limits[player_id]
            refunded = any(other != player_id for other in receipt.banned)
            if race and account.exists:
                self._list(race, player_id, account, to)
            if race and any(seat.held for seat in race.seats):
                if change is None:
                    continue
                new = without(receipt.changes.pop(player_id), old)
            elif race and account.exists and change is None:
                new, receipt.changes[player_id] = played(
                    race, index, before, limit, refunded=refunded
                )
            elif change and account.exists and change.refunded != refunded:
                new, receipt.changes[player_id] = with_refund(change, old, refunded=refunded)
            else:
                continue
            receipt.note_step(player_id, old, new := new._replace(serial=old.serial + 1))
            await self._ratings.set_skill(game, player_id, new, to)

    def _list(self, race: Race, player_id: str, account: AccountState, to: Transaction) -> None:
        """A banned player's older matches stay listed, for the day that the ban is lifted."""
        now = self._database.estimated_now()
        if not account.banned:
            self._receipts.drop_matches(race.game, player_id, now - self._usual_ms, to)
        self._receipts.add_match(race.game, player_id, race.id, now, to)

    async def follow_account(self, change: AccountChanged) -> None:
        async def note_changes(edit: Edit) -> None:
            await self._note_changes(edit.race)

        player_id, account = change
        # The fences first: a match that is rated from then on knows of the change by itself.
        # They are moved apart from the writes, or a crowd that becomes established would queue.
        await self._database.calls([("INCR", key) for key in set(map(fence, GAMES))])
        games = await self._ratings.of(player_id) if account.exists else GAMES
        await run_all(self._update_row(game, player_id) for game in games)
        unlisted = account.banned and not account.exists
        find = self._receipts.search_for if unlisted else self._receipts.matches_of
        for game, race_id in await find(player_id):
            await self._settle(game, race_id, None)
            with suppress(NoSuchRace):
                await self._races.update(race_id, note_changes)

    async def _update_row(self, game: str, player_id: str) -> None:
        """Hides, shows or erases the player's rating, according to their account."""

        async def attempt() -> bool:
            transaction = await fenced(self._database, game)
            [skill] = await self._ratings.expect_skills(game, [player_id], transaction)
            await self._ratings.set_skill(game, player_id, skill, transaction)
            return await self._database.commit(transaction)

        await until_committed(attempt)

    async def ban_deleted(self, player_id: str) -> bool:
        """Bans for good a cheat who has deleted their account. False if no match is remembered.

        The mark lasts only until `Accounts.carry_out` has run, which a deadline sees to.
        """
        if not is_id(player_id) or (await self._players.account_state(player_id)).exists:
            return False
        key, transaction = player_keys.player(player_id), Transaction()
        transaction.expect(0, "HEXISTS", key, "tag")
        transaction.add("HSET", key, "banned", 1)
        self._players.note_moderation(transaction, player_id, self._database.estimated_now())
        played_lately = bool(await self._receipts.search_for(player_id))
        return played_lately and await self._database.commit(transaction)
