"""Whether Redis answers, and whether it is set up to keep what it is given."""

from saratoga._base.errors import Unavailable
from saratoga._store.driver.database import Database, pairs


async def answers(database: Database) -> bool:
    try:
        await database.call("PING")
    except Unavailable:
        return False
    return True


async def info(database: Database) -> dict[str, str]:
    lines = (await database.call("INFO")).splitlines()
    return dict(line.split(":", 1) for line in lines if ":" in line)


async def durability_warnings(database: Database) -> list[str]:
    facts = await info(database)
    try:
        fsync = pairs(await database.call("CONFIG", "GET", "appendfsync")).get("appendfsync")
    except Unavailable:
        fsync = None  # Hosted services often forbid CONFIG.
    warnings = []
    if facts.get("aof_enabled") != "1":
        warnings.append("Redis has no append-only file, so its restart loses moves and results")
    elif fsync != "always":
        warnings.append(
            f"Redis's appendfsync is {fsync or 'unknown'}; only 'always' never loses a move"
        )
    if facts.get("maxmemory_policy", "noeviction") != "noeviction":
        warnings.append(
            f"Redis may evict games and results (maxmemory-policy is {facts['maxmemory_policy']});"
            " set it to noeviction"
        )
    return warnings
