"""Makes restored ratings count each match that the backup holds as finished once, and no other.

Skills are backed up before the races and receipts after them. So a skill may lack a match that is
finished, whose receipt then has the step to take; and a receipt may be ahead of its race.
"""

from collections import defaultdict
from collections.abc import Container

from saratoga._matches.rules import Skill, without
from saratoga._matches.store.ratings import RatedMatch, RatingStore
from saratoga._platform.deadlines import Deadlines
from saratoga._platform.redis import codec
from saratoga._platform.redis.database import Database, Transaction
from saratoga._platform.redis.keys import in_bucket
from saratoga._platform.tasks import run_all
from saratoga._players.store.players import Players
from saratoga._races.rules.race import Race
from saratoga._races.store import keys
from saratoga._races.store.races import race_json

_AT_ONCE = 200


async def mend_ratings(database: Database, unfinished: Container[str]) -> None:
    mender = _Mender(database, unfinished)
    async for batch in database.scan(in_bucket("*", "rated:*")):
        await run_all(map(mender.read_receipt, set(batch)))
    rated = list(mender.steps)
    for start in range(0, len(rated), _AT_ONCE):
        await run_all(mender.catch_up(*each) for each in rated[start : start + _AT_ONCE])


class _Mender:
    def __init__(self, database: Database, unfinished: Container[str]) -> None:
        self._database = database
        self._unfinished = unfinished
        self._players = Players(database, Deadlines(database))
        self._ratings = RatingStore(database, self._players)
        # For each game and player, from a skill to the one that followed it.
        self.steps = defaultdict[tuple[str, str], dict[Skill, Skill]](dict)

    async def read_receipt(self, key: str) -> None:
        game, race_id = key.split(":")[-2:]
        receipt = await self._ratings.expect_rated(game, race_id, Transaction())
        text = await self._database.call("HGET", keys.race(race_id), "race")
        if receipt is None or text is None:
            return
        rulings = sum(seat.rulings for seat in codec.decode(race_json(text), Race).seats)
        if race_id not in self._unfinished and receipt.rulings <= rulings:
            for player_id, (before, after) in receipt.steps.items():
                self.steps[game, player_id][before] = after
            return
        await self._database.call("DEL", key)
        if race_id in self._unfinished:
            await self._take_back(game, receipt)

    async def _take_back(self, game: str, receipt: RatedMatch) -> None:
        """Undoes an unfinished match, which a backup of format 2 may have in its skills."""
        for player_id, change in receipt.changes.items():
            skill = await self._skill(game, player_id)
            if step := receipt.steps.get(player_id):
                skill = step[0] if skill == step[1] else skill
            elif skill.rating == change.after != change.before:
                skill = without(change, skill)
            await self._set(game, player_id, skill)

    async def catch_up(self, game: str, player_id: str) -> None:
        skill, steps = await self._skill(game, player_id), self.steps[game, player_id]
        while skill in steps:
            skill = steps.pop(skill)
        await self._set(game, player_id, skill)  # Even if it is the same: the top table may lag.

    async def _skill(self, game: str, player_id: str) -> Skill:
        return (await self._ratings.expect_skills(game, [player_id], Transaction()))[0]

    async def _set(self, game: str, player_id: str, skill: Skill) -> None:
        account, transaction = await self._players.account_state(player_id), Transaction()
        if account.exists:
            self._ratings.set_skill(game, player_id, skill, transaction, shown=account.good)
            await self._database.commit(transaction)
