"""Makes a store that has just been loaded agree with itself, and rids it of stale secrets.

It runs while no server may write. If nothing was going on during the backup, it finds little to do.
"""

from collections import defaultdict
from collections.abc import AsyncIterator, Container
from contextlib import suppress

from msgspec import DecodeError, json

from saratoga._daily.rules import board_name
from saratoga._daily.store import keys as daily_keys
from saratoga._matches.rules import Skill, without
from saratoga._matches.store.ratings import RatedMatch, RatingStore
from saratoga._platform import deadlines
from saratoga._platform.deadlines import Deadlines
from saratoga._platform.redis import codec
from saratoga._platform.redis.database import Database, Transaction
from saratoga._platform.redis.keys import BUCKETS, in_bucket
from saratoga._platform.tasks import run_all
from saratoga._players.store.players import Players
from saratoga._races.rules.policies import POLICIES, policy_of
from saratoga._races.rules.race import UNDEALT, Race
from saratoga._races.store import keys as race_keys
from saratoga._races.store import move_logs
from saratoga._races.store.races import race_json
from saratoga._races.store.uptime import Uptime
from saratoga._storage.migration import format_2
from saratoga._tournaments import store as tournaments

_AT_ONCE = 200


async def mend(database: Database) -> None:
    unfinished: dict[str, Race] = {}
    async for text in _stored(database, "race"):
        with suppress(DecodeError):  # One damaged race must not keep the whole site down.
            race = codec.decode(text := race_json(text), Race)
            if race.kind in POLICIES and not race.over:
                unfinished[race.id] = race
                await _mend_unfinished(database, race, text)
    async for text in _stored(database, "tournament"):
        with suppress(DecodeError):
            await _undraw(database, text)
    await _RatingMender(database, unfinished).run()
    await _mend_uptime(database, list(unfinished.values()))


async def _stored(database: Database, kind: str) -> AsyncIterator[str]:
    """The JSON of every owner of a kind, which is in the field of that name."""
    async for batch in database.scan(in_bucket("*", f"{kind}:*")):
        for text in await database.calls([("HGET", key, kind) for key in batch]):
            if text:
                yield text


async def _mend_unfinished(database: Database, race: Race, text: str) -> None:
    policy = policy_of(race)
    if policy.rated and race.state == "waiting" and race.deal != UNDEALT:
        race.deal = UNDEALT
        await database.call("HSET", race_keys.race(race.id), "race", codec.encode(race, over=text))
    if policy.on_leaderboard and race.day and race.seats:
        # A backup of format 2 may hold both a running attempt and its later result. Drop that.
        board = board_name(race.club or race.game, race.day)
        await database.call("HDEL", format_2.results_of(race.seats[0].id), board)
        await database.call("HDEL", daily_keys.result_index(race.id), race.id)
        for table in (daily_keys.leaderboard(board), daily_keys.non_winners(board)):
            cursor = None
            while cursor != "0":
                scan = ("ZSCAN", table, cursor or 0, "MATCH", f"* {race.id}", "COUNT", 1000)
                cursor, found = await database.call(*scan)
                await database.calls([("ZREM", table, row) for row in found[::2]])


async def _undraw(database: Database, text: str) -> None:
    """Takes back the next deal, as that round may have been played since the backup."""
    tournament = json.decode(text)  # Not as a struct, since it may be in an earlier format.
    if tournament.pop("next_deal", None) is not None and not tournament.get("ending"):
        id_, name = tournament["id"], tournaments.DEADLINE_KIND
        text = json.encode(tournament).decode()
        await database.call("HSET", tournaments.tournament_key(id_), "tournament", text)
        await database.call("ZADD", deadlines.key_for(id_), 0, deadlines.member(name, id_))


async def _mend_uptime(database: Database, unfinished: list[Race]) -> None:
    """Makes the time since the backup count as an outage, in one Redis or in a cluster."""
    uptime = Uptime(database)
    first = uptime.keys[0]
    record = await database.call("ZRANGE", first, 0, -1, "WITHSCORES")
    if not record and unfinished:  # The first release of format 2 recorded no uptime.
        last_seen = max([await _last_active_at(database, race) for race in unfinished])
        await uptime.mark((await uptime.read(first))._replace(now=last_seen))
        record = await database.call("ZRANGE", first, 0, -1, "WITHSCORES")
    for key in (in_bucket(bucket, "uptime") for bucket in range(BUCKETS)):
        if key not in uptime.keys:
            await database.call("DEL", key)
        elif record and not await database.call("EXISTS", key):
            await database.call("ZADD", key, *record[::-1])


async def _last_active_at(database: Database, race: Race) -> int:
    lines = await database.calls([("LINDEX", race_keys.log(race.id, s.id), -1) for s in race.seats])
    moves = [(race.starts_at or 0) + move_logs.parse_line(line).ms for line in lines if line]
    return max([race.attended_at, *moves])


class _RatingMender:
    """Makes the ratings count each match that the backup holds as finished once, and no other.

    Skills are backed up before the races, and receipts after them. So a skill may lack a finished
    match, whose receipt then has the step to take; and a receipt may be ahead of its race.
    """

    def __init__(self, database: Database, unfinished: Container[str]) -> None:
        self._database = database
        self._unfinished = unfinished
        self._players = Players(database, Deadlines(database))
        self._ratings = RatingStore(database, self._players)
        # For each game and player, from a skill to the one that followed it.
        self._steps = defaultdict[tuple[str, str], dict[Skill, Skill]](dict)

    async def run(self) -> None:
        async for batch in self._database.scan(in_bucket("*", "rated:*")):
            await run_all(map(self._read_receipt, set(batch)))
        rated = list(self._steps)
        for start in range(0, len(rated), _AT_ONCE):
            await run_all(self._catch_up(*each) for each in rated[start : start + _AT_ONCE])

    async def _read_receipt(self, key: str) -> None:
        game, race_id = key.split(":")[-2:]
        receipt = await self._ratings.expect_rated(game, race_id, Transaction())
        text = await self._database.call("HGET", race_keys.race(race_id), "race")
        if receipt is None or text is None:
            return
        rulings = sum(seat.rulings for seat in codec.decode(race_json(text), Race).seats)
        if race_id not in self._unfinished and receipt.rulings <= rulings:
            for player_id, (before, after) in receipt.steps.items():
                self._steps[game, player_id][before] = after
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

    async def _catch_up(self, game: str, player_id: str) -> None:
        skill, steps = await self._skill(game, player_id), self._steps[game, player_id]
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
