"""Every Redis key and channel. With the Lua scripts, this is the stored format."""

PREFIX = "saratoga:"

FORMAT = PREFIX + "format"  # string: the format version
SERIAL = PREFIX + "serial"  # string: players made so far
DEADLINES = PREFIX + "deadlines"  # sorted set: race id by next deadline
LIVE = PREFIX + "live"  # sorted set: listed running races by start
PROCESSES = PREFIX + "processes"  # sorted set: process id by end of lease
RESULTS = PREFIX + "results"  # hash: race id to a daily result
HELD = PREFIX + "held"  # sorted set: race ids awaiting review, by when they were held


def race(race_id: str) -> str:
    """Hash: `race` (JSON), `version`, and for each player id the gate that moves must pass."""
    return f"{PREFIX}race:{race_id}"


def log(race_id: str, player_id: str) -> str:
    """List: `ms move home reserve_count` for each move."""
    return f"{PREFIX}log:{race_id}:{player_id}"


def recording(race_id: str, player_id: str) -> str:
    """List: the whole log that a bot or ghost is going to play."""
    return f"{PREFIX}recording:{race_id}:{player_id}"


def news(race_id: str) -> str:
    """Channel: see `news.py`."""
    return f"{PREFIX}news:{race_id}"


def audience(race_id: str) -> str:
    """Hash: process id to its number of spectators."""
    return f"{PREFIX}audience:{race_id}"


def served_by(process_id: str) -> str:
    """Set: the races in which a process has sockets."""
    return f"{PREFIX}served-by:{process_id}"


def player(player_id: str) -> str:
    """Hash: `name`, `tag`, `token` (its SHA-256), `bot`, `banned`, `best:GAME`."""
    return f"{PREFIX}player:{player_id}"


def races_of(player_id: str) -> str:
    """Sorted set: race ids by when the player sat down."""
    return f"{PREFIX}races-of:{player_id}"


def met_by(player_id: str, game: str) -> str:
    """List: the player's latest deal numbers."""
    return f"{PREFIX}met-by:{player_id}:{game}"


def wins_of(player_id: str) -> str:
    """Hash: `game day` to the race id of a daily win."""
    return f"{PREFIX}wins-of:{player_id}"


def pool(game: str) -> str:
    """List: secret proven numbers that nobody has been dealt."""
    return f"{PREFIX}pool:{game}"


def daily(game: str) -> str:
    """Hash: day to its deal number."""
    return f"{PREFIX}daily:{game}"


def attempt(game: str, day: str, player_id: str) -> str:
    """String: the race id of a daily attempt, until the day closes."""
    return f"{PREFIX}attempt:{game}:{day}:{player_id}"


def leaderboard(game: str, day: str) -> str:
    """Sorted set with every score 0, so that rows order by their text: see `leaderboard.py`."""
    return f"{PREFIX}leaderboard:{game}:{day}"


def queue(game: str) -> str:
    """String: the quick match opened last, which may still lack its second player."""
    return f"{PREFIX}queue:{game}"


def match_of(player_id: str, game: str) -> str:
    """String: the player's latest quick match."""
    return f"{PREFIX}match-of:{player_id}:{game}"


def skills(game: str) -> str:
    """Hash: player id to `mu sigma matches`."""
    return f"{PREFIX}skills:{game}"


def top(game: str) -> str:
    """Sorted set: player id by mu."""
    return f"{PREFIX}top:{game}"


def series(series_id: str) -> str:
    """Hash: round number to its points (JSON)."""
    return f"{PREFIX}series:{series_id}"
