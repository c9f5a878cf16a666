"""The names that clubs have given their members.

They are kept here, so that a race or a table can show them without knowing how a club is stored.
"""

from collections.abc import Sequence

from saratoga._platform.redis.database import Command, Database, Transaction
from saratoga._platform.redis.keys import owned_by


def key(club_id: str) -> str:
    """Hash: a player's id to their name in the club. It stays when they leave, for old tables."""
    return owned_by(club_id, "club-names")


def given_to(player_id: str) -> str:
    """Set: the clubs that may have a name for the player."""
    return owned_by(player_id, "named-in")


def give(transaction: Transaction, club_id: str, player_id: str, name: str | None) -> None:
    names = key(club_id)
    transaction.add(*(("HSET", names, player_id, name) if name else ("HDEL", names, player_id)))


def read(club_id: str, player_ids: Sequence[str]) -> Command:
    return "HMGET", key(club_id), *player_ids


def parse(player_ids: Sequence[str], reply: list[str | None]) -> dict[str, str]:
    return {player_id: name for player_id, name in zip(player_ids, reply, strict=True) if name}


async def of(database: Database, club_id: str | None, player_ids: list[str]) -> dict[str, str]:
    """For those of the players who have one."""
    if not (club_id and player_ids):
        return {}
    return parse(player_ids, await database.call(*read(club_id, player_ids)))
