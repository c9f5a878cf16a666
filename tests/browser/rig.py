"""A server with a Redis of its own, for as long as a browser needs one."""

import json
import tempfile
from contextlib import contextmanager
from itertools import cycle
from pathlib import Path

from saratoga._races.rare_deals import RARE_GAME
from saratoga._races.store import keys
from saratoga_engine import shipped_deals
from tests.browser.outsiders import Site
from tests.server.conftest import MOVABLE_CLOCK, Clock
from tests.support.pools import stock_graded_pools
from tests.support.processes import RedisProcess, ServerProcess

CONTACT = "https://example.org/contact?about=saratoga&from=footer"
FLAGS = ("--countdown", "0.5", "--spectator-delay", "1", "--pool-size", "1")
# Deals that are quickly solved and are on no shipped list, as a pool's own are.
_POOLED = json.loads(Path(__file__).with_name("pooled_deals.json").read_text())
_NEXT_DEAL = {game: cycle(deals) for game, deals in _POOLED.items()}
_NEXT_RARE_DEAL = cycle(shipped_deals(RARE_GAME))
_POOL_DEPTH = 4


def stock_pools(redis):
    """So that the server searches for a deal only when a test has used up several."""
    for game, deals in _NEXT_DEAL.items():
        for _ in range(redis.client.llen(keys.pool(game)), _POOL_DEPTH):
            redis.client.rpush(keys.pool(game), next(deals))
    stock_graded_pools(redis.client)
    # From the list, since a search for one of these takes a minute.
    redis.client.set(keys.next_daily(RARE_GAME), next(_NEXT_RARE_DEAL), nx=True)
    if not redis.client.exists(keys.pool(RARE_GAME)):
        redis.client.rpush(keys.pool(RARE_GAME), next(_NEXT_RARE_DEAL))


@contextmanager
def _stocked_redis():
    with tempfile.TemporaryDirectory() as folder, RedisProcess(folder) as redis:
        stock_pools(redis)
        yield redis


@contextmanager
def running_site(*flags):
    with _stocked_redis() as redis, ServerProcess(redis.url, *FLAGS, *flags) as server:
        yield Site(server, redis)


@contextmanager
def clocked_site(start, *flags):
    """A site whose `clock` begins at `start`, a UTC time, and can be moved on."""
    with _stocked_redis() as redis:
        clock = Clock(redis.client)
        clock.set(start)
        with ServerProcess(redis.url, *FLAGS, *flags, clock=MOVABLE_CLOCK) as server:
            yield Site(server, redis, clock)
