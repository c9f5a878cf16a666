"""Every key of races, players and their tables. With the Lua scripts, this is the stored format.

A key belongs to an owner: a race, a player, a game, a leaderboard, a series. The owner's name
picks one of a fixed number of buckets, which is the key's hash tag. So one owner's keys can be
written together on a Redis Cluster, and different owners spread over its primaries.
"""

from functools import cache, lru_cache
from zlib import crc32

PREFIX = "saratoga:"
BUCKETS = 64

FORMAT = PREFIX + "format"  # string: the format version
MIGRATING = PREFIX + "migrating"  # string: the process that is migrating, while its lease lasts
SERIAL = PREFIX + "serial"  # string: players made so far
LIVE = PREFIX + "live"  # sorted set: listed running races by start
PROCESSES = PREFIX + "processes"  # sorted set: process id by end of lease
HELD = PREFIX + "held"  # sorted set: race ids awaiting review, by when they were held


def bucket_of(owner: str) -> int:
    return crc32(owner.encode()) % BUCKETS


def in_bucket(bucket: int | str, name: str) -> str:
    return f"{PREFIX}{{{bucket}}}:{name}"


_BUCKET_PREFIXES = [in_bucket(bucket, "") for bucket in range(BUCKETS)]


@lru_cache(maxsize=4096)
def owned_by(owner: str, kind: str, *parts: str) -> str:
    """`saratoga:{BUCKET}:KIND:OWNER:PART…`"""
    return ":".join((_BUCKET_PREFIXES[bucket_of(owner)] + kind, owner, *parts))


# One of each in every bucket.


@cache
def deadlines(bucket: int) -> str:
    """Sorted set: `KIND:OWNER` by when it next needs attention."""
    return in_bucket(bucket, "deadlines")


def fence(owner: str) -> str:
    """String: counts the moderation of the bucket's tables. See `fences.py`."""
    return in_bucket(bucket_of(owner), "fence")


def result_index(race_id: str) -> str:
    """Hash: the id of a daily win's race to `player board`."""
    return in_bucket(bucket_of(race_id), "result-index")


# A race's.


def race(race_id: str) -> str:
    """Hash, and the channel of its news. See `races.py`."""
    return owned_by(race_id, "race")


def log(race_id: str, player_id: str) -> str:
    """List: `ms move home reserve_count percent` for each move, until the race is over.

    Also the channel of the moves that come by a socket.
    """
    return owned_by(race_id, "log", player_id)


def recording(race_id: str, player_id: str) -> str:
    """List: the whole log that a bot or ghost is going to play."""
    return owned_by(race_id, "recording", player_id)


def audience(race_id: str) -> str:
    """Hash: process id to its number of spectators."""
    return owned_by(race_id, "audience")


# A player's.


def player(player_id: str) -> str:
    """Hash: `name`, `tag`, `token` (its SHA-256), `bot`, `banned`, `revision`,
    `best:GAME` and `best-race:GAME`."""
    return owned_by(player_id, "player")


def races_of(player_id: str) -> str:
    """Sorted set: race ids by when the player sat down."""
    return owned_by(player_id, "races-of")


def unfinished_of(player_id: str) -> str:
    """Sorted set: those of them in which the player can still play."""
    return owned_by(player_id, "unfinished-of")


def met_by(player_id: str, game: str) -> str:
    """Sorted set: the player's latest deal numbers, by when they were dealt."""
    return owned_by(player_id, "met-by", game)


def results_of(player_id: str) -> str:
    """Hash: board name to the result of the player's attempt (JSON)."""
    return owned_by(player_id, "results-of")


def attempt(player_id: str, board: str) -> str:
    """String: the race id of a daily attempt, until the day closes."""
    return owned_by(player_id, "attempt", board)


# A leaderboard's. Every score is 0, so that rows order by their text: see `leaderboards.py`.


def leaderboard(board: str) -> str:
    """Sorted set: the wins."""
    return owned_by(board, "leaderboard")


def non_winners(board: str) -> str:
    """Sorted set: the attempts that ended without a win."""
    return owned_by(board, "non-winners")


def board_stamp(board: str) -> str:
    """String: differs after every change, and expires soon."""
    return owned_by(board, "board-stamp")


# A game's.


def pool(game: str) -> str:
    """List: secret proven numbers that nobody has been dealt."""
    return owned_by(game, "pool")


def daily(scope: str) -> str:
    """Hash: day to its deal number. The scope is a game, or the id of a club."""
    return owned_by(scope, "daily")


def queue(game: str) -> str:
    """String: the quick match opened last, which may still lack its second player."""
    return owned_by(game, "queue")


def match_of(game: str, player_id: str) -> str:
    """String: the player's latest quick match."""
    return owned_by(game, "match-of", player_id)


def skills(game: str) -> str:
    """Hash: player id to `mu sigma matches`."""
    return owned_by(game, "skills")


def top(game: str) -> str:
    """Sorted set: player id by mu."""
    return owned_by(game, "top")


def rated(game: str, race_id: str) -> str:
    """String: what a match did to the ratings (JSON), so that it is done once."""
    return owned_by(game, "rated", race_id)


def pacers(game: str) -> str:
    """Sorted set: `time_ms race player` of recent public wins, by when their replays open."""
    return owned_by(game, "pacers")


# Others.


def series(series_id: str) -> str:
    """Hash: round number to its points (JSON)."""
    return owned_by(series_id, "series")


def served_by(process_id: str) -> str:
    """Set: the races in which a process has sockets."""
    return owned_by(process_id, "served-by")


def allowance(digest: str) -> str:
    """String: when a shared rate limit will be whole again."""
    return owned_by(digest, "allowance")
