"""Makes restored ratings count each match that the backup holds as decided once, and no other.

Skills are backed up before the races, and receipts after them. So a skill may lack a match or a
refund, whose receipt then has the step to take; and a receipt may be ahead of its race.
"""

from collections import defaultdict
from collections.abc import Container
from typing import NamedTuple

from saratoga._matches.rules import Skill, without
from saratoga._matches.store.ratings import RatingStore
from saratoga._matches.store.receipts import Receipt, Receipts
from saratoga._platform.deadlines import Deadlines
from saratoga._platform.redis import codec
from saratoga._platform.redis.database import Database, Transaction
from saratoga._platform.redis.keys import in_bucket
from saratoga._platform.tasks import run_all
from saratoga._players.store.players import Players
from saratoga._races.rules.race import Race
from saratoga._races.store import keys as race_keys
from saratoga._races.store.races import race_json

_AT_ONCE = 200


class _Step(NamedTuple):
    before: Skill
    after: Skill

    def is_due(self, skill: Skill) -> bool:
        """Formats before 4 have no serials, so there a step can only follow from its start."""
        return self.after.serial > skill.serial or self.before == skill

    def taken_from(self, skill: Skill) -> Skill:
        """The receipt of the step before may have been read too early to have that step."""
        if self.before == skill:
            return self.after
        fields = zip(skill, self.before, self.after, strict=True)
        moved = Skill._make(value + after - before for value, before, after in fields)
        return moved._replace(sigma=self.after.sigma, serial=self.after.serial)


class RatingMender:
    def __init__(self, database: Database, unfinished: Container[str]) -> None:
        self._database = database
        self._unfinished = unfinished
        self._ratings = RatingStore(database, Players(database, Deadlines(database)))
        self._receipts = Receipts(database)
        self._steps = defaultdict[tuple[str, str], set[_Step]](set)  # By game and player.

    async def run(self) -> None:
        async for batch in self._database.scan(in_bucket("*", "rated:*")):
            await run_all(map(self._read_receipt, set(batch)))
        rated = list(self._steps)
        for start in range(0, len(rated), _AT_ONCE):
            await run_all(self._catch_up(*each) for each in rated[start : start + _AT_ONCE])

    async def _read_receipt(self, key: str) -> None:
        game, race_id = key.split(":")[-2:]
        receipt = await self._receipts.expect(game, race_id, Transaction())
        if receipt is None:
            return
        if await self._is_ahead(race_id, receipt):
            await self._database.call("DEL", key)
            if race_id in self._unfinished:
                await self._take_back(game, receipt)
            return
        for player_id, skills in receipt.steps.items():
            self._steps[game, player_id].update(map(_Step, skills[::2], skills[1::2]))

    async def _is_ahead(self, race_id: str, receipt: Receipt) -> bool:
        """One that has outlived its race may still hold a refund."""
        text = await self._database.call("HGET", race_keys.race(race_id), "race")
        if text is None:
            return False
        race = codec.decode(race_json(text), Race)
        rulings = sum(seat.rulings for seat in race.seats)
        return race_id in self._unfinished or race.checking or receipt.rulings > rulings

    async def _take_back(self, game: str, receipt: Receipt) -> None:
        """Undoes an unfinished match, which a backup of format 2 may have in its skills."""
        for player_id, change in receipt.changes.items():
            skill = await self._skill(game, player_id)
            if step := receipt.steps.get(player_id):
                skill = step[0] if skill == step[1] else skill
            elif skill.rating == change.after != change.before:
                skill = without(change, skill)
            await self._set(game, player_id, skill)

    async def _catch_up(self, game: str, player_id: str) -> None:
        skill = await self._skill(game, player_id)
        steps = sorted(self._steps[game, player_id], key=lambda step: step.after.serial)
        while step := next((each for each in steps if each.is_due(skill)), None):
            steps.remove(step)
            skill = step.taken_from(skill)
        await self._set(game, player_id, skill)  # Even if it is the same: the top table may lag.

    async def _skill(self, game: str, player_id: str) -> Skill:
        return (await self._ratings.expect_skills(game, [player_id], Transaction()))[0]

    async def _set(self, game: str, player_id: str, skill: Skill) -> None:
        await self._ratings.set_skill(game, player_id, skill, transaction := Transaction())
        await self._database.commit(transaction)
