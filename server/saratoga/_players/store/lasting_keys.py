"""The keys that last as long as their player's account."""

from saratoga._platform.redis import keys


def past_games(player_id: str) -> str:
    """Hash: see `_history/store.py`."""
    return keys.owned_by(player_id, "past-games")


def deals_met(player_id: str) -> str:
    """List: see `_history/deals_met.py`."""
    return keys.owned_by(player_id, "deals-met")


def tournaments(player_id: str) -> str:
    """Set: the tournaments that a player has joined or organised."""
    return keys.owned_by(player_id, "tournaments-of")


def blocked(player_id: str) -> str:
    """Hash: each `Block` that a player has made, by the id of the one who is blocked."""
    return keys.owned_by(player_id, "blocked")


def inbox(player_id: str) -> str:
    """String: see `_inbox/store.py`."""
    return keys.owned_by(player_id, "inbox")


def everything(player_id: str) -> list[str]:
    return [key(player_id) for key in (past_games, deals_met, tournaments, blocked, inbox)]
