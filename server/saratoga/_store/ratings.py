"""Each player's skill at each game, and the top table."""

from typing import Any

from saratoga._domain.race import Race, RatingChange
from saratoga._domain.rating import Skill, skills_after
from saratoga._store import keys
from saratoga._store.driver.database import Database, Transaction
from saratoga._store.players import Players
from saratoga_engine import GAMES

TOP_TABLE_SIZE = 100


def _parse(stored: str | None) -> Skill:
    if stored is None:
        return Skill()
    mu, sigma, matches = stored.split()
    return Skill(float(mu), float(sigma), int(matches))


class Ratings:
    def __init__(self, database: Database, players: Players) -> None:
        self._database = database
        self._players = players

    async def apply(self, race: Race, transaction: Transaction) -> None:
        """Rates a finished match. The change is noted in the race, so it is stored only once."""
        before = [await self._expect(race.game, seat.id, transaction) for seat in race.seats]
        for seat, old, new in zip(race.seats, before, skills_after(race, before), strict=True):
            if seat.rating is None and await self._write(race.game, seat.id, new, transaction):
                seat.rating = RatingChange(old.rating, new.rating, new.mu - old.mu)

    async def take_back(self, race: Race, transaction: Transaction) -> None:
        for seat in race.seats:
            if seat.rating is not None:
                skill = await self._expect(race.game, seat.id, transaction)
                undone = Skill(skill.mu - seat.rating.mu_gain, skill.sigma, skill.matches - 1)
                await self._write(race.game, seat.id, undone, transaction)
                seat.rating = None

    async def _expect(self, game: str, player_id: str, transaction: Transaction) -> Skill:
        stored = await self._database.call("HGET", keys.skills(game), player_id)
        transaction.expect(stored, "HGET", keys.skills(game), player_id)
        return _parse(stored)

    async def _write(self, game: str, player_id: str, skill: Skill, to: Transaction) -> bool:
        if not await self._players.expect_in_good_standing(player_id, to):
            return False
        if skill.matches > 0:
            to.add("HSET", keys.skills(game), player_id, " ".join(map(str, skill)))
            to.add("ZADD", keys.top(game), skill.mu, player_id)
            self._players.keep(player_id, to)
        else:
            to.add("HDEL", keys.skills(game), player_id)
            to.add("ZREM", keys.top(game), player_id)
        return True

    async def of(self, player_id: str) -> dict[str, Skill]:
        stored = await self._database.calls([("HGET", keys.skills(g), player_id) for g in GAMES])
        return {game: _parse(text) for game, text in zip(GAMES, stored, strict=True) if text}

    async def top(self, game: str) -> list[dict[str, Any]]:
        player_ids = await self._database.call("ZREVRANGE", keys.top(game), 0, TOP_TABLE_SIZE - 1)
        return await self._entries(game, player_ids, first_rank=1)

    async def entry_of(self, game: str, player_id: str) -> dict[str, Any] | None:
        index = await self._database.call("ZREVRANK", keys.top(game), player_id)
        return None if index is None else (await self._entries(game, [player_id], index + 1))[0]

    async def _entries(self, game: str, ids: list[str], first_rank: int) -> list[dict[str, Any]]:
        players = await self._players.look_up(ids)
        skills = map(
            _parse, await self._database.calls([("HGET", keys.skills(game), i) for i in ids])
        )
        return [
            {"rank": rank, "player": player.id, "name": player.name, "tag": player.tag}
            | {"rating": skill.rating, "matches": skill.matches}
            for rank, (player, skill) in enumerate(zip(players, skills, strict=True), first_rank)
        ]
