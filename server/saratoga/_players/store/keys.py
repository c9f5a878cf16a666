"""The keys of accounts."""

from saratoga._platform.redis.keys import PREFIX, owned_by

SERIAL = PREFIX + "serial"  # string: players made so far
NAMES_STAMP = PREFIX + "names-stamp"  # string: differs after every rename


# A player's.


def player(player_id: str) -> str:
    """Hash: `name`, `tag`, `token` (its SHA-256), `bot`, each `Trait`, `banned`, `revision`,
    `best:GAME` and `best-race:GAME`."""
    return owned_by(player_id, "player")
