"""The keys of races, of the deals that they are played on, and of the lists that lead to them."""

from saratoga._platform.redis.keys import PREFIX, owned_by

LIVE = PREFIX + "live"  # sorted set: listed running races by start
CHANGED_ACCOUNTS = PREFIX + "changed-accounts"  # channel: player ids. See `news.py`
PROCESSES = PREFIX + "processes"  # sorted set: process id by end of lease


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


def reactions(race_id: str) -> str:
    """Channel: see `news.py`."""
    return owned_by(race_id, "reactions")


def races_of(player_id: str) -> str:
    """Sorted set: race ids by when the player sat down."""
    return owned_by(player_id, "races-of")


def unfinished_of(player_id: str) -> str:
    """Sorted set: those of them in which the player can still play."""
    return owned_by(player_id, "unfinished-of")


def met_by(player_id: str, game: str) -> str:
    """Sorted set: the player's latest deal numbers, by when they were dealt."""
    return owned_by(player_id, "met-by", game)


# A game's.


def pool(game: str, difficulty: str | None = None) -> str:
    """List: secret proven numbers that nobody has been dealt, ungraded or all of one grade."""
    return owned_by(game, "pool", difficulty) if difficulty else owned_by(game, "pool")


def next_daily(game: str) -> str:
    """String: a number like the pool's, kept for the next day that is opened."""
    return owned_by(game, "pool", "next-daily")


def searcher(game: str) -> str:
    """String, which expires: the process that is searching for the game's rare wins."""
    return owned_by(game, "pool", "searcher")


def daily(scope: str) -> str:
    """Hash: day to its deal number. The scope is a game, or the id of a club."""
    return owned_by(scope, "daily")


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
