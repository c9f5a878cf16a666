"""Move-log entries as Redis holds and announces them."""

from saratoga._domain.race import Entry
from saratoga._store import keys
from saratoga._store.driver.database import Database, Transaction


def parse_entry(text: str) -> Entry:
    ms, move, home, reserve_count = text.split(" ")
    return Entry(int(ms), move, int(home), int(reserve_count))


async def read_entries(database: Database, key: str, start: int = 0) -> list[Entry]:
    return list(map(parse_entry, await database.call("LRANGE", key, start, -1)))


def push_entries(transaction: Transaction, key: str, entries: list[Entry]) -> list[str]:
    texts = [f"{e.ms} {e.move} {e.home} {e.reserve_count}" for e in entries]
    # Lua can pass only so many arguments to one call.
    for start in range(0, len(texts), 1000):
        transaction.add("RPUSH", key, *texts[start : start + 1000])
    return texts


def append_to_log(
    transaction: Transaction, race_id: str, player_id: str, stored: int, entries: list[Entry]
) -> None:
    """What `append_moves.lua` does, for the moves that also change the race."""
    key = keys.log(race_id, player_id)
    transaction.expect(stored, "LLEN", key)
    texts = push_entries(transaction, key, entries)
    transaction.announce(keys.news(race_id), ",".join([player_id, str(stored), *texts]))
