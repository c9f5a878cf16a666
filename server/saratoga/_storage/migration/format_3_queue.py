"""Moves format 3's index of held races into the moderators' queue."""

from saratoga._daily.store.results import Results
from saratoga._moderation.rules.queue import RACE_KEPT_AT_MOST_MS, awaits_a_ruling, result_item
from saratoga._moderation.rulings import stand_in
from saratoga._moderation.store.queue import QueueStore
from saratoga._platform.deadlines import Deadlines
from saratoga._platform.redis import codec
from saratoga._platform.redis.database import Database, pairs
from saratoga._platform.redis.keys import PREFIX
from saratoga._players.store.players import Players
from saratoga._races.rules.race import Race
from saratoga._races.store import keys
from saratoga._races.store.races import race_json
from saratoga._storage.migration.format_2 import Step

HELD = PREFIX + "held"  # sorted set: race ids awaiting review, by when they were held


async def _move_held(database: Database) -> None:
    deadlines = Deadlines(database)
    queue, results = (
        QueueStore(database, deadlines),
        Results(database, Players(database, deadlines)),
    )
    for race_id, at in pairs(await database.call("ZRANGE", HELD, 0, -1, "WITHSCORES")).items():
        if text := await database.call("HGET", keys.race(race_id), "race"):
            race = codec.decode(race_json(text), Race)
        elif result := await results.of_race(race_id):
            race = stand_in(result)
        else:
            continue
        for seat in filter(awaits_a_ruling, race.seats):
            await queue.put(result_item(race, seat, int(at), RACE_KEPT_AT_MOST_MS))
    await database.call("DEL", HELD)


PASSES: list[dict[str, Step]] = [{"held": _move_held}]
