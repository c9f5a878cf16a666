"""What each recent match did to the ratings, so that it is done once and can be taken back."""

from msgspec import Struct

from saratoga._matches.rules import Skill
from saratoga._matches.store import keys
from saratoga._platform.redis import codec
from saratoga._platform.redis.database import Database, Transaction
from saratoga._platform.redis.keys import in_bucket, parts_of
from saratoga._races.rules.seat import Limit, RatingChange
from saratoga_engine import GAMES

_STEPS_KEPT = 4


class Receipt(Struct, omit_defaults=True):
    rulings: int  # How many of the moderators' rulings it reflects.
    changes: dict[str, RatingChange]
    # Each skill before and after the latest writes, by which a restore brings it up to date.
    steps: dict[str, list[Skill]] = {}
    # For each player, what the opponent was when the match was first rated or held.
    limits: dict[str, Limit | None] = {}
    banned: list[str] = []  # It outlasts their accounts.

    def note_step(self, player_id: str, old: Skill, new: Skill) -> None:
        self.steps[player_id] = [*self.steps.get(player_id, ()), old, new][-2 * _STEPS_KEPT :]


class Receipts:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def expect(self, game: str, race_id: str, to: Transaction) -> Receipt | None:
        """Reads it, and makes the transaction depend on it."""
        stored = await self._database.call("GET", keys.rated(game, race_id))
        to.expect(stored, "GET", keys.rated(game, race_id))
        return codec.decode(stored, Receipt) if stored else None

    def put(self, game: str, race_id: str, receipt: Receipt, keep_ms: int, to: Transaction) -> None:
        """Call it after `add_match`, as a player's list lasts as long as its receipts."""
        to.add("SET", keys.rated(game, race_id), codec.encode(receipt), "PX", keep_ms)
        for player_id in receipt.limits:
            to.add("PEXPIRE", keys.rated_of(game, player_id), keep_ms, "NX")
            to.add("PEXPIRE", keys.rated_of(game, player_id), keep_ms, "GT")

    def add_match(self, game: str, player_id: str, race_id: str, at: int, to: Transaction) -> None:
        to.add("ZADD", keys.rated_of(game, player_id), at, race_id)

    def drop_matches(self, game: str, player_id: str, until: int, to: Transaction) -> None:
        to.add("ZREMRANGEBYSCORE", keys.rated_of(game, player_id), 0, until)

    async def matches_of(self, player_id: str) -> set[tuple[str, str]]:
        """The game and the race of each. Some may have lost their receipts."""
        reads = [("ZRANGE", keys.rated_of(game, player_id), 0, -1) for game in GAMES]
        found = zip(GAMES, await self._database.calls(reads), strict=True)
        return {(game, race_id) for game, race_ids in found for race_id in race_ids}

    async def search_for(self, player_id: str) -> set[tuple[str, str]]:
        """`matches_of` for a deleted account, which has no list. It reads every receipt."""
        found = set()
        async for batch in self._database.scan(in_bucket("*", "rated:*")):
            texts = await self._database.calls([("GET", key) for key in batch])
            for key, text in zip(batch, texts, strict=True):
                if text and f'"{player_id}"' in text:
                    _, game, race_id = parts_of(key)
                    found.add((game, race_id))
        return found
