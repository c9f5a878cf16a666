"""Makes a store that has just been loaded agree with itself, and rids it of stale secrets.

It runs while no server may write. If nothing was going on during the backup, it finds little to do.
"""

from collections.abc import AsyncIterator
from contextlib import suppress

from msgspec import DecodeError, json

from saratoga._daily.rules import board_name
from saratoga._daily.store import keys as daily_keys
from saratoga._platform import deadlines
from saratoga._platform.redis import codec
from saratoga._platform.redis.database import Database
from saratoga._platform.redis.keys import BUCKETS, in_bucket
from saratoga._races.rules.policies import POLICIES, policy_of
from saratoga._races.rules.race import UNDEALT, Race
from saratoga._races.store import keys as race_keys
from saratoga._races.store import move_logs
from saratoga._races.store.races import race_json
from saratoga._races.store.uptime import Uptime
from saratoga._storage.backup.mending_queue import is_held, mend_queue
from saratoga._storage.backup.ratings import RatingMender
from saratoga._storage.migration import format_2
from saratoga._tournaments import store as tournaments


async def mend(database: Database) -> None:
    unfinished: dict[str, Race] = {}
    held: list[Race] = []
    async for text in _stored(database, "race"):
        with suppress(DecodeError):  # One damaged race must not keep the whole site down.
            race = codec.decode(text := race_json(text), Race)
            if race.kind in POLICIES and is_held(race):
                held.append(race)
            if race.kind in POLICIES and not race.over:
                unfinished[race.id] = race
                await _mend_unfinished(database, race, text)
    async for text in _stored(database, "tournament"):
        with suppress(DecodeError):
            await _undraw(database, text)
    await RatingMender(database, unfinished).run()
    await mend_queue(database, held)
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
