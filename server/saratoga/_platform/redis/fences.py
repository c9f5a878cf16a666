"""Keeps a slow writer from putting a banned or deleted player back into a table.

A table and a player's account are in different buckets, so no transaction covers both. Instead:

1. begin a transaction on the table with `fenced`;
2. then read the account;
3. then commit what follows from it.

Moderation does the same, and also increments the fence, a counter that those transactions expect
unchanged. So a writer that read the account before the act fails, and reads it again.
"""

from saratoga._platform.redis import keys
from saratoga._platform.redis.database import Database, Transaction


async def fenced(database: Database, owner: str, *, moderating: bool = False) -> Transaction:
    key, transaction = keys.fence(owner), Transaction()
    transaction.expect(await database.call("GET", key), "GET", key)
    if moderating:
        transaction.add("INCR", key)
    return transaction
