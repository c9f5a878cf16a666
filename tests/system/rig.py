"""What the system tests share."""

import asyncio
import signal
from contextlib import asynccontextmanager, suppress

import aiohttp
import psutil
from prometheus_client.parser import text_string_to_metric_families

from saratoga._bench.local_cluster import LocalCluster
from saratoga._platform.redis.keys import PREFIX
from saratoga._races.rare_deals import RARE_GAME
from saratoga._races.store import keys
from saratoga._storage.backup.kinds import kind_of
from saratoga_engine import GAMES, shipped_deals
from tests.support.cluster import owner, primaries
from tests.support.people import eventually
from tests.support.pools import stock_graded_pools
from tests.support.processes import RedisProcess, run_saratoga

QUICK = ("--countdown", "0.05", "--no-limits", "--pool-size", "1")


def holder(redis, key):
    """The node that holds a key, whether `redis` is one node or a cluster."""
    return owner(redis, key) if isinstance(redis, LocalCluster) else redis


def lasting_keys(redis, id_):
    """The keys that name `id_` and never expire, whether `redis` is one node or a cluster."""
    nodes = primaries(redis) if isinstance(redis, LocalCluster) else [redis]
    clients = [node.client for node in nodes]
    return [key for each in clients for key in each.keys(f"*{id_}*") if each.ttl(key) == -1]


def stock_pools(redis):
    """So that only the tests of the dealer wait for the solver."""
    for game in GAMES:
        client = holder(redis, keys.pool(game)).client
        client.rpush(keys.pool(game), *shipped_deals(game))
        stock_graded_pools(client, [game])
    next_daily = keys.next_daily(RARE_GAME)
    holder(redis, next_daily).client.set(next_daily, shipped_deals(RARE_GAME)[-1])


def user(redis, *rules):
    """The URL of a Redis user who has Saratoga's keys, and these rules."""
    redis.client.execute_command("ACL", "SETUSER", "cards", "on", ">sesame", "~saratoga:*", *rules)
    return redis.url.replace("//", "//cards:sesame@")


async def replica_for(redis, stack):
    folder = redis.folder.with_name("replica")
    replica = stack.enter_context(RedisProcess(folder, "--replicaof", "127.0.0.1", redis.port))
    await eventually(lambda: redis.client.wait(1, 100), "the replica to be in step")
    return replica


def one_line_failure(*flags):
    done = run_saratoga("serve", "--port", 0, *flags)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1), done.stderr
    return done.stderr


async def health(server):
    async with aiohttp.request("GET", f"{server.url}/healthz") as reply:
        return reply.status


async def metric(server, name, token=None):
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    async with aiohttp.request("GET", f"{server.url}/metrics", headers=headers) as reply:
        reply.raise_for_status()
        families = text_string_to_metric_families(await reply.text())
    return sum(s.value for family in families for s in family.samples if s.name == name)


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


def children_named(server, word):
    found = []
    for child in server.descendants():
        with suppress(psutil.NoSuchProcess):
            if word in " ".join(child.cmdline()):
                found.append(child)
    return found


@asynccontextmanager
async def redis_killed(redis):
    redis.kill()
    yield
    await asyncio.to_thread(redis.start)


@asynccontextmanager
async def redis_stalled(redis):
    redis.process.send_signal(signal.SIGSTOP)
    try:
        yield
    finally:
        redis.process.send_signal(signal.SIGCONT)


@asynccontextmanager
async def redis_full(*nodes):
    for node in nodes:
        node.client.config_set("maxmemory", 1)
    try:
        yield
    finally:
        for node in nodes:
            node.client.config_set("maxmemory", 0)


async def admin(redis_url, *arguments, status=0):
    done = await asyncio.to_thread(run_saratoga, "admin", *arguments, "--redis-url", redis_url)
    assert done.returncode == status and "Traceback" not in done.stderr, done.stderr
    return done.stdout + done.stderr


def contents(*nodes):
    """Every key of these primaries that a restore must bring back, and whether it expires."""
    readers = {
        "string": lambda redis, key: redis.get(key),
        "hash": lambda redis, key: redis.hgetall(key),
        "set": lambda redis, key: redis.smembers(key),
        "list": lambda redis, key: redis.lrange(key, 0, -1),
        "zset": lambda redis, key: redis.zrange(key, 0, -1, withscores=True),
    }
    return {
        key: (readers[redis.type(key)](redis, key), redis.ttl(key) > 0)
        for redis in (node.client for node in nodes)
        for key in redis.keys(PREFIX + "*")
        if kind_of(key) not in ("format", "pool", "uptime", "here")
    }
