"""Which clubs and tournaments show generated names only.

Each copies its own setting here, in the transaction that changes it, so that a race can follow
the setting without knowing how either is stored.
"""

from saratoga._platform.redis.database import Command, Database, Transaction
from saratoga._platform.redis.keys import owned_by


def key(owner: str) -> str:
    """String: exists while the club or the tournament with this id has the setting on."""
    return owned_by(owner, "generated-names")


def choose(transaction: Transaction, owner: str, *, on: bool) -> None:
    transaction.add(*(("SET", key(owner), "1") if on else ("DEL", key(owner))))


def read(owner: str) -> Command:
    return "EXISTS", key(owner)


async def chosen_by(database: Database, *owners: str | None) -> bool:
    """By any of them."""
    reads = [read(owner) for owner in owners if owner]
    return bool(reads) and any(await database.calls(reads))
