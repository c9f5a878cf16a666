"""The keys that last as long as their player's account."""

from saratoga._platform.redis import keys


def games(player_id: str, *, public: bool = False) -> str:
    """Sorted set: each `PastGame` (JSON) by its start. The public ones have a set of their own."""
    return keys.owned_by(player_id, "history-public" if public else "history")


def totals(player_id: str) -> str:
    """Hash: game to its `Totals` (JSON), and `backfilled`: how far its old rows are mended."""
    return keys.owned_by(player_id, "history-totals")


def rivals(player_id: str) -> str:
    """Hash: `RIVAL OUTCOME` to a number of races."""
    return keys.owned_by(player_id, "history-rivals")


def deals(player_id: str) -> str:
    """Sorted set: `GAME DEAL` by the start of the first race on it."""
    return keys.owned_by(player_id, "history-deals")


def days(player_id: str) -> str:
    """Sorted set: `GAME DAY` by the score of the best unranked game on that day's deal."""
    return keys.owned_by(player_id, "history-days")


def tournaments(player_id: str) -> str:
    """Set: the tournaments that a player has joined or organised."""
    return keys.owned_by(player_id, "tournaments-of")


def history(player_id: str) -> list[str]:
    kinds = (games, totals, rivals, deals, days)
    return [games(player_id, public=True), *(key(player_id) for key in kinds)]


def everything(player_id: str) -> list[str]:
    return [*history(player_id), tournaments(player_id)]
