"""Pools of deals that are stocked by hand, so that no test waits for the solver."""

from saratoga._races.store import keys
from saratoga_engine import DIFFICULTIES, GAMES, shipped_deals


def stock_graded_pools(client, games=GAMES):
    """A game's pools are all on one node of a cluster."""
    with client.pipeline(transaction=False) as pipeline:
        for game in games:
            for difficulty in DIFFICULTIES:
                pipeline.delete(key := keys.pool(game, difficulty))
                pipeline.rpush(key, *shipped_deals(game, difficulty)[-4:])
        pipeline.execute()
