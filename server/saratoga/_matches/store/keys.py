"""The keys of each game's queue and ratings."""

from saratoga._platform.redis.keys import owned_by


def queue(game: str) -> str:
    """String: the quick match opened last, which may still lack its second player."""
    return owned_by(game, "queue")


def passed_over(game: str) -> str:
    """String: earlier matches that were still waiting then, with spaces between."""
    return owned_by(game, "queue", "passed-over")


def match_of(game: str, player_id: str) -> str:
    """String: the player's latest quick match."""
    return owned_by(game, "match-of", player_id)


def skills(game: str) -> str:
    """Hash: player id to the fields of a `Skill`, with spaces between."""
    return owned_by(game, "skills")


def top(game: str, established: bool = False) -> str:
    """Sorted set: all players by skill, or the established. Provisional ratings are lowest."""
    return owned_by(game, "top", *["established"] * established)


def rated(game: str, race_id: str) -> str:
    """String: what a match did to the ratings (JSON), so that it is done once."""
    return owned_by(game, "rated", race_id)


def rated_of(game: str, player_id: str) -> str:
    """Sorted set: the player's recent matches, by when they were rated."""
    return owned_by(game, "rated-of", player_id)
