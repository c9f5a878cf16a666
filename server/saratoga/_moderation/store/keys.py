"""The keys of the queue and of the log. Each of the two is one owner."""

from saratoga._platform.redis.keys import owned_by

QUEUE_OWNER, LOG_OWNER = "queue", "acts"

ORDER = owned_by(QUEUE_OWNER, "moderation-order")  # sorted set: item ids by rank, then by age
ITEMS = owned_by(QUEUE_OWNER, "moderation-items")  # hash: item id to its `Item` (JSON)
EXPIRIES = owned_by(QUEUE_OWNER, "moderation-expiries")  # sorted set: item ids by `expires_at`

LOG = owned_by(LOG_OWNER, "moderation-log")  # list: `Act`s (JSON) without words, newest first
UNDER_WAY = owned_by(LOG_OWNER, "moderation-act")  # string: the `Act` being carried out (JSON)


def mentions(id_: str) -> str:
    """Set: the items that mention a player, race, tournament or club."""
    return owned_by(QUEUE_OWNER, "moderation-mentions", id_)


def words(id_: str) -> str:
    """Hash: the id of each logged act about a player, race, tournament or club, to its `Words`."""
    return owned_by(LOG_OWNER, "moderation-words", id_)


def waiver(player_id: str, board: str) -> str:
    """String, until the day closes: a moderator has given up their attempt, to see its cards."""
    return owned_by(player_id, "waiver", board)
