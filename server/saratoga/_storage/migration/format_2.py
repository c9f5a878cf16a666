"""From format 2 to format 3, which packs what is kept for good. Every step can be repeated."""

from collections.abc import Awaitable, Callable
from functools import partial

from saratoga._daily.rules import DailyResult
from saratoga._daily.store.keys import daily_results
from saratoga._daily.store.results import fields_for, with_result
from saratoga._platform import deadlines
from saratoga._platform.redis import codec, keys
from saratoga._platform.redis.database import Database, Transaction
from saratoga._platform.redis.packing import inflate
from saratoga._races.store import keys as race_keys
from saratoga._races.store.races import DEADLINE_KIND
from saratoga._replays.wire import Review
from saratoga._storage.migration import format_2_events, format_2_games

KEYS = keys.PREFIX + "*"
NO_RACE = "b" * 14
BAIT = deadlines.key_for(NO_RACE), deadlines.member(DEADLINE_KIND, NO_RACE)

Step = Callable[..., Awaitable[None]]  # Given the database, and what follows the kind in a key.


def results_of(player_id: str) -> str:
    """Hash: a board's name to the player's `DailyResult` (JSON)."""
    return keys.owned_by(player_id, "results-of")


async def _delete(kind: str, database: Database, owner: str) -> None:
    await database.call("UNLINK", keys.owned_by(owner, kind))


async def _pack_results(database: Database, player_id: str) -> None:
    packed: dict[str, str] = {}
    for text in sorted(await database.call("HVALS", results_of(player_id))):
        fields = fields_for(result := codec.decode(text, DailyResult))
        packed.update(zip(fields, with_result(result, *map(packed.get, fields)), strict=True))
    transaction = Transaction()
    for field, value in packed.items():
        transaction.add("HSET", daily_results(player_id), field, value)
    transaction.add("UNLINK", results_of(player_id))
    await database.commit(transaction)


async def _drop_outdated_reviews(database: Database, race_id: str) -> None:
    """One that was stored without its key move is worked out again when next asked for."""
    key = race_keys.race(race_id)
    for field in await database.call("HKEYS", key):
        if field.startswith("review:") and (packed := await database.call("HGET", key, field)):
            review = codec.decode(inflate(packed), Review)
            if review.better and not review.key_move:
                await database.call("HDEL", key, field)


PASSES: list[dict[str, Step]] = [
    {
        "player": format_2_games.convert,
        "results-of": _pack_results,
        "race": _drop_outdated_reviews,
        "lifetimes-mended": lambda database: database.call("DEL", keys.PREFIX + "lifetimes-mended"),
    },
    {
        # What the first pass leaves of these has outlived its account.
        **{kind: partial(_delete, kind) for kind in format_2_games.KINDS},
        **format_2_events.STEPS,  # They keep the expiries that the first pass has set.
    },
]
