"""Whether Redis answers, can run Saratoga, and is set up to keep what it is given."""

from contextlib import closing
from typing import Any

from saratoga._base.errors import Unavailable
from saratoga._store.driver.connection import Argument, Connection, ReplyError
from saratoga._store.driver.database import Database, pairs
from saratoga._store.keys import PREFIX

OLDEST_REDIS = 7  # The first with sharded pub/sub.
_PROBE = PREFIX + "probe"


async def answers(database: Database) -> bool:
    try:
        await database.call("PING")
    except Unavailable:
        return False
    return True


async def why_unusable(database: Database) -> str | None:
    """What would let a server start and then fail every race. May raise `Unavailable`."""
    await database.call("PING")
    hello = pairs(await _optional(database, "HELLO", 2) or ["version", "5 or older"])
    version, mode = hello["version"], hello.get("mode")
    if int(version.replace(" ", ".").partition(".")[0]) < OLDEST_REDIS:
        return f"it is version {version}, and Saratoga needs Redis {OLDEST_REDIS} or Valkey."
    if mode in ("cluster", "sentinel") and mode != database.pool.location.kind:
        return f"it runs in {mode} mode, so the URL must begin with redis+{mode}://."
    try:
        await _try_channels(database)
    except OSError as error:
        return str(error)
    except ReplyError as error:
        if error.code == "NOPERM":
            return f"its user needs the ACL rules &{PREFIX}* and +@pubsub. Redis says: {error}"
    return None


async def _try_channels(database: Database) -> None:
    node = database.pool.any_primary()
    if node is not None:
        # Permissions are checked first, so a redirection is as good as a success.
        with closing(Connection(node, database.pool.location.login)) as connection:
            await connection.call("SPUBLISH", _PROBE, "")
            await connection.call("SSUBSCRIBE", _PROBE)


async def _optional(database: Database, *command: Argument) -> Any:
    """None if Redis refuses, as hosted services and `-@dangerous` do for INFO and CONFIG."""
    try:
        return await database.call(*command)
    except Unavailable as error:
        if isinstance(error.__cause__, ReplyError):
            return None
        raise


def _facts(text: str) -> dict[str, str]:
    return dict(line.split(":", 1) for line in text.splitlines() if ":" in line)


async def info(database: Database) -> dict[str, str]:
    """One primary's INFO."""
    return _facts(await database.call("INFO"))


async def durability_warnings(database: Database) -> list[str]:
    warnings: list[str] = []
    for node in database.pool.topology.primaries():
        warnings += await _warnings_of(database.pool.connection(node))
    return list(dict.fromkeys(warnings))


async def _warnings_of(node: Connection) -> list[str]:
    try:
        facts = _facts(await node.call("INFO"))
    except (ReplyError, OSError):
        return [
            "Redis's settings cannot be read; see that it has appendonly yes, appendfsync always"
            " and maxmemory-policy noeviction"
        ]
    try:
        fsync = pairs(await node.call("CONFIG", "GET", "appendfsync")).get("appendfsync")
    except (ReplyError, OSError):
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
