"""How keys are named. Each feature's store lists its own.

A key belongs to an owner: a race, a player, a game, a leaderboard, a series. The owner's name
picks one of a fixed number of buckets, which is the key's hash tag. So one owner's keys can be
written together on a Redis Cluster, and different owners spread over its primaries.
"""

from functools import cache, lru_cache
from zlib import crc32

PREFIX = "saratoga:"
BUCKETS = 64


def bucket_of(owner: str) -> int:
    return crc32(owner.encode()) % BUCKETS


def in_bucket(bucket: int | str, name: str) -> str:
    return f"{PREFIX}{{{bucket}}}:{name}"


_BUCKET_PREFIXES = [in_bucket(bucket, "") for bucket in range(BUCKETS)]


@lru_cache(maxsize=4096)
def owned_by(owner: str, kind: str, *parts: str) -> str:
    """`saratoga:{BUCKET}:KIND:OWNER:PART…`"""
    return ":".join((_BUCKET_PREFIXES[bucket_of(owner)] + kind, owner, *parts))


def parts_of(key: str) -> list[str]:
    """Its kind and what follows, without the prefix or a bucket."""
    return key.removeprefix(PREFIX).rpartition("}:")[2].split(":")


# One of each in every bucket.


@cache
def deadlines(bucket: int) -> str:
    """Sorted set: `KIND:OWNER` by when it next needs attention."""
    return in_bucket(bucket, "deadlines")


def fence(owner: str) -> str:
    """String: counts the moderation of the bucket's tables. See `fences.py`."""
    return in_bucket(bucket_of(owner), "fence")
