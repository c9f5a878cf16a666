"""Each player's skill at each game, and the top table."""

import msgspec

from saratoga._matches.rules import Skill
from saratoga._matches.store import keys
from saratoga._matches.wire import RatingEntry
from saratoga._platform.redis.database import Database, Transaction
from saratoga._players.store.players import Players
from saratoga_engine import GAMES

TOP_TABLE_SIZE = 100
_BELOW_THE_CERTAIN = 10_000  # Taken from a provisional rating's score in the top table.


def _parse(stored: str | None) -> Skill:
    return msgspec.convert((stored or "").split()[: len(Skill._fields)], Skill, strict=False)


class RatingStore:
    def __init__(self, database: Database, players: Players) -> None:
        self._database = database
        self._players = players

    async def expect_skills(self, game: str, ids: list[str], to: Transaction) -> list[Skill]:
        """Reads them, and makes the transaction depend on them."""
        stored = await self._database.call("HMGET", keys.skills(game), *ids)
        for player_id, text in zip(ids, stored, strict=True):
            to.expect(text, "HGET", keys.skills(game), player_id)
        return list(map(_parse, stored))

    async def set_skill(self, game: str, player_id: str, skill: Skill, to: Transaction) -> None:
        """Shows, hides or erases it according to the account, so begin with `fenced`."""
        account = await self._players.account_state(player_id)
        [player] = await self._players.look_up([player_id])
        if account.exists and skill != Skill():
            to.add("HSET", keys.skills(game), player_id, " ".join(map(str, skill)))
        else:
            to.add("HDEL", keys.skills(game), player_id)
        if not account.exists:
            to.add("DEL", keys.rated_of(game, player_id))
        shown = account.good and skill.matches > 0
        score = skill.mean - _BELOW_THE_CERTAIN * skill.provisional
        for filtered, listed in ((False, shown), (True, shown and player.established)):
            top = keys.top(game, filtered)
            to.add(*(("ZADD", top, score, player_id) if listed else ("ZREM", top, player_id)))

    async def of(self, player_id: str) -> dict[str, Skill]:
        stored = await self._database.calls([("HGET", keys.skills(g), player_id) for g in GAMES])
        skills = zip(GAMES, map(_parse, stored), strict=True)
        return {game: skill for game, skill in skills if skill.matches}

    async def top(self, game: str, *, established: bool) -> list[RatingEntry]:
        key = keys.top(game, established)
        player_ids = await self._database.call("ZREVRANGE", key, 0, TOP_TABLE_SIZE - 1)
        return await self._entries(game, player_ids, first_rank=1)

    async def entry_of(self, game: str, player_id: str, *, established: bool) -> RatingEntry | None:
        """A newcomer who is left out still gets one, at the place that it would take."""
        key = keys.top(game, established)
        reads = [("ZSCORE", keys.top(game), player_id), ("ZREVRANK", key, player_id)]
        score, ahead = await self._database.calls(reads)
        if score is None:
            return None
        if ahead is None:
            ahead = await self._database.call("ZCOUNT", key, f"({score}", "+inf")
        return (await self._entries(game, [player_id], ahead + 1))[0]

    async def _entries(self, game: str, ids: list[str], first_rank: int) -> list[RatingEntry]:
        players = await self._players.look_up(ids)
        stored = await self._database.call("HMGET", keys.skills(game), *ids) if ids else []
        rows = enumerate(zip(players, map(_parse, stored), strict=True), first_rank)
        return [
            RatingEntry(
                rank, p.id, p.name, p.tag, p.established, s.rating, s.matches, s.provisional
            )
            for rank, (p, s) in rows
        ]
