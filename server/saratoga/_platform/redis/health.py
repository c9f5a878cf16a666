"""Whether Redis answers, can run Saratoga, and is set up to keep what it is given."""

from contextlib import closing, suppress
from typing import Any, NamedTuple

from saratoga._platform.errors import Unavailable
from saratoga._platform.redis.connection import Connection, ReplyError
from saratoga._platform.redis.database import Database, pairs
from saratoga._platform.redis.keys import PREFIX

OLDEST_REDIS = 7  # The first with sharded pub/sub.
_PROBE = PREFIX + "probe"
_SETTINGS = ("appendonly", "appendfsync", "maxmemory-policy")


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


async def _optional(database: Database, *command: str | int) -> Any:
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


async def is_replica(database: Database) -> bool:
    return pairs(await database.call("HELLO", 2)).get("role") == "replica"


async def every_setup(database: Database) -> list[dict[str, str]]:
    """Each primary's INFO and `appendfsync`, as far as it may be asked for them."""
    setups = []
    for node in map(database.pool.connection, database.pool.topology.primaries()):
        setup: dict[str, str] = {}
        with suppress(ReplyError, OSError):
            setup |= _facts(await node.call("INFO"))
        with suppress(ReplyError, OSError):
            setup |= pairs(await node.call("CONFIG", "GET", *_SETTINGS))
        setups.append(setup)
    return setups


class Risks(NamedTuple):
    grave: list[str]  # Whole games and results can go.
    slight: list[str]  # The last moment's can, or there is no telling.


async def risks(database: Database) -> Risks:
    grave, slight = set(), set()
    for setup in await every_setup(database):
        appends = setup.get("aof_enabled") or setup.get("appendonly")
        policy = setup.get("maxmemory_policy") or setup.get("maxmemory-policy")
        if appends is None or policy is None:
            slight.add(
                "Redis's settings cannot be read; allow its user +info +config|get, or see that it"
                " has appendonly yes, appendfsync always and maxmemory-policy noeviction"
            )
        if appends in ("0", "no"):
            grave.add(
                "Redis keeps no append-only file, so its restart loses moves and results;"
                " set appendonly yes"
            )
        elif appends and (fsync := setup.get("appendfsync", "unknown")) != "always":
            slight.add(f"Redis's appendfsync is {fsync}; only 'always' never loses a move")
        if policy not in (None, "noeviction"):
            grave.add(
                f"Redis may evict games and results, as its maxmemory-policy is {policy};"
                " set it to noeviction"
            )
    return Risks(sorted(grave), sorted(slight))
