"""Each player's skill at each game, and the top table."""

from msgspec import Struct

from saratoga._matches.rules import Skill
from saratoga._matches.store import keys
from saratoga._matches.wire import RatingEntry
from saratoga._platform.redis import codec
from saratoga._platform.redis.database import Database, Transaction
from saratoga._players.store.players import Players
from saratoga._races.rules.race import RatingChange
from saratoga_engine import GAMES

TOP_TABLE_SIZE = 100


class RatedMatch(Struct):
    rulings: int  # How many of the operator's rulings it reflects.
    changes: dict[str, RatingChange]
    # The skills before and after it was last written, by which a restore brings them up to date.
    steps: dict[str, tuple[Skill, Skill]] = {}


def _parse(stored: str | None) -> Skill:
    if stored is None:
        return Skill()
    mu, sigma, matches, *_ = stored.split()
    return Skill(float(mu), float(sigma), int(matches))


class RatingStore:
    """The `expect` methods read a value, and make the transaction depend on it."""

    def __init__(self, database: Database, players: Players) -> None:
        self._database = database
        self._players = players

    async def expect_skills(self, game: str, ids: list[str], to: Transaction) -> list[Skill]:
        stored = await self._database.call("HMGET", keys.skills(game), *ids)
        for player_id, text in zip(ids, stored, strict=True):
            to.expect(text, "HGET", keys.skills(game), player_id)
        return list(map(_parse, stored))

    async def expect_rated(self, game: str, race_id: str, to: Transaction) -> RatedMatch | None:
        stored = await self._database.call("GET", keys.rated(game, race_id))
        to.expect(stored, "GET", keys.rated(game, race_id))
        return codec.decode(stored, RatedMatch) if stored else None

    def set_rated(
        self, game: str, race_id: str, rated: RatedMatch, keep_ms: int, to: Transaction
    ) -> None:
        to.add("SET", keys.rated(game, race_id), codec.encode(rated), "PX", keep_ms)

    def set_skill(
        self, game: str, player_id: str, skill: Skill, to: Transaction, *, shown: bool
    ) -> None:
        if skill.matches > 0:
            to.add("HSET", keys.skills(game), player_id, " ".join(map(str, skill)))
        else:
            to.add("HDEL", keys.skills(game), player_id)
        if skill.matches > 0 and shown:
            to.add("ZADD", keys.top(game), skill.mu, player_id)
        else:
            to.add("ZREM", keys.top(game), player_id)

    async def of(self, player_id: str) -> dict[str, Skill]:
        stored = await self._database.calls([("HGET", keys.skills(g), player_id) for g in GAMES])
        return {game: _parse(text) for game, text in zip(GAMES, stored, strict=True) if text}

    async def top(self, game: str) -> list[RatingEntry]:
        player_ids = await self._database.call("ZREVRANGE", keys.top(game), 0, TOP_TABLE_SIZE - 1)
        return await self._entries(game, player_ids, first_rank=1)

    async def entry_of(self, game: str, player_id: str) -> RatingEntry | None:
        index = await self._database.call("ZREVRANK", keys.top(game), player_id)
        return None if index is None else (await self._entries(game, [player_id], index + 1))[0]

    async def _entries(self, game: str, ids: list[str], first_rank: int) -> list[RatingEntry]:
        players = await self._players.look_up(ids)
        stored = await self._database.call("HMGET", keys.skills(game), *ids) if ids else []
        return [
            RatingEntry(rank, player.id, player.name, player.tag, skill.rating, skill.matches)
            for rank, (player, skill) in enumerate(
                zip(players, map(_parse, stored), strict=True), first_rank
            )
        ]
