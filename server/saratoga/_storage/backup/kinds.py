"""The kinds of key that a backup treats in a way of their own."""

from saratoga._platform.redis import keys

# They count what races deliver, so they are read before the races. See `dumping.py`.
# Each tuple is read at one instant. A store is backed up before it is migrated, so they include
# the kinds of format 2.
PAST_GAMES = (
    "past-games",
    *(f"history{end}" for end in ("", "-public", "-totals", "-rivals", "-days")),
)
TOURNAMENT = ("tournament", "entrants")
TALLIES = frozenset(PAST_GAMES).union(
    TOURNAMENT,
    ("daily-results", "results-of", "leaderboard", "non-winners"),
    ("skills", "top", "series", "uptime"),
)
OF_A_RACE = frozenset(("race", "log", "recording"))
# A pool's numbers may be dealt, and so published, between a backup and its restore.
NEVER_COPIED = frozenset(("format", "pool"))
NEVER_RESTORED = NEVER_COPIED | {"device-link"}  # It is good for one use, and may have had it.
# A server that has only been started leaves these behind.
DISPOSABLE = NEVER_COPIED.union(
    ("processes", "served-by", "uptime", "allowance", "lifetimes-mended")
)


def kind_of(key: str) -> str:
    return keys.parts_of(key)[0]


def owner_of(key: str) -> str:
    return keys.parts_of(key)[-1]
