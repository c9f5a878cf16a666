"""The keys of accounts."""

from saratoga._platform.redis.keys import PREFIX, in_bucket, owned_by

SERIAL = PREFIX + "serial"  # string: players made so far
NAMES_STAMP = PREFIX + "names-stamp"  # string: differs after every rename


# A player's.


def player(player_id: str) -> str:
    """Hash: `name`, `tag`, `token` and `tokens` (see `tokens.py`), `bot`, each `Trait`, `banned`,
    `revision`, `best:GAME` and `best-race:GAME`."""
    return owned_by(player_id, "player")


def credentials(player_id: str) -> str:
    """Hash: each `Credential` by its id. An account that has had one never expires."""
    return owned_by(player_id, "credentials")


def recovery_code(digest: str) -> str:
    """String: whose code it is. It is in that player's bucket."""
    return owned_by(digest, "recovery-code")


# One in every bucket.


def sign_outs(bucket: int) -> str:
    """Channel: the id of each player some of whose tokens have stopped working."""
    return in_bucket(bucket, "sign-outs")
