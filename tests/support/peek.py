"""Reads Redis directly, for what the server rightly keeps from a client."""

import json

import redis

from saratoga._store import keys


def secret_deal(redis_url, race_id):
    with redis.Redis.from_url(redis_url, protocol=2) as client:
        return json.loads(client.hget(keys.race(race_id), "race"))["deal"]


def stored_moves(redis_url, race_id, player_id):
    with redis.Redis.from_url(redis_url, decode_responses=True, protocol=2) as client:
        return [entry.split()[1] for entry in client.lrange(keys.log(race_id, player_id), 0, -1)]
