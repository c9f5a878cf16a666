"""The kinds of key that a backup treats in a way of their own."""

from saratoga._platform.redis import keys

# An owner's keys in one of these tuples are read at one instant. Format 2's kinds are here too,
# since a store is backed up before it is migrated.
PAST_GAMES = (
    "past-games",
    *(f"history{end}" for end in ("", "-public", "-totals", "-rivals", "-days")),
)
TOURNAMENT = ("tournament", "entrants")
# They count the races' results, so they are read before the races.
TALLIES = frozenset(PAST_GAMES).union(
    TOURNAMENT,
    ("daily-results", "results-of", "leaderboard", "non-winners", "second-attempts"),
    ("arena", "arena-seats", "arena-result", "arena-table", "arena-hidden"),
    ("skills", "top", "series", "uptime"),
)
OF_A_RACE = frozenset(("race", "log", "recording"))
# A pool's numbers may be dealt, and so published, between a backup and its restore.
# What relates accounts to each other must not outlive its expiry in a file.
NEVER_COPIED = frozenset(
    ("format", "pool", "marks", "marked", "mark-secret", "attempts-by", "moderation-act", "here")
).union(("club-evenings", "club-scores"))  # Caches, which may name a deleted account.
# These work once, and may have been used.
NEVER_RESTORED = NEVER_COPIED | {"device-link", "challenge", "club-code"}
# A server that has only been started leaves these behind.
DISPOSABLE = NEVER_COPIED.union(
    ("processes", "served-by", "uptime", "allowance", "challenge", "lifetimes-mended")
)


def kind_of(key: str) -> str:
    return keys.parts_of(key)[0]


def owner_of(key: str) -> str:
    return keys.parts_of(key)[-1]
