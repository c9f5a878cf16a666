"""Reads Redis directly, for what the server rightly keeps from a client."""

import json

import redis

from saratoga._platform.redis.keys import PREFIX
from saratoga._races.store import keys, move_logs
from saratoga._races.store.races import race_json


def secret_deal(redis_url, race_id):
    with redis.Redis.from_url(redis_url, protocol=2) as client:
        return json.loads(race_json(client.hget(keys.race(race_id), "race").decode()))["deal"]


def stored_moves(redis_url, race_id, player_id):
    with redis.Redis.from_url(redis_url, decode_responses=True, protocol=2) as client:
        lines = client.lrange(keys.log(race_id, player_id), 0, -1)
        packed, running = client.hmget(keys.race(race_id), player_id, "starts_at")
    if packed and not running:
        lines = move_logs.unpack(packed)
    return [line.split()[1] for line in lines]


def stored_keys(client, leaving_out=()):
    """Each of our keys, with its value and whether it expires."""
    readers = {
        "string": client.get,
        "hash": client.hgetall,
        "set": client.smembers,
        "list": lambda key: client.lrange(key, 0, -1),
        "zset": lambda key: client.zrange(key, 0, -1, withscores=True),
    }
    found = [k for k in client.keys(PREFIX + "*") if not any(part in k for part in leaving_out)]
    return {key: (readers[client.type(key)](key), client.ttl(key) > 0) for key in found}
