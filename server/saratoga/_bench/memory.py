"""What a game adds to Redis's memory for good.

Races are stored ready finished, since playing thousands would take hours. A server then delivers
their events, so all that is kept of them is written as it always is.
"""

import random
from collections.abc import AsyncIterator
from functools import partial
from typing import NamedTuple

import aiohttp

from saratoga._bench.crowd import post
from saratoga._bench.measuring import Plan, Row
from saratoga._bench.rig import open_rig
from saratoga._daily.rules import DailyResult
from saratoga._daily.store.leaderboards import set_row
from saratoga._platform.days import DAY_MS, day_closes_at, day_of
from saratoga._platform.ids import new_id
from saratoga._platform.redis import codec
from saratoga._platform.redis.database import Database, Transaction
from saratoga._platform.redis.keys import PREFIX, parts_of
from saratoga._races.rules.race import Event, EventType, Race
from saratoga._races.rules.seat import Seat
from saratoga._races.store import keys
from saratoga._races.store.races import hash_fields
from saratoga_engine import GAMES, MAX_DEAL, goal_of

_LASTING_MS = 60 * DAY_MS  # Longer than a replay or a rating's receipt is kept.
# These are shared by their entries, and the command counts those.
_TABLES = {"leaderboard": "ZCARD", "non-winners": "ZCARD", "top": "ZCARD", "skills": "HLEN"}
_PASSING = (
    "tournament",
    "entrants",
    "pool",
    "deadlines",
)  # These have no expiry yet, but do not last.


class Mix(NamedTuple):
    kind: str
    seats: int = 1
    rounds: int = 1  # After so many games all the opponents are new, and so is the tournament.
    regulars: bool = False  # The opponents stay the same.
    others_on_board: int = 0


MIXES = {
    "practice": Mix("casual"),
    "matches": Mix("match", seats=2),
    "heats of 8": Mix("heat", seats=8, rounds=3),
    "heats of 8 regulars": Mix("heat", seats=8, rounds=3, regulars=True),
    "larger heats": Mix("heat", seats=9, rounds=3),
    "dailies of 20": Mix("daily", others_on_board=19),
    "dailies of 200": Mix("daily", others_on_board=199),
}


async def memory(plan: Plan) -> AsyncIterator[Row]:
    """Bytes a game that outlive the replays, for one player. Opponents are new unless regulars."""
    async with open_rig(plan.folder, "no") as rig:
        url = (await rig.server()).url
        for name, mix in MIXES.items():
            row: Row = {"games": name}
            for count in (plan.scaled(300), plan.scaled(3000)):
                await rig.database.call("FLUSHALL")
                by_kind = await bytes_a_game(rig.database, url, mix, count)
                row[f"after_{count}"] = sum(by_kind.values())
            yield row


async def bytes_a_game(database: Database, url: str, mix: Mix, count: int) -> dict[str, int]:
    """By the kind of key, once a new player has played `count` games."""
    dice, gap_ms = random.Random(1), DAY_MS // 2
    first_at = (await database.now() // DAY_MS - 2) * DAY_MS - count * gap_ms
    before, others = await _lasting_bytes(database, set()), set[str]()
    async with aiohttp.ClientSession(url) as http:
        sign_up = partial(post, http, "/api/players", {"name": "Bench"})
        me = await sign_up()
        for number in range(count):
            if number % (count if mix.regulars else mix.rounds) == 0:
                rivals = [await sign_up() for _ in range(1, mix.seats)]
                others.update(ids := [rival["id"] for rival in rivals])
            if number % mix.rounds == 0 and mix.kind == "heat":
                terms = {"name": "Cup", "games": list(GAMES)[:1]}
                cup = await post(http, "/api/tournaments", terms, rivals[0]["token"])
                await post(http, f"/api/tournaments/{cup['id']}/join", {}, me["token"])
            game = list(GAMES)[number % 2 if mix.kind == "daily" else dice.randrange(len(GAMES))]
            starts_at = first_at + number * gap_ms + dice.randrange(gap_ms)
            race = _finished_race(mix.kind, game, [me["id"], *ids], starts_at, dice)
            await _fill_board(database, race, mix.others_on_board)
            await database.call("HSET", keys.race(race.id), *hash_fields(race, codec.encode(race)))
            await http.get(f"/api/races/{race.id}", raise_for_status=True)
        async with http.get(f"/api/players/{me['id']}") as reply:
            assert sum(each["played"] for each in (await reply.json())["stats"].values()) == count
    after = await _lasting_bytes(database, others)
    added = {kind: round((size - before.get(kind, 0)) / count) for kind, size in after.items()}
    return {kind: size for kind, size in added.items() if size > 0}


def _finished_race(kind: str, game: str, ids: list[str], at: int, dice: random.Random) -> Race:
    seats = [
        Seat(id_, socket="-", gone_since=at, move_count=dice.randrange(20, 250)) for id_ in ids
    ]
    for seat in seats:
        seat.finish(dice.choice(("won", "resigned")), dice.randrange(60_000, 900_000))
        seat.home = goal_of(game) if seat.status == "won" else dice.randrange(goal_of(game))
    race = Race(new_id(), game, dice.randint(1, MAX_DEAL), kind, len(ids), 0, seats, at)
    race.state, race.starts_at, race.public = "over", at, kind == "heat"
    if kind == "daily":
        race.day, race.secret_until = day_of(at), day_closes_at(day_of(at))
    race.outbox = [Event(type_, at, ids[0]) for type_ in (EventType.SEATED, EventType.STARTED)]
    race.outbox += [Event(EventType.FINISHED, at, ids[0]), Event(EventType.ENDED, at)]
    return race


async def _fill_board(database: Database, race: Race, rows: int) -> None:
    """Other people's results, as the cost of a row depends on the size of its table."""
    if rows:
        result, transaction = DailyResult.of(race, race.seats[0]), Transaction()
        for _ in range(rows):
            result.player, result.race = new_id(), new_id()
            set_row(transaction, result, shown=True)
        await database.commit(transaction)


async def _lasting_bytes(database: Database, others: set[str]) -> dict[str, float]:
    """Of the keys that last and are not the others' own, with a table shared among its entries."""
    sizes: dict[str, float] = {}
    for key in {key async for found in database.scan(PREFIX + "*") for key in found}:
        kind, *owners = parts_of(key)
        if others.intersection(owners) or kind in _PASSING:
            continue
        if not 0 <= await database.call("PTTL", key) < _LASTING_MS:
            size = await database.call("MEMORY", "USAGE", key, "SAMPLES", 0) or 0
            sharers = await database.call(_TABLES[kind], key) if kind in _TABLES else 1
            sizes[kind] = sizes.get(kind, 0) + size / sharers
    return sizes
